import { isDeepStrictEqual } from 'node:util'
import type { ArticleId, TextId, TextVersion } from '../../../shared/model'
import { postersIn } from '../../../shared/posters'
import type { PreparedText, RawText } from '../../markup/model'
import { excerptOf } from '../../markup/plain-text'
import { readPrepared } from '../../markup/read-prepared'
import { REWRITER_VERSION } from '../../markup/rewriter-version'
import { rawTextOf } from '../../markup/source-markup'
import { capturedAtOf } from '../../text/capture-source'
import { pairAddresses } from '../../../shared/file-addresses'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { withFetchedChapters } from './fetched-chapters'
import { addLinks, linkWordsOf, removeLinks } from './links'
import type { ArticleContent, Edit, Extent } from './model'
import { addPictureUses, isStored, replacePictureUses, type PictureUse } from './pictures'
import { articleRow } from './read-articles'
import { addToIndex, removeFromIndex } from './search-index'
import {
  addFirstText,
  currentText,
  earlierTexts,
  findText,
  keepAsEarlier,
  pin,
  pinnedTexts,
  removeTexts,
  rowOf,
  setCurrentText,
  textIdOf,
  type TextRow,
} from './texts'
import { wouldLoseText } from './would-lose-text'
import { unpack } from '../../text/packed-text'

/** Returns the addresses of the article's pictures, of which the first is its thumbnail. */
function storeArticle(
  db: Connection,
  verb: 'INSERT' | 'REPLACE',
  id: ArticleId,
  content: ArticleContent,
  html: string,
): string[] {
  const { image, text } = content
  const pictures = [image ?? [], text.pictures, postersIn(html, image)].flat()
  db.run(
    `${verb} INTO articles (id, title, author, categories, language, enclosures, image, excerpt, thumbnail)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    id,
    content.title,
    content.author,
    JSON.stringify(content.categories),
    content.language,
    JSON.stringify(withFetchedChapters(db, id, content.enclosures)),
    image,
    text.excerpt,
    pictures[0] ?? null,
  )
  return pictures
}

/** Markup differs between a page and a feed, so a text with this share of the words still counts as the same length. */
const SAME_LENGTH = 0.9

const isSameMarkup = (one: RawText | null, other: RawText | null): boolean =>
  one !== null && one.html === other?.html && isDeepStrictEqual(one.attached ?? [], other.attached ?? [])

/** Whether two texts differ only because Homing now reads or rewrites the same post in another way. */
function isSamePost(stored: TextRow, text: TextRow, hasSameWords: boolean): boolean {
  if (stored.rewriter === text.rewriter) return false
  // A longer text may have come from elsewhere, such as a merge.
  return (hasSameWords && text.words >= stored.words * SAME_LENGTH) || isSameMarkup(rawTextOf(stored), rawTextOf(text))
}

/** Returns whether the words or pictures changed. If so, the old text is kept as an earlier version. */
function replaceText(
  db: Connection,
  id: ArticleId,
  version: TextVersion,
  text: TextRow,
  hasSameWords = false,
): boolean {
  const stored = currentText(db, id, version)
  setCurrentText(db, id, version, text)
  if (!stored?.html || stored.html === text.html) return false
  const [before, after] = [readPrepared(stored.html), readPrepared(text.html)]
  const keepsPictures = pairAddresses(before.pictures, after.pictures).length === before.pictures.length
  const keepsWords = before.text === after.text || isSamePost(stored, text, hasSameWords)
  if (keepsWords && keepsPictures) return false
  keepAsEarlier(db, id, stored)
  return true
}

const usesOf = (urls: (string | null)[], source: string): PictureUse[] =>
  urls.flatMap((url) => (url ? [{ url, source }] : []))

/** Recomputes an article's preview, picture uses and index entries from its stored texts. */
export function deriveFromTexts(db: Connection, id: ArticleId): void {
  const article = articleRow(db, id)
  if (!article) return
  const texts = [currentText(db, id, 'feed'), currentText(db, id, 'full')].flatMap((row) =>
    row ? [{ source: row.source, html: row.html, ...readPrepared(row.html) }] : [],
  )
  const uses = [
    ...usesOf([article.image], texts[0]?.source ?? ''),
    ...texts.flatMap(({ pictures, source }) => usesOf(pictures, source)),
    ...texts.flatMap(({ html, source }) => usesOf(postersIn(html, article.image), source)),
  ]
  const fullest = texts.at(-1)?.text ?? ''
  // The feed's words come first, so that a row does not change when its page has been fetched.
  const excerpt = excerptOf(texts[0]?.text || fullest)
  db.run('UPDATE articles SET excerpt = ?, thumbnail = ? WHERE id = ?', excerpt, uses[0]?.url ?? null, id)
  // Pictures of earlier and pinned texts are kept if they are stored, but are never fetched.
  const earlier = [...earlierTexts(db, id), ...pinnedTexts(db, id)].flatMap(({ html, source }) =>
    usesOf(readPrepared(html).pictures, source),
  )
  replacePictureUses(
    db,
    id,
    uses,
    earlier.filter(({ url }) => isStored(db, url)),
  )
  removeFromIndex(db, id)
  addToIndex(db, id, { title: article.title, author: article.author, text: fullest })
  removeLinks(db, id)
  addLinks(db, id, linkWordsOf(texts.at(-1)?.html ?? ''))
}

export function addArticles(db: Connection, articles: ArticleContent[], idFloor: number): ArticleId[] {
  const first = Math.max(idFloor, db.number("SELECT seq FROM sqlite_sequence WHERE name = 'articles'")) + 1
  const links = articles.map((content, at) => {
    const html = unpack(content.text.html)
    const pictures = storeArticle(db, 'INSERT', first + at, content, html)
    addFirstText(db, first + at, rowOf({ ...content.text, html }, content.source))
    addPictureUses(db, first + at, usesOf(pictures, content.source))
    return linkWordsOf(html)
  })
  // In separate passes, since a write to any other table can make FTS5 flush its buffer.
  for (const [at, words] of links.entries()) addLinks(db, first + at, words)
  return articles.map(({ title, author, text }, at) => {
    addToIndex(db, first + at, { title, author, text: unpack(text.text) })
    return first + at
  })
}

/** Returns the articles whose full text is outdated. A repeat after a crash returns the same ones. */
export function putArticles(db: Connection, articles: Edit[]): ArticleId[] {
  for (const { id, content, hasSameWords } of articles) {
    const { source } = content
    const text = { ...content.text, html: unpack(content.text.html), text: unpack(content.text.text) }
    const [stored, full] = [currentText(db, id, 'feed'), currentText(db, id, 'full')]
    storeArticle(db, 'REPLACE', id, content, text.html)
    if (stored && wouldLoseText(stored.html, text)) {
      // A text from the web archive keeps its source, which records the time of the capture.
      if (capturedAtOf(stored.source) === null) db.run('UPDATE feed_texts SET source = ? WHERE id = ?', source, id)
    } else if (replaceText(db, id, 'feed', rowOf(text, source), hasSameWords) && full) {
      if (text.looksLikeExcerpt || text.words < full.words * SAME_LENGTH) {
        db.run('INSERT OR IGNORE INTO outdated_texts VALUES (?)', id)
      } else {
        keepAsEarlier(db, id, full)
        for (const table of ['full_texts', 'outdated_texts']) db.run(`DELETE FROM ${table} WHERE id = ?`, id)
      }
    }
    deriveFromTexts(db, id)
  }
  return db.column(`SELECT id FROM outdated_texts WHERE id ${AMONG}`, listOf(articles.map(({ id }) => id)))
}

const isPartial = (db: Connection, id: ArticleId): boolean =>
  db.number('SELECT count(*) FROM partial_texts WHERE id = ?', id) > 0

function setExtent(db: Connection, id: ArticleId, extent: Extent): void {
  db.run(extent === 'whole' ? 'DELETE FROM partial_texts WHERE id = ?' : 'REPLACE INTO partial_texts VALUES (?)', id)
}

export function putFullText(
  db: Connection,
  id: ArticleId,
  text: PreparedText,
  source: string,
  extent: Extent = 'whole',
): void {
  if (!text.html || !articleRow(db, id)) return
  const storedWords = currentText(db, id, 'full')?.words ?? 0
  if (extent === 'partial' && text.words < storedWords) return
  // Adding the missing pages does not count as an edit.
  if (isPartial(db, id) && text.words > storedWords) setCurrentText(db, id, 'full', rowOf(text, source))
  else replaceText(db, id, 'full', rowOf(text, source))
  setExtent(db, id, extent)
  db.run('DELETE FROM outdated_texts WHERE id = ?', id)
  deriveFromTexts(db, id)
}

/** A better rewriter may pick another address for a picture, which a blog that has closed will never give. */
function swapsStoredPicture(db: Connection, before: string[], after: string[]): boolean {
  const pairs = pairAddresses(before, after)
  const paired = new Set(pairs.flatMap(({ from, to }) => [from, to]))
  return (
    before.some((url) => !paired.has(url) && isStored(db, url)) &&
    after.some((url) => !paired.has(url) && !isStored(db, url))
  )
}

export function improveText(
  db: Connection,
  id: ArticleId,
  version: TextVersion,
  from: TextId,
  text: PreparedText,
): boolean {
  const stored = currentText(db, id, version)
  if (!stored || textIdOf(stored.html) !== from) return false
  if (!text.html || text.html === stored.html) {
    setCurrentText(db, id, version, { ...stored, rewriter: REWRITER_VERSION })
    return false
  }
  if (swapsStoredPicture(db, readPrepared(stored.html).pictures, text.pictures)) keepAsEarlier(db, id, stored)
  setCurrentText(db, id, version, rowOf(text, stored.source))
  deriveFromTexts(db, id)
  return true
}

export function pinText(db: Connection, id: ArticleId, textId: TextId): boolean {
  const text = findText(db, id, textId)
  if (text) pin(db, id, text)
  return text !== undefined
}

export function takeFullerTexts(db: Connection, pairs: { survivor: ArticleId; twin: ArticleId }[]): void {
  const wordsIn = (id: ArticleId, version: TextVersion): number =>
    db.number(`SELECT words FROM ${version}_texts WHERE id = ?`, id)
  for (const { survivor, twin } of pairs) {
    const pinned = pinnedTexts(db, twin)
    for (const text of pinned) pin(db, survivor, text)
    if (pinned.length > 0) deriveFromTexts(db, survivor)
    for (const version of ['feed', 'full'] as const) {
      const own = Math.max(wordsIn(survivor, 'feed'), wordsIn(survivor, version))
      const fuller = wordsIn(twin, version) * SAME_LENGTH > own && currentText(db, twin, version)
      if (!fuller || !articleRow(db, survivor)) continue
      replaceText(db, survivor, version, fuller)
      if (version === 'full') setExtent(db, survivor, isPartial(db, twin) ? 'partial' : 'whole')
      deriveFromTexts(db, survivor)
    }
  }
}

export function removeArticles(db: Connection, ids: ArticleId[]): void {
  for (const id of ids) {
    db.run('DELETE FROM articles WHERE id = ?', id)
    removeTexts(db, id)
    replacePictureUses(db, id, [])
  }
  for (const id of ids.toSorted((one, other) => one - other)) {
    removeFromIndex(db, id)
    removeLinks(db, id)
  }
}
