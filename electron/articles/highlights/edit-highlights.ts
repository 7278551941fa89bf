import { randomBytes } from 'node:crypto'
import type { Request } from '../../../shared/contract'
import type { Highlight, HighlightId, Passage } from '../../../shared/highlights'
import { limits } from '../../../shared/limits'
import type { ArticleId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import type { Clock } from '../../runtime/clock'
import { Refusal } from '../../runtime/refusal'
import type { Undo } from '../../runtime/undo'
import type { HighlightOrigin, StoredHighlight } from '../../storage/articles/highlights'
import { findOrigins, type HighlightNeeds, spansIn, viewOf } from './list-highlights'

interface EditNeeds extends HighlightNeeds {
  clock: Clock
}

type StoredPassage = Pick<StoredHighlight, 'exact' | 'prefix' | 'suffix' | 'origin' | 'lastMatch'>

/** Eighty random bits, short enough to stand in a note as a block id. */
const newId = (): HighlightId => randomBytes(10).toString('hex')

/** Lone surrogates and NUL characters do not survive a round trip through SQLite. */
const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '')

function checkedNote(note: string): string {
  if (note.length > limits.noteCharacters)
    throw new Refusal(t('highlights.noteTooLong', { most: limits.noteCharacters }))
  return storable(note).trim()
}

async function originOf(needs: EditNeeds, articleId: ArticleId, passage: Passage): Promise<HighlightOrigin | null> {
  const { articles, textStore } = needs
  const sought = { ...passage, origin: null }
  const chosen = passage.textId ? await textStore.reads.text(articleId, passage.textId) : null
  const [span] = chosen ? await spansIn(needs, articleId, chosen, [sought]) : []
  if (chosen && span) {
    const { textId } = chosen
    // Skip the write if the text is pinned already: the text store's writer may be busy for minutes with a backup.
    const isPinned = (await articles.reads.highlightsOf(articleId)).some(({ origin }) => origin?.textId === textId)
    if (isPinned || (await textStore.writes.pinText(articleId, textId))) return { textId, span }
  }
  return (await findOrigins(needs, articleId, [sought])).get(sought) ?? null
}

async function anchor(needs: EditNeeds, articleId: ArticleId, passage: Passage): Promise<StoredPassage> {
  const { exact, prefix, suffix } = passage
  if (!storable(exact).trim()) throw new Refusal(t('highlights.empty'))
  if (exact.length > limits.highlightCharacters)
    throw new Refusal(t('highlights.tooLong', { most: limits.highlightCharacters }))
  const origin = await originOf(needs, articleId, passage)
  return { exact: storable(exact), prefix: storable(prefix), suffix: storable(suffix), origin, lastMatch: null }
}

/** Returns the article that the highlight was stored on, which is the survivor if a merge has hidden the one named. */
async function store({ articles, textStore }: EditNeeds, highlight: StoredHighlight): Promise<ArticleId> {
  const [holder] = await articles.writes.addHighlights([highlight], 'add')
  if (holder === undefined) throw new Refusal(t('library.noSuchArticle'))
  // A window may still show the copy that a merge has hidden, and the text was pinned to that one.
  if (holder !== highlight.articleId)
    await textStore.writes.takeFullerTexts([{ survivor: holder, twin: highlight.articleId }])
  return holder
}

export async function addHighlight(
  needs: EditNeeds,
  { articleId, note, ...passage }: Request<'addHighlight'>,
): Promise<{ highlight: Highlight; undo: Undo }> {
  const fields = { id: newId(), articleId, note: checkedNote(note), createdAt: needs.clock.now() }
  const stored = { ...fields, ...(await anchor(needs, articleId, passage)) }
  return {
    highlight: viewOf({ ...stored, articleId: await store(needs, stored) }, stored.origin?.textId ?? ''),
    undo: () => needs.articles.writes.deleteHighlight(stored.id),
  }
}

export async function updateHighlight(
  needs: EditNeeds,
  { id, note, passage }: Request<'updateHighlight'>,
): Promise<Undo> {
  const { reads, writes } = needs.articles
  const articleId = (await reads.highlightById(id))?.articleId
  if (articleId === undefined) throw new Refusal(t('highlights.gone'))
  const changes = {
    ...(note !== undefined && { note: checkedNote(note) }),
    ...(passage && (await anchor(needs, articleId, passage))),
  }
  const before = await writes.changeHighlight(id, changes)
  if (!before) throw new Refusal(t('highlights.gone'))
  // Undo restores only these fields, since the others may have been changed since.
  const former = Object.fromEntries(Object.entries(before).filter(([field]) => field in changes))
  return () => writes.changeHighlight(id, former)
}

export async function deleteHighlight(needs: EditNeeds, id: HighlightId): Promise<Undo> {
  const before = await needs.articles.writes.deleteHighlight(id)
  if (!before) throw new Refusal(t('highlights.gone'))
  return () => store(needs, before)
}

export interface ImportedHighlight extends Partial<Pick<StoredHighlight, 'prefix' | 'suffix' | 'note' | 'createdAt'>> {
  articleId: ArticleId
  exact: string
}

/**
 * Stores highlights that have a quote but no position, in one transaction. Each attaches once its article has a text
 * that contains the quote. Blank and duplicate ones are skipped. Returns how many were added.
 */
export async function importHighlights(
  { articles, clock }: Pick<EditNeeds, 'articles' | 'clock'>,
  imported: ImportedHighlight[],
): Promise<number> {
  const highlights = imported.map(({ articleId, exact, prefix = '', suffix = '', note = '', createdAt }) => ({
    id: newId(),
    articleId,
    exact: storable(exact),
    prefix: storable(prefix),
    suffix: storable(suffix),
    note: storable(note).trim(),
    createdAt: createdAt ?? clock.now(),
    origin: null,
    lastMatch: null,
  }))
  const wanted = highlights.filter(({ exact }) => exact.trim())
  return (await articles.writes.addHighlights(wanted, 'skip')).length
}
