import { isSamePage } from './markup/addresses'
import type { Rewritten } from './markup/rewrite'

export interface ExcerptEvidence extends Pick<Rewritten, 'hasMedia' | 'links'> {
  text: string
  words: number
  postUrl: string | null
}

const INVITATIONS = [
  String.raw`read (?:more|on|the (?:rest|full|whole|entire|complete)|full|\d+ remaining)`,
  '(?:continue|keep) reading',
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
const INVITING_LABEL = new RegExp(String.raw`^[\s[(.…»→>-]*(?:${INVITATIONS}|(?:more|continued?|mehr)\W*$)`, 'i')
const INVITING_END = new RegExp(String.raw`(?:^|[.!?…。[(]\s*)(?:${INVITATIONS})[^\p{L}]*$`, 'iu')

/** SEO plug-ins sign excerpts and full posts alike. */
const SIGNATURE =
  /(?:The post|Der Beitrag|L’article|La entrada|O post) .{1,300} (?:appeared first|first appeared|erschien zuerst|est apparu en premier|se publicó primero|apareceu primeiro) .{1,120}$/
const CUT = /(?:[[(]\s?(?:…|\.{3})\s?[\])])\W{0,3}$/
const ELLIPSIS = /(?:…|\.{3})\s?[»→]?$/
const TAIL_LENGTH = 500

/** Beyond this, trailing off is a manner of writing. */
const LONGEST_SUMMARY = 150
const LONGEST_STANDFIRST = 60

/** Whether a text reads as the opening or a summary of a longer post. */
export function looksLikeExcerpt({ text, words, links, hasMedia, postUrl }: ExcerptEvidence): boolean {
  if (words === 0) return !hasMedia
  const signedTail = text.slice(-TAIL_LENGTH)
  const tail = signedTail.replace(SIGNATURE, '').trimEnd()

  const invitesToPost = links
    .slice(-6)
    .some(({ href, label }) => INVITING_LABEL.test(label) && signedTail.includes(label) && isSamePage(href, postUrl))
  if (invitesToPost || CUT.test(tail)) return true
  if (words > 2 * LONGEST_SUMMARY) return false

  const lastLabel = links.at(-1)?.label ?? ''
  if (INVITING_END.test(tail) || (INVITING_LABEL.test(lastLabel) && tail.endsWith(lastLabel))) return true
  if (words > LONGEST_SUMMARY) return false
  if (ELLIPSIS.test(tail) || tail.length < signedTail.trimEnd().length) return true

  // A note links to what it is about, and a comic is its picture; a standfirst is bare.
  return words <= LONGEST_STANDFIRST && !hasMedia && links.every(({ href }) => isSamePage(href, postUrl))
}
