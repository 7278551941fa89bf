import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../../testing/faulty-disk'
import { Connection } from '../sqlite/connection'
import { ARTICLES } from './schema'
import { recountTotals, totalsOf } from './totals'

/** A format 2 store, upgraded. It has a download of each kind: due, postponed, dormant and given up. */
function upgradedStore() {
  const path = join(scratchFolder(), 'articles.sqlite')
  const old = new Connection(path, { ...ARTICLES, migrations: ARTICLES.migrations.slice(0, 1) })
  old.migrate()
  old.exec(`INSERT INTO feeds (id, unread) VALUES (1, 2), (2, 1);
    INSERT INTO articles (id, feed_id, published_at, arrival, read_at, starred)
      VALUES (1, 1, 1, 1, 0, 1), (2, 1, 2, 1, 0, 0), (3, 2, 3, 1, 0, 0), (4, 2, 4, 1, 9, 1);
    INSERT INTO downloads VALUES (1, 1, 1, 0, 0, 0, 0), (2, 1, 2, 0, 1, 9, 0), (3, 2, 3, 0, 1, 9, 1), (4, 2, 4, 0, 6, -1, 1)`)
  old.close()
  const db = new Connection(path, ARTICLES)
  onTestFinished(() => db.close())
  db.migrate()
  return db
}

const UPGRADED = { unread: 3, starred: 2, saved: 0, later: 0, downloads: { waiting: 3, postponed: 1, dormant: 1 } }

test('an upgrade counts what the library already holds, and so does a repair', () => {
  const db = upgradedStore()
  expect(totalsOf(db, 0)).toMatchObject(UPGRADED)
  db.run(
    'UPDATE totals SET (unread_copies, starred, saved, later, waiting, postponed, dormant) = (9, 9, 9, 9, 9, 9, 9)',
  )
  recountTotals(db)
  expect(totalsOf(db, 0)).toMatchObject(UPGRADED)
})

test.each([
  ['INSERT INTO downloads VALUES (5, 1, 5, 0, 0, 9, 1)', { waiting: 4, postponed: 1, dormant: 2 }],
  ['UPDATE downloads SET not_before = 0, dormant = 0', { waiting: 4, postponed: 0, dormant: 0 }],
  ['UPDATE downloads SET not_before = 9, dormant = 0', { waiting: 4, postponed: 4, dormant: 0 }],
  ['UPDATE downloads SET not_before = -1, dormant = 1', { waiting: 0, postponed: 0, dormant: 0 }],
  ['DELETE FROM downloads WHERE id > 1', { waiting: 1, postponed: 0, dormant: 0 }],
])('the queue’s counts follow %s', (sql, downloads) => {
  const db = upgradedStore()
  db.run(sql)
  expect(totalsOf(db, 0).downloads).toEqual(downloads)
})
