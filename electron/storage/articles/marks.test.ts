import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Connection } from '../sqlite/connection'
import { markSelectionRead, setMarks } from './marks'
import { ARTICLES } from './schema'
import { selectIds } from './timeline'
import { Transaction } from './transaction'

test('marking most of a large library read, and undoing that, changes those articles alone', () => {
  const folder = mkdtempSync(join(tmpdir(), 'homing-marks-'))
  const db = new Connection(join(folder, 'articles.sqlite'), ARTICLES)
  onTestFinished(() => (db.close(), rmSync(folder, { recursive: true })))
  db.migrate()
  // Every tenth is in feed 2, and the first hundred are read.
  db.exec(`INSERT INTO feeds (id) VALUES (1), (2);
    WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 120000)
    INSERT INTO articles (id, feed_id, published_at, arrival, read_at) SELECT id, 1 + (id % 10 = 0), id, 1, id <= 100 FROM ids;
    UPDATE feeds SET unread = (SELECT count(*) FROM articles WHERE feed_id = feeds.id AND read_at = 0)`)
  const unreadAfter = (work: (tx: Transaction) => void) => {
    const tx = new Transaction(db, Date.UTC(2026, 0))
    db.transaction('IMMEDIATE', () => work(tx))
    return Object.fromEntries(tx.finish().unread)
  }

  let ids: Uint32Array
  expect(unreadAfter((tx) => (ids = markSelectionRead(tx, { feedIds: [1] })))).toEqual({ 1: 0, 2: 11_990 })
  expect(selectIds(db, { unread: true })).toHaveLength(11_990)
  expect(unreadAfter((tx) => setMarks(tx, { ids, read: false, origin: 'reader' }))).toEqual({ 1: 107_910, 2: 11_990 })
  expect(selectIds(db, { read: true })).toHaveLength(100)
})
