import type { PreparedText } from './model'
import { countWords } from './plain-text'
import { wordsOf } from './words'

export interface FoundPost {
  text: PreparedText
  /** All that the page calls itself. */
  titles: string[]
  listsPosts: boolean
}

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

/** Sites add their own name to a title, before or after it. */
function namesPost(pageTitle: string, title: string[]): boolean {
  return [pageTitle, ...pageTitle.split(/\s[|·•»–—-]\s|:\s|[|｜_]/)].some((part) => {
    const words = wordsOf(part)
    return shareFound(title, words) >= 0.7 && shareFound(words, title) >= 0.5
  })
}

/** Whether the text found on a page is the post, and more of it than the feed gave. */
export function isBetterText({ text: found, titles, listsPosts }: FoundPost, post: KnownPost): boolean {
  const [known, words, title] = [wordsOf(post.text), wordsOf(found.text), wordsOf(post.title)]
  const hasMorePictures = found.pictures.length > post.pictures.length && words.length >= known.length * 0.9
  if (words.length < known.length * 1.1 + 10 && !hasMorePictures) return false
  if (isWall(found, post, countWords(post.text))) return false

  const opening = known.slice(0, OPENING_WORDS)
  const start = words.slice(0, 5 * OPENING_WORDS)
  const continuesExcerpt = opening.length >= 5 && shareFound(pairsOf(opening), pairsOf(start)) >= 0.5
  // A summary may be written apart from its post, and then shares only its subject.
  const topic = tellingWords([...title, ...opening])
  const onTopic = shareFound(topic, start)

  if (!titles.some((pageTitle) => namesPost(pageTitle, title))) {
    return !listsPosts && (continuesExcerpt || (topic.length >= 6 && onTopic >= 0.6))
  }
  if (continuesExcerpt) return true
  // A few words in place of a comic are its page's furniture.
  if (known.length < 15) return found.pictures.length > 0 || post.pictures.length === 0 || found.words >= 100
  return onTopic >= 0.15
}
