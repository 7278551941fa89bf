import { decodeHTML, escapeText } from 'entities'
import { decodeEntities } from './xml/element'

const INLINE = 'a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strike|strong|sub|sup|tt|u|var|wbr'
const BLOCK = 'blockquote|br|dd|div|dt|figcaption|figure|h[1-6]|hr|img|li|ol|p|pre|table|td|th|tr|ul'
const INLINE_TAG = new RegExp(`</?(?:${INLINE})(?:\\s[^<>]*|/)?>`, 'gi')
const BLOCK_TAG = new RegExp(`</?(?:${BLOCK})(?:\\s[^<>]*|/)?>`, 'gi')
const CLOSED_TAG = new RegExp(`</(?:${INLINE}|${BLOCK})>|<br ?/>|<img\\s+src=["']http`, 'i')
const INLINE_END_TAG = new RegExp(`</(?:${INLINE})>`, 'i')
// oxlint-disable-next-line no-control-regex -- a terminal's colour codes, then single characters
const CONTROLS = /\u001b\[[\d;]*m|[\u0000-\u0008\u000e-\u001f\u007f]/g
const FIRST_WORDS_LENGTH = 80

/** Collapses white space, and drops control characters that arrived as entities. */
export const oneLine = (text: string): string =>
  text
    .replace(CONTROLS, '')
    .replace(/[ \t-\r]{2,}|[\t-\r]/g, ' ')
    .trim()

export const looksLikeHtml = (text: string): boolean => CLOSED_TAG.test(text)

/** The text of a line of HTML. Tags that HTML lacks, as in `Vec<T>`, are the author's words. */
export function lineFromHtml(html: string): string {
  // `Vec<U>` is no underlining, unless the line also closes tags in capitals.
  const spared = /<\/[A-Z]>/.test(html) ? html : html.replace(/<(?=[A-Z]>)/g, '&lt;')
  return oneLine(decodeEntities(withoutHidden(spared).replace(INLINE_TAG, '').replace(BLOCK_TAG, ' ')))
}

/** A line that may be text or HTML, as RSS never says which. Only a closed pair of tags counts as markup. */
export const lineFromUnknown = (text: string): string =>
  INLINE_END_TAG.test(text) ? lineFromHtml(text) : oneLine(decodeEntities(text))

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

/** What stands in for a missing title. */
export function firstWords(html: string): string {
  const visible = withoutHidden(html)
    .replace(INLINE_TAG, '')
    .replace(/<[a-z/!][^<>]*>/gi, ' ')
  const text = oneLine(decodeHTML(visible.trimStart().slice(0, 4000)))
  if (text.length <= FIRST_WORDS_LENGTH) return text
  const lastSpace = text.lastIndexOf(' ', FIRST_WORDS_LENGTH)
  const cut = text.slice(0, lastSpace > FIRST_WORDS_LENGTH / 2 ? lastSpace : FIRST_WORDS_LENGTH)
  return `${cut.replace(/[\ud800-\udbff]$/, '')}…`
}

const withoutHidden = (html: string): string =>
  html.replace(/<(script|style)\b[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi, '')
