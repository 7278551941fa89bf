import { t } from '../../../shared/translate'
import { directionOf } from '../language'
import { xmlText } from './xml'

export interface Chapter {
  file: string
  title: string
  /** The heading under which the table of contents lists it. */
  section: string
  hasMath: boolean
}

export interface BookIndex {
  id: string
  title: string
  author: string
  language: string
  madeAt: number
  chapters: Chapter[]
  pictures: { file: string; type: string }[]
}

const XML = '<?xml version="1.0" encoding="utf-8"?>\n'
const XHTML = 'application/xhtml+xml'

export const CONTAINER = `${XML}<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>`

export const xhtmlDocument = (title: string, body: string): string => `${XML}<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<head><title>${xmlText(title)}</title><link rel="stylesheet" type="text/css" href="style.css"/></head>
${body}
</html>`

export function packageDocument({ id, title, author, language, madeAt, chapters, pictures }: BookIndex): string {
  const item = (file: string, type: string, properties?: string): string =>
    `<item id="${file}" href="${file}" media-type="${type}"${properties ? ` properties="${properties}"` : ''}/>`
  return `${XML}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="book-id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="book-id">${id}</dc:identifier>
<dc:title>${xmlText(title)}</dc:title>
${xmlText(author).trim() && `<dc:creator>${xmlText(author)}</dc:creator>`}
<dc:language>${language}</dc:language>
<meta property="dcterms:modified">${new Date(madeAt).toISOString().slice(0, 19)}Z</meta>
</metadata>
<manifest>
${item('contents.xhtml', XHTML, 'nav')}
${item('contents.ncx', 'application/x-dtbncx+xml')}
${item('style.css', 'text/css')}
${chapters.map(({ file, hasMath }) => item(file, XHTML, hasMath ? 'mathml' : undefined)).join('\n')}
${pictures.map(({ file, type }) => item(file, type)).join('\n')}
</manifest>
<spine toc="contents.ncx" page-progression-direction="${directionOf(language)}">
<itemref idref="contents.xhtml"/>
${chapters.map(({ file }) => `<itemref idref="${file}"/>`).join('\n')}
</spine>
</package>`
}

function sectionsOf(chapters: Chapter[]): [Chapter, ...Chapter[]][] {
  const sections: [Chapter, ...Chapter[]][] = []
  for (const chapter of chapters) {
    const last = sections.at(-1)
    if (last?.[0].section === chapter.section) last.push(chapter)
    else sections.push([chapter])
  }
  return sections
}

export function contentsDocument({ title, language, chapters }: BookIndex): string {
  const entry = (file: string, label: string, inner = ''): string =>
    `<li><a href="${file}" dir="auto">${xmlText(label)}</a>${inner}</li>`
  const list = (group: Chapter[]): string =>
    `<ol>\n${group.map((chapter) => entry(chapter.file, chapter.title)).join('\n')}\n</ol>`
  const sections = sectionsOf(chapters)
  const nested = (): string => sections.map((group) => entry(group[0].file, group[0].section, list(group))).join('\n')
  return xhtmlDocument(
    title,
    `<body dir="${directionOf(language)}"><h1 dir="auto">${xmlText(title)}</h1><nav epub:type="toc"><h2 dir="auto">${xmlText(t('export.contents'))}</h2>
${sections.length > 1 ? `<ol class="bare">${nested()}</ol>` : list(chapters)}
</nav></body>`,
  )
}

/** The table of contents of EPUB 2, which older e-readers need. */
export function ncxDocument({ id, title, chapters }: BookIndex): string {
  const point = (chapter: Chapter, index: number): string =>
    `<navPoint id="p${index + 1}" playOrder="${index + 1}"><navLabel><text>${xmlText(chapter.title)}</text></navLabel><content src="${chapter.file}"/></navPoint>`
  return `${XML}<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1">
<head><meta name="dtb:uid" content="${id}"/></head>
<docTitle><text>${xmlText(title)}</text></docTitle>
<navMap>
${chapters.map(point).join('\n')}
</navMap>
</ncx>`
}
