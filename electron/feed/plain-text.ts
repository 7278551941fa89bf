import { decodeHTML, escapeText } from 'entities'
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2'
import { decodeEntities } from './xml/element'

const INLINE =
  'a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|rb|ruby|s|small|span|strike|strong|sub|sup|tt|u|var|wbr'
const BLOCK = 'blockquote|br|dd|div|dt|figcaption|figure|h1|h2|h3|h4|h5|h6|hr|img|li|ol|p|pre|table|td|th|tr|ul'
const INLINE_NAMES = new Set(INLINE.split('|'))
const BLOCK_NAMES = new Set(BLOCK.split('|'))
/** The content of these is left out of a line. `rt` and `rp` are the readings printed above Japanese words. */
const SKIPPED_NAMES = new Set(['script', 'style', 'rt', 'rp'])

const CLOSED_TAG = new RegExp(`</(?:${INLINE}|${BLOCK})>|<br ?/>|<img\\s+src=["']http`, 'i')
const INLINE_END_TAG = new RegExp(`</(?:${INLINE})>`, 'i')
/** An end tag, a comment, a tag that needs no end, one with an attribute, or a text that opens with a tag. */
const ANY_MARKUP = new RegExp(
  String.raw`</[a-z][\w:-]*\s*>|<!--|<(?:br|hr|p|li)\s*/?>|<(?:${INLINE}|${BLOCK}|iframe|embed|video|audio)\s+(?:[\w-]+\s+){0,3}(?:href|src|class|id|style|name|align|width|height|border|alt|title|target|color|size|face|dir|lang)\s*=[^<>$]{1,2000}>|<[a-z][\w:-]*\s+[\w:-]+=["']|^<(?:${INLINE}|${BLOCK})>`,
  'i',
)
/** `List<P>` and `fn draw<P>(`: a paragraph's tag would have a new sentence after it. */
const TYPE_PARAMETER = /(?<=\w)<P>(?= [a-z={]|[().,;:>[\]`?]|$)/g
// oxlint-disable-next-line no-control-regex -- a terminal's colour codes, then single characters
const CONTROLS = /\u001b\[[\d;]*m|[\u0000-\u0008\u000e-\u001f\u007f]/g
const FIRST_WORDS_LENGTH = 80
/** Editors leave a few empty paragraphs at most, so a longer text need not be looked through. */
const LONGEST_BLANK = 1000

/** Collapses white space, and drops control characters that arrived as entities. */
export const oneLine = (text: string): string =>
  text
    .replace(CONTROLS, '')
    .replace(/[ \t-\r]{2,}|[\t-\r]/g, ' ')
    .trim()

/** A strict test, for a field that its specification says is plain text. */
export const looksLikeHtml = (text: string): boolean => CLOSED_TAG.test(text)

/** A field that may be text or HTML, as HTML. With no sign of markup, `$0<p$` and `Option<T>` are the author's words. */
export const htmlFromUnknown = (field: string): string =>
  ANY_MARKUP.test(field.replace(TYPE_PARAMETER, ''))
    ? field
    : field.replaceAll('<', '&lt;').replace(/&(?=\w+=)/g, '&amp;')

const ignore = (): void => {}

/**
 * HTML without its tags, entities still undecoded. `unknown` gives the replacement for a tag that is neither
 * inline nor a block. Reading stops once there are `enough` characters.
 */
function withoutTags(html: string, unknown: (tag: string) => string, enough = Infinity): string {
  if (!html.includes('<')) return html
  let text = ''
  let opened = { name: '', at: 0 }
  let isSkipped = false
  const addTag = (name: string, start: number, end: number): void => {
    if (INLINE_NAMES.has(name) || SKIPPED_NAMES.has(name)) return
    const replacement = BLOCK_NAMES.has(name) ? ' ' : unknown(html.slice(start, end + 1))
    text += text ? replacement : replacement.trim()
  }
  const endOpening = (end: number): void => {
    isSkipped = SKIPPED_NAMES.has(opened.name)
    addTag(opened.name, opened.at, end)
  }
  const callbacks: TokenizerCallbacks = {
    onopentagname: (start, end) => (opened = { name: html.slice(start, end).toLowerCase(), at: start - 1 }),
    onopentagend: endOpening,
    onselfclosingtag: endOpening,
    onclosetag(start, end) {
      isSkipped = false
      addTag(html.slice(start, end).toLowerCase(), start - 2, end)
    },
    ontext(start, end) {
      if (!isSkipped) text += text ? html.slice(start, end) : html.slice(start, end).trimStart()
      if (text.length >= enough) tokenizer.pause()
    },
    onattribdata: ignore,
    onattribentity: ignore,
    onattribend: ignore,
    onattribname: ignore,
    oncdata: ignore,
    oncomment: ignore,
    ondeclaration: ignore,
    onend: ignore,
    onprocessinginstruction: ignore,
    ontextentity: ignore,
  }
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks)
  // The tokenizer drops a tag that never ends, but in `a<b` that is text.
  const unended = html.indexOf('<', html.lastIndexOf('>') + 1)
  tokenizer.write(unended < 0 ? html : html.slice(0, unended))
  tokenizer.end()
  return unended < 0 || isSkipped || text.length >= enough ? text : text + html.slice(unended)
}

/** The text of a line of HTML. Tags that HTML lacks, as in `Vec<T>`, are the author's words. */
export function lineFromHtml(html: string): string {
  // `Vec<U>` is no underlining, unless the line also closes tags in capitals.
  const escaped = /<\/[A-Z]>/.test(html) ? html : html.replace(/<(?=[A-Z]>)/g, '&lt;')
  // `p<q` is not a tag either, if another `<` comes before any `>`.
  return oneLine(decodeEntities(withoutTags(escaped.replace(/<(?=[a-z][^<>]*<)/gi, '&lt;'), (tag) => tag)))
}

/** A line that may be text or HTML, as RSS never says which. Only a closed pair of tags counts as markup. */
export const lineFromUnknown = (text: string): string =>
  INLINE_END_TAG.test(text) ? lineFromHtml(text) : oneLine(decodeEntities(text))

const WRAPPER = /^<\/?(?:html|head|body|main|article|section|header|footer|center|o:p)[\s/>]/i

/** Whether HTML shows nothing, as the `<p></p>` that an editor leaves in a field that was never filled. */
export const isBlankHtml = (html: string): boolean =>
  html.length <= LONGEST_BLANK &&
  !/<img/i.test(html) &&
  /^[\s\u200b-\u200d]*$/.test(decodeHTML(withoutTags(html, (tag) => (WRAPPER.test(tag) ? '' : tag), 100)))

export function htmlFromText(text: string): string {
  const paragraphs = text
    .replaceAll('\r', '')
    .split(/\n[ \t]*\n/)
    .map((paragraph) => paragraph.trim())
  return paragraphs
    .filter(Boolean)
    .map((paragraph) => `<p>${escapeText(paragraph).replaceAll('\n', '<br>')}</p>`)
    .join('')
}

/** The start of the text of some HTML, on one line: at most `length` characters of what was written. */
export function openingText(html: string, length: number): string {
  const written = withoutTags(html, () => ' ', length).trimStart()
  return oneLine(decodeHTML(written.slice(0, length)))
}

/** Used in place of a missing title. */
export function firstWords(html: string): string {
  const text = openingText(html, 4000)
  if (text.length <= FIRST_WORDS_LENGTH) return text
  const lastSpace = text.lastIndexOf(' ', FIRST_WORDS_LENGTH)
  const cut = text.slice(0, lastSpace > FIRST_WORDS_LENGTH / 2 ? lastSpace : FIRST_WORDS_LENGTH)
  return `${cut.replace(/[\ud800-\udbff]$/, '')}…`
}
