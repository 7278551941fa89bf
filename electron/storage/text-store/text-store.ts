import type { Connection } from '../sqlite/connection'
import { copyDatabase } from '../sqlite/copy'
import { type Access, DatabaseFile } from '../sqlite/database-file'
import { putChapters } from './fetched-chapters'
import { linkingTo } from './links'
import { TEXT_STORE } from './migrations'
import type { TextStoreReads, TextStoreUpkeep, TextStoreWrites } from './model'
import { upgradeOlderTexts } from './older-texts'
import {
  articlesShowing,
  evictableBytes,
  evictPictures,
  illustratedArticles,
  lacking,
  lackingPictures,
  lookUpPicture,
  missingPictures,
  pictureBytes,
  putPicture,
  spaceOf,
  wantedBy,
} from './pictures'
import {
  articlesMatching,
  readArticle,
  readEarlierText,
  readImprovable,
  readPreviews,
  readShortText,
  readText,
  recentAuthors,
} from './read-articles'
import { repair } from './repair'
import { compactIndex, ruledOut, scoresFor, searchIndex, searchRest } from './search-index'
import { refoldIndex } from './stale-index'
import {
  addArticles,
  improveText,
  pinText,
  putArticles,
  putFullText,
  removeArticles,
  takeFullerTexts,
} from './write-articles'

const TABLES = ['articles', 'feed_texts', 'full_texts', 'picture_uses', 'picture_urls', 'pictures', 'search']

function spaceUsed(db: Connection): { articles: number; pictures: number } {
  const pages = db.number('PRAGMA page_count') - db.number('PRAGMA freelist_count')
  const pictures = pictureBytes(db)
  return { articles: pages * db.number('PRAGMA page_size') - pictures, pictures }
}

/** Each thread opens its own. One may write while the others read. */
export function openTextStore(path: string, access?: Access): TextStoreReads & TextStoreWrites & TextStoreUpkeep {
  const file = new DatabaseFile(path, TEXT_STORE, access)

  const read = file.read.bind(file)

  function write<Result>(work: (db: Connection) => Result): Result {
    const db = file.forWriting()
    return db.transaction('IMMEDIATE', () => work(db))
  }

  function writeAndShrink(work: (db: Connection) => void): void {
    write((db) => {
      work(db)
      db.exec('PRAGMA incremental_vacuum')
    })
  }

  return {
    previews: (ids, search) => read((db) => readPreviews(db, ids, search)) ?? ids.map(() => null),
    article: (id, version) => read((db) => readArticle(db, id, version)) ?? null,
    earlierText: (id, place) => read((db) => readEarlierText(db, id, place)) ?? null,
    text: (id, textId) => read((db) => readText(db, id, textId)) ?? null,
    improvableText: (id, version) => read((db) => readImprovable(db, id, version)) ?? null,
    search: (search, enough) => read((db) => searchIndex(db, search, enough)) ?? new Uint32Array(),
    searchRest: (search, terms, ids) => read((db) => searchRest(db, search, terms, ids)) ?? [],
    ruledOut: (search) => read((db) => ruledOut(db, search)) ?? new Uint32Array(),
    scores: (search, ids) => read((db) => scoresFor(db, search, ids)) ?? ids.map(() => 0),
    linkingTo: (addresses) => read((db) => linkingTo(db, addresses)) ?? new Uint32Array(),
    matching: (ids, rule, links) => read((db) => articlesMatching(db, ids, rule, links)) ?? [],
    shortText: (id) => read((db) => readShortText(db, id)) ?? null,
    authors: () => read(recentAuthors) ?? [],
    picture: (url) => read((db) => lookUpPicture(db, url)) ?? { kind: 'unknown' },
    wantedBy: (url) => read((db) => wantedBy(db, url)) ?? null,
    missingPictures: (id) => read((db) => missingPictures(db, id)) ?? [],
    articlesShowing: (url) => read((db) => articlesShowing(db, url)) ?? [],
    lacking: (ids) => read((db) => lacking(db, ids)) ?? { pictures: [], fullText: ids },
    lackingPictures: (ids) => read((db) => lackingPictures(db, ids)) ?? [],
    illustratedArticles: () => read(illustratedArticles) ?? new Uint32Array(),
    evictableBytes: (ids) => read((db) => evictableBytes(db, ids)) ?? 0,
    articleIds: () => read((db) => db.ids('SELECT id FROM articles INDEXED BY article_ids')) ?? new Uint32Array(),
    spaceOf: (ids) => read((db) => spaceOf(db, ids)) ?? 0,
    spaceUsed: () => read(spaceUsed) ?? { articles: 0, pictures: 0 },

    addArticles: (articles, idFloor) => write((db) => addArticles(db, articles, idFloor)),
    putArticles: (articles) => write((db) => putArticles(db, articles)),
    takeFullerTexts: (pairs) => write((db) => takeFullerTexts(db, pairs)),
    putFullText: (id, text, source, extent) => write((db) => putFullText(db, id, text, source, extent)),
    improveText: (id, version, from, text) => write((db) => improveText(db, id, version, from, text)),
    putChapters: (id, chaptersUrl, chapters) => write((db) => putChapters(db, id, chaptersUrl, chapters)),
    pinText: (id, textId) => write((db) => pinText(db, id, textId)),
    removeArticles: (ids) => writeAndShrink((db) => removeArticles(db, ids)),
    putPicture: (url, picture, use) => write((db) => putPicture(db, url, picture, use)),
    evictPictures: (ids, capBytes) => writeAndShrink((db) => evictPictures(db, ids, capBytes)),
    tryDisk: () => write((db) => db.exec(`PRAGMA user_version = ${db.version()}`)),
    compactIndex: () => write(compactIndex),
    refoldIndex: () => write(refoldIndex),
    upgradeOlderTexts: () => write(upgradeOlderTexts),
    copyTo: (copyPath) => copyDatabase(file.forWriting(), TEXT_STORE, copyPath),

    prepare: (thorough) => file.prepare(thorough, TABLES, () => repair(path)),
    close: () => file.close(),
  }
}
