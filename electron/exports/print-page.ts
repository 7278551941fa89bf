import { LOCAL_SCHEME } from '../../shared/local-addresses'
import { forEachElement } from '../markup/tree'
import { validHtml } from './epub/valid-html'
import { xmlText } from './epub/xml'
import { parseWithFormulas } from './formulas'
import { languageOf } from './language'
import { articleBody, type ExportedArticle, PAGE_STYLE, titleOf } from './page'

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src ${LOCAL_SCHEME}: data:`
const PAPER_STYLE = `@page { margin: 20mm; }
body { margin: 0; font: 11pt/1.5 Charter, Georgia, serif; }
a { color: inherit; }
img { max-height: 220mm; object-fit: contain; }
`

/** A complete HTML page for printing, which loads nothing but the article's stored pictures. */
export function printPage(article: ExportedArticle): string {
  const text = parseWithFormulas(article.html)
  const pictures = new Map<string, string>()
  forEachElement(text, ({ name, attribs: { src } }) => {
    if (name === 'img' && src) pictures.set(src, src)
  })
  return `<!doctype html><html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${xmlText(titleOf(article))}</title><style>${PAGE_STYLE}${PAPER_STYLE}</style></head>
${articleBody({ ...article, language: languageOf(article) }, validHtml(text, pictures))}</html>`
}
