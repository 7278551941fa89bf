import type { LaterPage, LaterPlace } from '../markup/model'
import type { WebDocument } from '../text/web-document'
import type { Setback } from './fetch-politely'

const MAX_PAGES = 30

export interface PageReader {
  fetch(url: string, from: string): Promise<WebDocument | Setback>
  extract(page: WebDocument, place: LaterPlace): Promise<LaterPage | null>
}

/**
 * Reads an article's second and later pages. It stops at a permanently missing page, in which case the last page
 * returned still has its `nextPage`. A transient failure fails them all, so that the article is tried again.
 */
export async function readLaterPages(
  reader: PageReader,
  first: { title: string; url: string; text: string; nextPage: string },
): Promise<LaterPage[] | Setback> {
  const pages: LaterPage[] = []
  let [from, next]: [string, string | null] = [first.url, first.nextPage]
  while (next && pages.length + 1 < MAX_PAGES) {
    const fetched: WebDocument | Setback = await reader.fetch(next, from)
    if ('kind' in fetched) return fetched.kind === 'hopeless' ? pages : fetched
    const page = await reader.extract(fetched, { title: first.title, firstUrl: first.url, number: pages.length + 2 })
    if (!page) return pages
    // The same text comes again if only the comments are paged, or the site ignores the page number.
    const isRepeat = page.text !== '' && [first, ...pages].some(({ text }) => text.includes(page.text))
    pages.push(isRepeat ? { html: '', text: '', nextPage: null } : page)
    ;[from, next] = [fetched.url, isRepeat ? null : page.nextPage]
  }
  return pages
}
