import { isSamePage } from './addresses'
import type { Draft } from './draft'
import { collapseSpace } from './plain-text'

export interface ExcerptEvidence extends Pick<Draft, 'links' | 'media' | 'thumbnails' | 'pictures' | 'tags'> {
  text: string
  words: number
  postUrl: string | null
}

const READ_MORE_PHRASES = [
  String.raw`read (?:more|on|the (?:rest|full|whole|entire|complete)|full|\d+ remaining)`,
  '(?:continue|keep) reading',
  '(?:click (?:here )?)?to read (?:more|the (?:rest|full)|this (?:article|post|story))',
  '(?:view|see) (?:the )?full (?:article|post|story)',
  'full (?:article|story)',
  'weiterlesen|mehr lesen',
  'lire la suite|continuer la lecture',
  'leer más|(?:seguir|sigue|continuar) leyendo',
  'leia mais|ler mais|continue lendo',
  'continua a leggere|leggi (?:tutto|di più)',
  'lees (?:meer|verder)',
  'läs mer|les mer|læs mere',
  'czytaj (?:dalej|więcej)',
  'читать (?:далее|дальше|полностью)',
  '続きを読む|阅读全文|閱讀全文|继续阅读|繼續閱讀|查看全文|더 ?보기',
].join('|')
const READ_MORE_LABEL = new RegExp(String.raw`^[\s[(.…»→>-]*(?:${READ_MORE_PHRASES}|(?:more|continued?|mehr)\W*$)`, 'i')
const READ_MORE_END = new RegExp(String.raw`(?:^|[.!?…。[(]\s*)(?:${READ_MORE_PHRASES})[^\p{L}]*$`, 'iu')

/** SEO plug-ins sign excerpts and full posts alike. */
const SIGNATURE =
  /(?:The post|Der Beitrag|L’article|La entrada|O post) .{1,300} (?:appeared first|first appeared|erschien zuerst|est apparu en premier|se publicó primero|apareceu primeiro) .{1,120}$/
const CUT = /(?:[[(]\s?(?:more\s?)?(?:…|\.{3})\s?[\])])\W{0,3}$/i
const ELLIPSIS = /(?:…|\.{3})\s?[»→]?$/
const TAIL_LENGTH = 500

/** In words. A longer text that ends in an ellipsis was written that way, and not cut. */
const LONGEST_OPENING = 300
const LONGEST_SUMMARY = 150
const LONGEST_STANDFIRST = 60
const SHORTEST_CAPTIONED = 12
const LONGEST_CAPTION = 15
/** A note this short often has no full stop. */
const LONGEST_NOTE = 30

/** Short personal posts have these. A standfirst, the line that introduces a news story, does not. */
const PERSONAL = /(?:^|\s)(?:I|[Mm]y)(?:\s|['’])|\p{Emoji_Presentation}/u

/** Summaries are made without these. */
const STRUCTURE = /^<(?:pre|ul|ol|table|blockquote|h\d)\b/

const paragraphsIn = (tags: string[]): number => tags.filter((tag) => tag === '</p>' || tag === '<br>').length

/** Blog engines make a summary by stripping a post of its markup, and cutting it at some length. */
function isStripped({ text, words, links, media, tags }: ExcerptEvidence): boolean {
  if (words <= LONGEST_NOTE || links.length > 0 || media > 0 || paragraphsIn(tags) > 1) return false
  const hasNoMarkup = tags.length === 1
  return (hasNoMarkup && !PERSONAL.test(text)) || (/[\p{L},]$/u.test(text) && /[.!?。]/.test(text))
}

function isStandfirst({ text, words, links, media, thumbnails, pictures, tags, postUrl }: ExcerptEvidence): boolean {
  // A short note's address is often a fragment of that day's page.
  if (words > LONGEST_STANDFIRST || PERSONAL.test(text) || /#[\w-]+$/.test(postUrl ?? '')) return false
  // A comic is a picture with a few words, and a link post links to another site. Neither is a summary.
  if (media > 0 && media === thumbnails) return words >= SHORTEST_CAPTIONED
  if (media > 0 && (media > 1 || pictures.size === 0 || words <= LONGEST_CAPTION)) return false
  return paragraphsIn(tags) <= 2 && links.every(({ href }) => isSamePage(href, postUrl))
}

function endingOf({ text, links }: Pick<ExcerptEvidence, 'text' | 'links'>): {
  signedTail: string
  tail: string
  readMoreLinks: Draft['links']
} {
  const signedTail = text.slice(-TAIL_LENGTH)
  const readMoreLinks = links
    .slice(-6)
    .map(({ href, label }) => ({ href, label: collapseSpace(label) }))
    .filter(({ label }) => READ_MORE_LABEL.test(label) && signedTail.includes(label))
  return { signedTail, tail: signedTail.replace(SIGNATURE, '').trimEnd(), readMoreLinks }
}

/** Whether a text says that it is cut short. */
export function isCut(evidence: Pick<ExcerptEvidence, 'text' | 'links' | 'postUrl'>): boolean {
  const { tail, readMoreLinks } = endingOf(evidence)
  return CUT.test(tail) || readMoreLinks.some(({ href }) => isSamePage(href, evidence.postUrl))
}

/** Whether a text that is not cut reads as the opening or a summary of a longer post. */
export function readsAsSummary(evidence: ExcerptEvidence): boolean {
  const { words, media, postUrl } = evidence
  if (words === 0) return media === 0
  if (words > LONGEST_OPENING) return false

  const { signedTail, tail, readMoreLinks } = endingOf(evidence)
  // A link post ends by inviting the reader to another site.
  const readMore = readMoreLinks.find(({ label }) => tail.endsWith(label))
  if (readMore) return postUrl === null || URL.parse(readMore.href)?.host === URL.parse(postUrl)?.host
  if (READ_MORE_END.test(tail) || ELLIPSIS.test(tail)) return true
  if (words > LONGEST_SUMMARY) return false
  if (tail.length < signedTail.length) return true
  return !evidence.tags.some((tag) => STRUCTURE.test(tag)) && (isStandfirst(evidence) || isStripped(evidence))
}
