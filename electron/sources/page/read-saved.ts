import { escapeUTF8 as escape } from 'entities'
import { isScriptShell, shellSignsIn } from '../../markup/full-text/script-shell'
import { hasPaywall, isBarrier, isErrorPage, isErrorTitle } from '../../markup/full-text/walls'
import type { PreparedText } from '../../markup/model'
import { prepareText } from '../../markup/prepare-text'
import { clip, LONGEST } from '../../text/clip'
import { decodeDocument } from '../../text/decode'
import { pictureType } from '../../text/picture-type'
import type { WebDocument } from '../../text/web-document'
import { readPage } from '../discovery/read-page'
import { articleOf, type PageItem } from './read-post'
import { titleToKeep } from './saved-title'
import { SiteDocument } from './site-document'

/** A page's metadata. The title is empty if the page has no useful one. */
export interface PageFacts extends Omit<PageItem, 'html' | 'baseUrl'> {
  siteName: string
  canonical: string | null
}

export type SavedReading =
  | { kind: 'page'; facts: PageFacts; text: PreparedText }
  /** `wall` is a paywall, a cookie wall or an error page. `empty` is a page that scripts fill. */
  | { kind: 'wall' | 'empty'; facts: PageFacts }
  | { kind: 'moved'; url: string }
  | { kind: 'file'; type: string }

const NO_FACTS: PageFacts = {
  title: '',
  author: '',
  date: null,
  categories: [],
  language: null,
  siteName: '',
  canonical: null,
}

/** A page with more words than this is saved even if it redirects. */
const MAX_WORDS_OF_REDIRECT = 60

const prepared = (html: string, baseUrl: string, { url }: WebDocument): PreparedText =>
  prepareText({ html, baseUrl, postUrl: url, source: url })

function readWebPage(document: WebDocument): SavedReading {
  const page = SiteDocument.parse(document)
  if (!page) return { kind: 'empty', facts: NO_FACTS }
  // Extraction modifies the document, so everything else is read first.
  const site = { siteName: clip(page.meta('og:site_name') || page.siteName, LONGEST.name), canonical: page.canonical }
  const declared = page.meta('og:title') || page.title
  const isRestricted = hasPaywall(page.document)
  const shellSigns = shellSignsIn(page.document)
  const { html, baseUrl, title, author, categories, language, date } = articleOf(page)
  const text = prepared(html, baseUrl, document)
  const refresh = text.words < MAX_WORDS_OF_REDIRECT && readPage(document, null).refresh
  if (refresh) return { kind: 'moved', url: refresh }

  const facts: PageFacts = {
    ...site,
    date,
    title: clip(
      titleToKeep(title, { url: document.url, declared, siteName: page.meta('og:site_name') }),
      LONGEST.title,
    ),
    author: clip(author, LONGEST.name),
    categories: categories.map((category) => clip(category, LONGEST.category)),
    language: language && language.length <= LONGEST.language ? language : null,
  }
  const { isDatedEntry, description } = shellSigns
  // A wall's title is not kept as the link's.
  if (!isDatedEntry && isBarrier(title, '') && isBarrier(`${title}. ${text.text}`, ''))
    return { kind: 'wall', facts: NO_FACTS }
  if (isErrorPage({ title, text: text.text }, isDatedEntry))
    return { kind: 'wall', facts: isErrorTitle(title) ? NO_FACTS : facts }
  // A wall's phrase is the author's own if a dated page has it in its description too.
  if (isBarrier(text.text, date === null ? title : `${title} ${description}`, isRestricted))
    return { kind: 'wall', facts }
  return text.html && !isScriptShell(text, shellSigns) ? { kind: 'page', facts, text } : { kind: 'empty', facts }
}

/**
 * Reads the document at a saved address. Servers mislabel files, so its first bytes take priority over its content
 * type.
 */
export function readSaved(document: WebDocument): SavedReading {
  const type = (document.contentType ?? '').split(';', 1)[0]?.trim().toLowerCase() ?? ''
  const start = Buffer.from(document.bytes.subarray(0, 1024)).toString('latin1')
  const asPage = (html: string): SavedReading => ({
    kind: 'page',
    facts: NO_FACTS,
    text: prepared(html, document.url, document),
  })
  if (start.startsWith('%PDF-')) return { kind: 'file', type: 'application/pdf' }
  if (!type.includes('html') && pictureType(document.bytes)) return asPage(`<img src="${escape(document.url)}" alt="">`)
  if (/^text\/(?:plain|markdown)$/.test(type) && start.trim())
    return asPage(`<pre>${escape(decodeDocument(document, 'html'))}</pre>`)
  const isPage = type ? /^(?:text\/html|application\/xhtml\+xml)$/.test(type) : !start.includes('\0')
  if (isPage || /^\s*<(?:!doctype )?html/i.test(start))
    return readWebPage({ ...document, contentType: isPage ? document.contentType : null })
  return { kind: 'file', type: type || 'application/octet-stream' }
}
