import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Connection } from '../sqlite/connection'
import { markSelectionRead, setMarks } from './marks'
import { ARTICLES } from './schema'
import { totalsOf } from './totals'
import { selectIds } from './timeline'
import { Transaction } from './transaction'

const NOW = Date.UTC(2026, 0)

/** 120,000 articles. Every tenth is in feed 2, and the first hundred are read. */
function largeLibrary() {
  const folder = mkdtempSync(join(tmpdir(), 'homing-marks-'))
  const db = new Connection(join(folder, 'articles.sqlite'), ARTICLES)
  onTestFinished(() => (db.close(), rmSync(folder, { recursive: true })))
  db.migrate()
  db.exec(`INSERT INTO feeds (id) VALUES (1), (2);
    WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 120000)
    INSERT INTO articles (id, feed_id, published_at, arrival, read_at) SELECT id, 1 + (id % 10 = 0), id, 1, id <= 100 FROM ids;
    UPDATE feeds SET unread = (SELECT count(*) FROM articles WHERE feed_id = feeds.id AND read_at = 0)`)
  const unreadAfter = (work: (tx: Transaction) => void) =>
    db.transaction('IMMEDIATE', () => {
      const tx = new Transaction(db, NOW)
      work(tx)
      return Object.fromEntries(tx.finish().unread)
    })
  return { db, unreadAfter }
}

test('marking most of a large library read, and undoing that, changes those articles alone', () => {
  const { db, unreadAfter } = largeLibrary()
  let ids: Uint32Array
  expect(unreadAfter((tx) => (ids = markSelectionRead(tx, { feedIds: [1] }).ids))).toEqual({ 1: 0, 2: 11_990 })
  expect(selectIds(db, { unread: true })).toHaveLength(11_990)
  expect(unreadAfter((tx) => setMarks(tx, { ids, read: false, origin: 'reader' }))).toEqual({ 1: 107_910, 2: 11_990 })
  expect(selectIds(db, { read: true })).toHaveLength(100)
})

test('a story counts once after a large library is marked read and unread, and later marks still update it', () => {
  const { db, unreadAfter } = largeLibrary()
  unreadAfter(() => db.run('UPDATE articles SET story = 200 WHERE id IN (200, 201)'))
  let ids: Uint32Array
  unreadAfter((tx) => (ids = markSelectionRead(tx, {}).ids))
  expect(totalsOf(db, NOW)).toMatchObject({ unread: 0, overlaps: [] })
  unreadAfter((tx) => setMarks(tx, { ids, read: false, origin: 'undo' }))
  expect(totalsOf(db, NOW)).toMatchObject({ unread: 119_899, overlaps: [{ feedIds: [1, 2], stories: 1 }] })
  unreadAfter((tx) => setMarks(tx, { ids: [200], read: true, origin: 'reader' }))
  expect(totalsOf(db, NOW)).toMatchObject({ unread: 119_898, overlaps: [] })
})

test('a large undo reaches the articles that have since expired, or been merged into another', () => {
  const { db, unreadAfter } = largeLibrary()
  let ids: Uint32Array
  unreadAfter((tx) => (ids = markSelectionRead(tx, {}).ids))
  db.exec(`UPDATE articles SET expired = 1 WHERE id = 300; UPDATE articles SET twin = 1 WHERE id = 301;
    INSERT INTO merged (move, article, role, survivor) VALUES (1, 301, 'twin', 7)`)
  unreadAfter((tx) => setMarks(tx, { ids, read: false, origin: 'undo' }))
  expect([...selectIds(db, { unread: true, among: Uint32Array.of(6, 7, 300, 301) })]).toEqual([7, 300])
})
