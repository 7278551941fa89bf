// A highlight's position in a text is computed on demand, so no edit, merge or crash can leave it stale.
import type { Request } from '../../../shared/contract'
import type { Highlight } from '../../../shared/highlights'
import type { ArticleId, TextId } from '../../../shared/model'
import type { Span } from '../../../shared/text-quote'
import type { HighlightOrigin, StoredHighlight } from '../../storage/articles/highlights'
import { StorageFailure } from '../../storage/storage-problems'
import type { Stores } from '../../storage/stores'
import type { StoredText } from '../../storage/text-store/model'
import type { Remote } from '../../workers/remote'
import type { matchPassages, SoughtPassage } from './match-passages'

export interface HighlightNeeds extends Stores {
  reading: Remote<{ matchPassages: typeof matchPassages }>
}

export async function spansIn(
  { textStore, reading }: HighlightNeeds,
  articleId: ArticleId,
  { html }: StoredText,
  passages: SoughtPassage[],
): Promise<(Span | null)[]> {
  if (passages.length === 0 || !html) return passages.map(() => null)
  const originals = new Map<TextId, string>()
  for (const textId of new Set(passages.flatMap(({ origin }) => origin?.textId ?? []))) {
    const original = await textStore.reads.text(articleId, textId)
    if (original) originals.set(textId, original.html)
  }
  return reading.matchPassages(html, passages, originals)
}

/** Every text that an article has, the fullest first. */
async function* textsOf({ textStore }: Stores, id: ArticleId): AsyncGenerator<StoredText | null> {
  const fullest = await textStore.reads.article(id)
  yield fullest
  if (fullest?.version === 'full') yield await textStore.reads.article(id, 'feed')
  for (let place = 1; place <= (fullest?.earlierTexts ?? 0); place++) yield await textStore.reads.earlierText(id, place)
}

/** Finds, for each passage, the first of the article's texts that contains it, and pins that text. */
export async function findOrigins(
  needs: HighlightNeeds,
  articleId: ArticleId,
  passages: SoughtPassage[],
): Promise<Map<SoughtPassage, HighlightOrigin>> {
  const origins = new Map<SoughtPassage, HighlightOrigin>()
  for await (const text of textsOf(needs, articleId)) {
    const sought = passages.filter((passage) => !origins.has(passage))
    if (sought.length === 0) break
    const spans = text ? await spansIn(needs, articleId, text, sought) : []
    if (!text || !spans.some(Boolean) || !(await needs.textStore.writes.pinText(articleId, text.textId))) continue
    for (const [at, passage] of sought.entries())
      if (spans[at]) origins.set(passage, { textId: text.textId, span: spans[at] })
  }
  return origins
}

/** The store reports a failed write itself, and the highlights must still show. */
function ignoreStorageFailure(error: unknown): undefined {
  if (!(error instanceof StorageFailure)) throw error
}

const placementIn = ({ origin, lastMatch }: StoredHighlight, textId: TextId): StoredHighlight['lastMatch'] =>
  [origin, lastMatch].find((placement) => placement?.textId === textId) ?? null

/**
 * Locates the highlights that have no position in this text yet, and mutates them. Only positions in the fullest text
 * are saved.
 */
async function locateHighlights(
  needs: HighlightNeeds,
  highlights: StoredHighlight[],
  text: StoredText,
  isFullest: boolean,
): Promise<void> {
  const unmatched = highlights.filter((highlight) => !placementIn(highlight, text.textId))
  const articleId = unmatched[0]?.articleId
  if (articleId === undefined) return
  const withoutOrigin = unmatched.filter(({ origin }) => !origin)
  const origins = await findOrigins(needs, articleId, withoutOrigin).catch(ignoreStorageFailure)
  const spans = await spansIn(needs, articleId, text, unmatched)
  for (const [at, highlight] of unmatched.entries()) {
    highlight.origin ??= origins?.get(highlight) ?? null
    highlight.lastMatch = { textId: text.textId, span: spans[at] ?? null }
  }
  if (isFullest && origins) await needs.articles.writes.recordMatches(unmatched).catch(ignoreStorageFailure)
}

export function viewOf(highlight: StoredHighlight, textId: TextId): Highlight {
  const { id, articleId, exact, note, createdAt, origin } = highlight
  const span = placementIn(highlight, textId)?.span ?? null
  return { id, articleId, exact, note, createdAt, attached: span !== null, span, textId: origin?.textId ?? null }
}

const position = ({ span }: Highlight): number => span?.start ?? Number.MAX_SAFE_INTEGER

/** An article's highlights in one of its texts, or in the fullest: in reading order, and then the detached ones. */
export async function highlightsIn(needs: HighlightNeeds, articleId: ArticleId, textId?: TextId): Promise<Highlight[]> {
  const { articles, textStore } = needs
  const stored = await articles.reads.highlightsOf(articleId)
  if (stored.length === 0) return []
  const fullest = await textStore.reads.article(articleId)
  const text = !textId || textId === fullest?.textId ? fullest : await textStore.reads.text(articleId, textId)
  if (text) await locateHighlights(needs, stored, text, text === fullest)
  return stored.map((each) => viewOf(each, text?.textId ?? '')).toSorted((a, b) => position(a) - position(b))
}

export async function listHighlights(
  needs: HighlightNeeds,
  { articleId, textId }: Request<'listHighlights'>,
): Promise<Highlight[]> {
  if (articleId !== undefined) return highlightsIn(needs, articleId, textId)
  const lists: Highlight[][] = []
  for (const id of await needs.articles.reads.highlightedArticles()) lists.push(await highlightsIn(needs, id))
  return lists.flat()
}
