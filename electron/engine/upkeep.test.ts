import { existsSync, readdirSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { expect, vi } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { textStorePath, articlesCopyPath, exportsFolder } from '../storage/library-files'
import { test } from '../testing/engine-test'
import { fingerprint } from '../testing/faulty-disk'
import { FEED, opml, posts, rss } from '../testing/samples'

test('between polls nothing is written', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.pass(5 * MINUTE)
  const before = fingerprint(rig.directory)
  await rig.pass(0.8 * HOUR)
  expect(fingerprint(rig.directory)).toEqual(before)
})

test('chores with nothing to do write nothing', async ({ rig }) => {
  await rig.reader.updateFeeds({ feedIds: [await rig.subscribeToBlog()], paused: true })
  await rig.pass(5 * MINUTE)
  const withoutExports = () => fingerprint(rig.directory).filter((line) => !line.startsWith('exports'))
  const [before, beforeExports] = [fingerprint(rig.directory), withoutExports()]
  await rig.pass(3 * HOUR)
  expect(fingerprint(rig.directory)).toEqual(before)
  await rig.sleep(2 * DAY)
  expect(withoutExports()).toEqual(beforeExports)
})

test('the search index is compacted, and finds the same articles', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  for (let last = 6; last <= 12; last++) {
    rig.web.serve({ [FEED]: rss(posts(1, last)) })
    await rig.reader.refresh({ feedId })
  }
  const segments = () => {
    using textStore = new DatabaseSync(textStorePath(rig.directory), { readOnly: true })
    return textStore.prepare('SELECT DISTINCT segid FROM search_idx').all().length
  }
  const found = await rig.titles({ search: 'grafting' })
  expect([segments(), found.length]).toEqual([8, 12])
  await rig.pass(5 * MINUTE)
  expect(segments()).toBe(1)
  expect(await rig.titles({ search: 'grafting' })).toEqual(found)
})

const DISK_FULL = Object.assign(new Error('database or disk is full'), { errcode: 13, code: 'ERR_SQLITE_ERROR' })

test('a disk too full for compacting or copying is not reported as unable to save changes', async ({ rig }) => {
  await rig.subscribeToBlog()
  vi.spyOn(rig.workers.textStoreWrites, 'compactIndex').mockRejectedValueOnce(DISK_FULL)
  vi.spyOn(rig.workers.articlesInBackground, 'renewCopy').mockRejectedValueOnce(DISK_FULL)
  await rig.pass(5 * MINUTE)
  expect(rig.faults.splice(0)).toHaveLength(2)
  expect(JSON.stringify(rig.events)).not.toContain('disk is full')
  expect((await rig.reader.getStatus()).storageProblem).toBeNull()
})

test('compacting with nothing to do does not clear the full-disk warning', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  vi.spyOn(rig.workers.textStoreWrites, 'addArticles').mockRejectedValue(DISK_FULL)
  rig.web.serve({ [FEED]: rss(posts(1, 6)) })
  await rig.reader.refresh({ feedId }).catch(() => {})
  for (let tick = 0; tick < 140; tick++) {
    expect((await rig.reader.getStatus()).storageProblem).toContain('disk is full')
    await rig.pass(MINUTE / 2)
  }
  for (const fault of rig.faults.splice(0)) expect(String(fault)).toContain('disk is full')
})

test('polls and the offline count do not use the thread that serves clicks', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const { articlesReader, textStoreReads } = rig.workers
  const spies = [
    vi.spyOn(articlesReader, 'read'),
    vi.spyOn(textStoreReads, 'lackingPictures'),
    vi.spyOn(textStoreReads, 'lacking'),
  ]
  rig.web.serve({ [FEED]: rss(posts(1, 6)) })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect(spies.flatMap((spy): unknown[] => spy.mock.calls)).toEqual([])
  expect(await rig.articles()).toHaveLength(6)
})

test('every chore runs even while a refresh never ends', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.readAll()
  await rig.reader.updateSettings({ keepReadDays: 1 })
  const { promise, resolve } = Promise.withResolvers<void>()
  rig.web.serve({ 'slow.example': () => promise.then(() => rss(posts(1, 0))) })
  await rig.reader.importOpml(opml(...Array.from({ length: 40 }, (_, n) => ({ url: `https://slow.example/${n}` }))))
  // Only the wall clock moves, so that no request times out.
  for (const leap of [2 * DAY, 4 * MINUTE]) {
    rig.clock.jump(leap)
    rig.engine.wake()
  }
  const done = async () => [
    await rig.titles(),
    existsSync(articlesCopyPath(rig.directory)),
    existsSync(exportsFolder(rig.directory)) && readdirSync(exportsFolder(rig.directory)),
  ]
  await expect.poll(done, { timeout: 20_000 }).toEqual([[], true, ['subscriptions-2026-06-05.opml']])
  expect((await rig.reader.getStatus()).refresh).not.toBeNull()
  resolve()
})

test('posts that an earlier format indexed with Persian letters are indexed again at launch, and found by either spelling', async ({
  rig,
}) => {
  const [persian, arabic] = ['\u06a9\u0634\u062a\u06cc', '\u0643\u0634\u062a\u064a']
  await rig.subscribeToBlog(
    rss(posts(-150, 99).map((each, n) => (n % 2 ? each : { ...each, html: `<p>${persian}</p>` }))),
  )
  const ships = await rig.articles({ search: arabic })
  await rig.restart(() => {
    using textStore = new DatabaseSync(textStorePath(rig.directory))
    for (const { id } of ships) {
      textStore.prepare('DELETE FROM search WHERE rowid = ?').run(BigInt(id))
      textStore.prepare('INSERT INTO search (rowid, text) VALUES (?, ?)').run(BigInt(id), persian)
    }
    textStore.exec('UPDATE stale_index SET last_id = (SELECT max(id) FROM articles)')
  })
  await rig.settle()
  expect(ships).toHaveLength(125)
  for (const search of [persian, arabic]) expect(await rig.articles({ search })).toEqual(ships)
  expect(await rig.articles({ search: 'grafting' })).toHaveLength(250)
})
