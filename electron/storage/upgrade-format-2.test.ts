import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { extract } from 'tar'
import { expect, test } from 'vitest'
import { t } from '../../shared/translate'
import { diskError, scratchFolder } from '../testing/faulty-disk'
import { closedRig, copiesAtEachStep, expectWhole, released } from '../testing/released'
import { TEXT_STORE } from './text-store/migrations'
import { ARTICLES } from './articles/schema'
import { stageRestore } from './backup'
import { articlesCopyPath, articlesPath, textStorePath } from './library-files'
import { Connection } from './sqlite/connection'

const FORMAT = released(2)

function oldLibrary() {
  const rig = closedRig(FORMAT)
  extract({ file: join(FORMAT.folder, 'library.tar.gz'), cwd: dirname(rig.directory), sync: true })
  return rig
}

test('a format 2 backup restores whole', async () => {
  const rig = closedRig(FORMAT)
  await rig.open()
  await rig.restart(await stageRestore(join(FORMAT.folder, 'backup.homing'), rig.directory))
  await expectWhole(rig, FORMAT)
  expect((await rig.reader.getStatus()).repairs).toEqual([])
})

test('a kill at any step of its upgrade leaves a library that opens whole', async () => {
  const crashes = await copiesAtEachStep(oldLibrary())
  expect(crashes.length).toBeGreaterThan(3)
  for (const crashed of crashes) {
    const next = closedRig(FORMAT)
    cpSync(crashed, next.directory, { recursive: true })
    await next.open()
    await expectWhole(next, FORMAT)
    expect((await next.reader.getStatus()).repairs).toEqual([])
  }
})

test.for(['articlesWriter', 'textStoreWrites'] as const)(
  'a disk too full for %s says so, and loses nothing',
  async (store) => {
    const rig = oldLibrary()
    rig.onWorkers = (workers) => (workers[store].prepare = () => Promise.reject(diskError('ENOSPC')))
    await expect(rig.open()).rejects.toThrow(t('library.diskFull'))
    rig.onWorkers = undefined
    await rig.open()
    await expectWhole(rig, FORMAT)
  },
)

test('a slow upgrade tells the window when it starts and when it ends', async () => {
  const rig = oldLibrary()
  rig.onWorkers = ({ articlesWriter }) => {
    const { prepare } = articlesWriter
    articlesWriter.prepare = (thorough) => rig.clock.advance(1200, async () => {}).then(() => prepare(thorough))
  }
  await rig.open()
  await rig.pass(5000)
  expect(rig.events.filter(({ type }) => type === 'upgrade')).toHaveLength(2)
})

/** Runs `sql` and closes the file, which checkpoints its log. Returns the offset of the headers table's first page. */
function editOldArticles(path: string, sql: string) {
  const db = new Connection(path, ARTICLES)
  db.exec(sql)
  const headersPage = db.number("SELECT rootpage FROM sqlite_schema WHERE name = 'headers'")
  db.close()
  return { headersAt: (headersPage - 1) * ARTICLES.pageBytes }
}

const WAITING_MARK = `INSERT INTO sync_items (id, stream, stamp, article) VALUES ('item', 'feed/1', '', 1);
  INSERT INTO sync_outbox (item, mark) VALUES ('item', 'starred')`

test.for(['damaged', 'missing'])(
  'an articles file that is %s at the upgrade is repaired from its format 2 copy',
  async (harm) => {
    const rig = oldLibrary()
    const [path, copy] = [articlesPath(rig.directory), articlesCopyPath(rig.directory)]
    const { headersAt } = editOldArticles(path, WAITING_MARK)
    cpSync(path, copy)
    if (harm === 'missing') rmSync(path)
    else {
      editOldArticles(
        copy,
        'UPDATE articles SET starred = 0, read_at = 0; DELETE FROM sync_outbox; DELETE FROM sync_items',
      )
      writeFileSync(path, readFileSync(path).fill(0xff, headersAt, headersAt + ARTICLES.pageBytes))
    }
    await rig.open()
    await expectWhole(rig, FORMAT)
    expect((await rig.reader.getStatus()).repairs).toHaveLength(1)
    await rig.engine.close()
    const db = new Connection(path, ARTICLES)
    expect(db.column('SELECT subscription FROM sync_items JOIN sync_outbox ON item = id')).toEqual(['feed/1'])
    db.close()
  },
)

test('the upgrade of a text store rewrites none of its texts', () => {
  const path = textStorePath(scratchFolder())
  const old = new Connection(path, { ...TEXT_STORE, migrations: TEXT_STORE.migrations.slice(0, 2) })
  old.migrate()
  old.exec(`WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 2000)
    INSERT INTO feed_texts SELECT id, '', 1, hex(randomblob(2000)) FROM n; INSERT INTO full_texts SELECT * FROM feed_texts`)
  old.close()
  const db = new Connection(path, TEXT_STORE)
  db.migrate()
  expect(statSync(`${path}-wal`).size).toBeLessThan(statSync(path).size / 20)
  db.close()
})

test('the copies of a story in an upgraded library are listed and counted once, however far apart their ids are', async () => {
  const rig = oldLibrary()
  const db = new DatabaseSync(articlesPath(rig.directory))
  const feedIds = FORMAT.contents.feeds.slice(0, 4).map(({ id }) => id)
  // The first two copies and the last two are indexed in different steps.
  db.exec(`WITH RECURSIVE ids(id) AS (SELECT 10001 UNION ALL SELECT id + 1 FROM ids WHERE id < 12002)
      INSERT INTO articles (id, feed_id, published_at, arrival, read_at, expired, purged)
      SELECT id, ${feedIds[0]}, 1, 1, 1, 1, 1 FROM ids;
    INSERT INTO headers SELECT id, NULL, NULL, 'Twice told', 1, '', '', '', 0, 0, 0 FROM articles WHERE id > 10000;
    UPDATE counters SET value = 12002 WHERE name = 'articles'`)
  for (const [at, id] of [10001, 10002, 12001, 12002].entries()) {
    db.exec(`UPDATE articles SET feed_id = ${feedIds[at]}, read_at = 0, expired = 0 WHERE id = ${id};
      UPDATE headers SET url = 'https://wire.example/2020/twice-told' WHERE id = ${id}`)
  }
  db.close()
  await rig.open()
  await rig.passDays(1)
  expect((await rig.reader.getCounts()).overlaps).toContainEqual({
    feedIds: feedIds.toSorted((a, b) => a - b),
    stories: 1,
  })
  expect((await rig.titles({ view: 'unread' })).filter((title) => title === 'Twice told')).toHaveLength(1)
})
