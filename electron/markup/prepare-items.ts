import type { Attachment } from '../text/attachment'
import { decodeDocument } from '../text/decode'
import type { WebDocument } from '../text/web-document'
import type { Extraction, LaterPage, LaterPlace, PagePost, PreparedText, RawText } from './model'
import { prepareText } from './prepare-text'
import { type PackedText, unpack } from '../text/packed-text'

export interface ItemText {
  html: PackedText
  baseUrl: string
  url: string | null
  attached?: Attachment[]
}

export const prepareItems = (items: ItemText[], source: string): PreparedText[] =>
  items.map(({ html, baseUrl, url, attached }) =>
    prepareText({ html: unpack(html), baseUrl, postUrl: url, source, attached }),
  )

/** Prepares a stored text afresh from its source's markup. For a page's text, `feedHtml` is the feed's, prepared. */
export async function prepareAgain(raw: RawText, feedHtml: string | null): Promise<PreparedText> {
  if (feedHtml === null) return prepareText(raw)
  const { withFeedOnlyContent } = await import('./full-text/keep-feed-text')
  return withFeedOnlyContent(prepareText(raw), feedHtml)
}

/** Readability and its DOM are large, and most workers never need them. */
const extractor = (): Promise<typeof import('./full-text/extract-text')> => import('./full-text/extract-text')

const decoded = (page: WebDocument): { html: string; url: string } => ({
  html: decodeDocument(page, 'html'),
  url: page.url,
})

export const extractPage = async (page: WebDocument, post: PagePost, later: LaterPage[] = []): Promise<Extraction> =>
  (await extractor()).extractText(decoded(page), post, later)

export const extractLaterPage = async (page: WebDocument, place: LaterPlace): Promise<LaterPage | null> =>
  (await extractor()).extractLaterText(decoded(page), place)
