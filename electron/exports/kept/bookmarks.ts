import { asHtml } from '../starred/write-starred'
import type { KeptArticle } from './kept-format'

export const BOOKMARKS_START = `<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks</H1>
<DL><p>
`
export const BOOKMARKS_END = '</DL><p>\n'

const quotation = ({ exact, prefix, suffix, note }: KeptArticle['highlights'][number]): string =>
  `<blockquote data-prefix="${asHtml(prefix)}" data-suffix="${asHtml(suffix)}">${asHtml(exact)}` +
  `${note && `<cite>${asHtml(note)}</cite>`}</blockquote>`

/** One entry of Netscape's format, with Pinboard's attributes for tags and Later, and Raindrop's for a star. */
export function bookmarkOf(article: KeptArticle): string {
  const { url, title, savedAt, publishedAt, tags, later, starred, highlights } = article
  const attributes = [
    `HREF="${asHtml(url ?? '')}"`,
    `ADD_DATE="${Math.floor(Date.parse(savedAt ?? publishedAt) / 1000)}"`,
    ...(tags.length > 0 ? [`TAGS="${asHtml(tags.map((tag) => tag.replace(/, ?/g, ' ')).join(','))}"`] : []),
    ...(later ? ['TOREAD="1"'] : []),
    ...(starred ? ['DATA-IMPORTANT="true"'] : []),
  ]
  const description = highlights.length > 0 ? `<DD>${highlights.map(quotation).join('')}\n` : ''
  return `<DT><A ${attributes.join(' ')}>${asHtml(title)}</A>\n${description}`
}
