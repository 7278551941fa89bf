import { currentLanguage, t } from '../../shared/translate'
import { type Element, element, forEachElement, isNamed } from '../markup/tree'
import { languageTag, serialise, strictAddress } from './epub/xml'
import { directionOf } from './language'
import type { Article } from '../../shared/model'

/** Shared by printing and EPUB. It sets no typeface or text colour, because e-readers choose their own. */
export const PAGE_STYLE = `h1 { font-size: 1.6em; line-height: 1.2; margin: 0 0 0.4em; }
h1, h2, h3, h4, h5, h6 { break-after: avoid; }
body { overflow-wrap: break-word; }
.source { font-size: 0.85em; margin: 0 0 2em; }
img { max-width: 100%; height: auto; break-inside: avoid; }
figure, .figure { margin: 1em 0; }
figcaption, .figcaption, caption { font-size: 0.85em; }
pre, .pre { font-family: monospace; font-size: 0.85em; white-space: pre-wrap; }
blockquote, .blockquote { margin: 1em 0; padding: 0 1em; border-left: 2px solid #999; }
table { border-collapse: collapse; margin: 1em 0; }
td, th { border: 1px solid #999; padding: 0.2em 0.5em; vertical-align: top; }
[dir="rtl"] blockquote, [dir="rtl"] .blockquote { border-left: none; border-right: 2px solid #999; }
mark, .mark { background: #fdeba8; color: #000; print-color-adjust: exact; }
.block { display: block; }
.p { margin: 1em 0; }
.bare { list-style: none; }
.dd { margin-left: 2em; }
.em, .i, .cite, .dfn { font-style: italic; }
.strong, .b, .dt, .summary, .h1, .h2, .h3, .h4, .h5, .h6 { font-weight: bold; }
.code, .kbd, .samp { font-family: monospace; }
.del, .s { text-decoration: line-through; }
`

export const titleOf = ({ title }: Pick<ExportedArticle, 'title'>): string =>
  /[\p{L}\p{N}\p{S}\p{P}]/u.test(title) ? title.trim() : t('export.untitled')

function link(url: string): Element | string {
  const href = strictAddress(url)
  return href ? element('a', { href }, [url]) : url
}

/** An article's `body` element: its title, its source, its text, and links to its enclosures. */
export function articleBody(article: ExportedArticle, text: Element): string {
  const day = new Date(article.publishedAt).toLocaleDateString(currentLanguage().locale, { dateStyle: 'long' })
  const source: (Element | string)[] = [[article.feedTitle, article.author, day].filter(Boolean).join(' · ')]
  if (article.url) source.push(element('br'), link(article.url))
  const attached = article.enclosures.map(({ url }) => element('li', {}, [link(url)]))
  // `dir="auto"` looks only at the first letter, and a Hebrew post may begin with a Latin name.
  const dir = directionOf(article.language) === 'rtl' ? 'rtl' : undefined
  if (dir) forEachElement(text, (each) => isNamed(each, 'pre', 'code') && (each.attribs.dir ??= 'ltr'))
  return serialise(
    element('body', { lang: languageTag(article.language), dir }, [
      element('h1', { dir: dir ?? 'auto' }, [titleOf(article)]),
      element('p', { class: 'source', dir: 'auto' }, source),
      element(text.name, { dir: dir ?? 'auto' }, text.children),
      ...(attached.length > 0 ? [element('h2', {}, [t('export.attachments')]), element('ul', {}, attached)] : []),
    ]),
  )
}

export type ExportedArticle = Pick<
  Article,
  'title' | 'author' | 'feedTitle' | 'url' | 'publishedAt' | 'language' | 'html'
> & { enclosures: { url: string }[] }
