import type { ArticleId, Enclosure, Fragment, TextId, TextVersion } from '../../../shared/model'
import type { TextRun } from '../../../shared/reading'
import type { Conditions } from '../../../shared/rules'
import { labelsIn, readPrepared } from '../../markup/read-prepared'
import { textRunsOf } from '../../markup/text-runs'
import { REWRITER_VERSION } from '../../markup/rewriter-version'
import { rawTextOf } from '../../markup/source-markup'
import { capturedAtOf } from '../../text/capture-source'
import { lazyFields, matcherFor } from '../../text/conditions'
import type { Connection } from '../sqlite/connection'
import type { ImprovableText, Preview, StoredArticle, StoredText } from './model'
import { termsToMark, type Term } from './query'
import { snippetOf } from './snippet'
import { currentText, earlierTexts, findText, textIdOf, type TextRow } from './texts'

export interface ArticleRow {
  title: string
  author: string
  categories: string
  language: string | null
  enclosures: string
  image: string | null
  excerpt: string
  thumbnail: string | null
}

export const articleRow = (db: Connection, id: ArticleId): ArticleRow | undefined =>
  db.row('SELECT * FROM articles WHERE id = ?', id)

export const fullestHtml = (db: Connection, id: ArticleId): string =>
  db.column<string | null>(
    'SELECT coalesce((SELECT html FROM full_texts WHERE id = ?1), (SELECT html FROM feed_texts WHERE id = ?1))',
    id,
  )[0] ?? ''

/** Most matches are near the start, and reading only that much of the markup is several times quicker. */
const OPENING_LENGTH = 900

function snippetIn(html: string, terms: Term[]): Fragment[] | null {
  const early = snippetOf(readPrepared(html.slice(0, OPENING_LENGTH)).text, terms)
  const isClearOfCut = html.length <= OPENING_LENGTH || early?.at(-1)?.text.endsWith('…')
  return isClearOfCut ? early : snippetOf(readPrepared(html).text, terms)
}

const PREVIEW = `SELECT excerpt, thumbnail, (SELECT max(value ->> 'seconds') FROM json_each(enclosures)) AS seconds,
  iif(enclosures != '[]', 0, coalesce((SELECT words FROM full_texts WHERE id = ?1),
  (SELECT words FROM feed_texts WHERE id = ?1), 0)) AS words FROM articles WHERE id = ?1`

export function readPreviews(db: Connection, ids: ArticleId[], search = ''): (Preview | null)[] {
  const terms = termsToMark(search)
  return ids.map((id) => {
    const row = db.row<Omit<Preview, 'snippet'>>(PREVIEW, id)
    if (!row) return null
    if (terms.length === 0) return { ...row, snippet: null }
    return { ...row, snippet: snippetIn(fullestHtml(db, id), terms) ?? [{ text: row.excerpt, match: false }] }
  })
}

/** About three hundred words, with their markup. */
const LONGEST_SHORT_TEXT = 4000

export function readShortText(db: Connection, id: ArticleId): TextRun[] | null {
  const html = fullestHtml(db, id)
  return html.length <= LONGEST_SHORT_TEXT ? textRunsOf(html) : null
}

function storedText({ html, words, source }: Pick<TextRow, 'html' | 'words' | 'source'>): StoredText {
  const capturedAt = html ? capturedAtOf(source) : null
  return { textId: textIdOf(html), html, words, labels: labelsIn(html), ...(capturedAt !== null && { capturedAt }) }
}

const isFromOlderRewriter = (text: TextRow | undefined): boolean =>
  (text?.rewriter ?? REWRITER_VERSION) < REWRITER_VERSION

export function readArticle(db: Connection, id: ArticleId, version?: TextVersion): StoredArticle | null {
  const row = articleRow(db, id)
  if (!row) return null
  const full = version === 'feed' ? undefined : currentText(db, id, 'full')
  const text = full ?? currentText(db, id, 'feed')
  return {
    excerpt: row.excerpt,
    thumbnail: row.thumbnail,
    snippet: null,
    author: row.author,
    categories: JSON.parse(row.categories) as string[],
    language: row.language,
    enclosures: JSON.parse(row.enclosures) as Enclosure[],
    ...storedText(text ?? { html: '', words: 0, source: '' }),
    canBeImproved: isFromOlderRewriter(text),
    version: full ? 'full' : 'feed',
    hasFullText: db.number('SELECT count(*) FROM full_texts WHERE id = ?', id) > 0,
    hasWholeText: db.number('SELECT count(*) FROM full_texts WHERE id = ? AND id NOT IN partial_texts', id) > 0,
    earlierTexts: db.number('SELECT count(*) FROM earlier_texts WHERE article = ?', id),
  }
}

export function readEarlierText(db: Connection, id: ArticleId, place: number): StoredText | null {
  const text = earlierTexts(db, id)[place - 1]
  return text ? storedText(text) : null
}

export function readText(db: Connection, id: ArticleId, textId: TextId): StoredText | null {
  const text = findText(db, id, textId)
  return text ? storedText(text) : null
}

export function readImprovable(db: Connection, id: ArticleId, version: TextVersion): ImprovableText | null {
  const text = currentText(db, id, version)
  const raw = text && isFromOlderRewriter(text) && rawTextOf(text)
  return raw ? { textId: textIdOf(text.html), raw } : null
}

const FIELDS = {
  title: (db: Connection, id: ArticleId): string[] => db.column('SELECT title FROM articles WHERE id = ?', id),
  author: (db: Connection, id: ArticleId): string[] => db.column('SELECT author FROM articles WHERE id = ?', id),
  category: (db: Connection, id: ArticleId): string[] =>
    db.column('SELECT value FROM articles, json_each(categories) WHERE articles.id = ?', id),
  text: (db: Connection, id: ArticleId): string[] => [readPrepared(fullestHtml(db, id)).text],
}

export function articlesMatching(
  db: Connection,
  ids: ArticleId[],
  rule: Conditions,
  links: Record<ArticleId, string | null> = {},
): ArticleId[] {
  const matches = matcherFor(rule)
  return ids.filter((id) =>
    matches(lazyFields((field) => (field === 'link' ? [links[id] ?? ''] : FIELDS[field](db, id)))),
  )
}

const RECENT_ARTICLES = 10_000

export const recentAuthors = (db: Connection): string[] =>
  db.column(
    `SELECT author FROM (SELECT author FROM articles ORDER BY id DESC LIMIT ?) WHERE author != ''
      GROUP BY author ORDER BY count(*) DESC, author`,
    RECENT_ARTICLES,
  )
