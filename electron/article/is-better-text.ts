import type { PreparedText } from './model'
import { wordsOf } from './words'

/** What is known of a post before its page is read. */
export interface KnownPost {
  title: string
  text: string
  pictures: string[]
}

/** What pages say in place of a post. */
const WALLS = [
  /\b(?:subscribe|register|sign (?:in|up)|log ?in|upgrade|create (?:a free|an) account)\b[^.]{0,50}\bto (?:continue|read|keep reading|unlock|view|access)/i,
  /\b(?:already (?:a|an) (?:paid )?(?:subscriber|member)|already have an account|forgot(?:ten)? (?:your )?password)/i,
  /\b(?:(?:for|to) (?:paid |paying )?(?:subscribers|members) only|for (?:paid|paying) (?:subscribers|members)|(?:subscriber|member)s?-only|free articles?\b)/i,
  /\b(?:(?:we|site|website|partners) uses? cookies|accept (?:all )?cookies|cookie (?:settings|preferences)|we value your privacy|manage (?:your )?consent)/i,
  /\b(?:page (?:was |is )?not found|404 not found|error (?:40[34]|50[023])|page (?:you\b.{1,40})?(?:does ?n.t|does not|no longer) exists?|(?:could ?n.t|could not|cannot|can.t) (?:be found|find (?:the|that) page))/i,
  /\b(?:access denied|internal server error|temporarily unavailable|down for maintenance|not available in your (?:country|region)|domain (?:is|may be) for sale)/i,
  /\b(?:enable javascript|checking your browser|verify (?:that )?you are (?:a )?human|are you a robot|disable your ad ?blocker)/i,
  /(?:verwenden cookies|alle akzeptieren|jetzt abonnieren|seite nicht gefunden|réservée? aux abonnés|utilisons des cookies|page introuvable|utilizamos cookies|para suscriptores|página no encontrada)/i,
]

/** A wall is short; a long text that mentions cookies is a post about cookies. */
const LONGEST_WALL = 350
const OPENING_WORDS = 80

const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`)
const tellingWords = (words: string[]): string[] => words.filter((word) => word.length > 3 || word > '\u0e00')

function shareFound(wanted: string[], among: string[]): number {
  const [distinct, present] = [new Set(wanted), new Set(among)]
  return distinct.size === 0 ? 0 : distinct.intersection(present).size / distinct.size
}

function isWall(found: PreparedText, post: KnownPost, knownWords: number): boolean {
  const signs = WALLS.filter((wall) => wall.test(found.text) && !wall.test(`${post.title} ${post.text}`)).length
  const gained = found.words - knownWords
  return signs > 0 && gained < (signs > 1 ? LONGEST_WALL : LONGEST_WALL / 2)
}

/** Whether the text found on a page is the post, and more of it than the feed gave. */
export function isBetterText(found: PreparedText, pageTitles: string[], post: KnownPost): boolean {
  const [known, words, title] = [wordsOf(post.text), wordsOf(found.text), wordsOf(post.title)]
  const hasMorePictures = found.pictures.length > post.pictures.length && words.length >= known.length * 0.9
  if (words.length < known.length * 1.1 + 10 && !hasMorePictures) return false
  if (isWall(found, post, Math.min(known.length, found.words))) return false

  const opening = known.slice(0, OPENING_WORDS)
  const continuesExcerpt = opening.length >= 5 && shareFound(pairsOf(opening), pairsOf(words)) >= 0.5
  if (continuesExcerpt) return true

  // A summary may be written apart from the post, so the page has to vouch for itself.
  const isTitledAlike = pageTitles.some((pageTitle) => shareFound(title, wordsOf(pageTitle)) >= 0.7)
  const topic = tellingWords([...title, ...opening])
  const onTopic = shareFound(topic, words)
  if (isTitledAlike) return known.length < 15 || onTopic >= 0.15
  return topic.length >= 6 && onTopic >= 0.6
}
