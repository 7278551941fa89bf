import { symlinkSync, unlinkSync } from 'node:fs'
import { expect, vi } from 'vitest'
import { HOUR, MINUTE } from '../../shared/time'
import { t } from '../../shared/translate'
import { test } from '../testing/engine-test'
import { refuseWrites } from '../testing/faulty-disk'
import type { Rig } from '../testing/rig'
import { FEED, HOME, post, posts, rss } from '../testing/samples'
import { expectOnlyDiskFaults, refuseArticles, SQLITE_FULL, SQLITE_READONLY, sqliteError } from './disk.test-data'
import { isDiskError } from './error-codes'
import { textStorePath } from './library-files'

const DISKS = [
  { disk: 'full', code: 'ENOSPC', errcode: SQLITE_FULL, message: t('library.diskFull') },
  { disk: 'read-only', code: 'EROFS', errcode: SQLITE_READONLY, message: t('library.diskReadOnly') },
]

const problemOf = async (rig: Rig) => (await rig.reader.getStatus()).storageProblem

test.for(DISKS)('a mark that a $disk disk refused is never saved', async ({ errcode, message }, { rig }) => {
  await rig.subscribeToBlog()
  const [first, second] = await rig.articles()
  await rig.reader.setStarred({ ids: [first.id], starred: true })
  await rig.settle()
  const allowWrites = refuseArticles(rig, errcode)
  rig.events.length = 0
  await expect(rig.reader.setStarred({ ids: [second.id], starred: true })).rejects.toThrow(message)
  expect([await problemOf(rig), await rig.titles({ view: 'starred' })]).toEqual([message, [first.title]])
  expect(rig.events.filter(({ type }) => type === 'marks')).toEqual([])
  expect((await rig.reader.getArticle({ id: first.id })).html).toContain('week 5')

  allowWrites()
  await rig.pass(MINUTE)
  expect(await problemOf(rig)).toBeNull()
  await rig.restart()
  expect(await rig.titles({ view: 'starred' })).toEqual([first.title])
})

const STORES = DISKS.flatMap((disk) => ['catalogue', 'articles', 'text store'].map((store) => ({ ...disk, store })))

test.for(STORES)(
  'a $disk disk under the $store marks no feed as failing, and the posts are stored once it is writable',
  async ({ store, code, errcode, message }, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const refuseTexts = () => {
      const spy = vi.spyOn(rig.workers.textStoreWrites, 'addArticles').mockRejectedValue(sqliteError(errcode))
      return () => spy.mockRestore()
    }
    const allowWrites =
      store === 'catalogue' ? refuseWrites(code) : store === 'articles' ? refuseArticles(rig, errcode) : refuseTexts()
    rig.web.serve({ [FEED]: rss(posts(1, 8)) })
    rig.web.requests = []
    await expect(rig.reader.refresh({ feedId })).rejects.toThrow(message)
    await rig.pass(3 * HOUR)
    expect(await problemOf(rig)).toBe(message)
    expect([(await rig.feed(feedId)).error, rig.web.hits(HOME)]).toEqual([null, []])
    // The refresh, retries at once and after 1, 2, 4 and 8 minutes, and then one each quarter of an hour.
    expect(rig.web.hits(FEED).length).toBeLessThanOrEqual(16)

    allowWrites()
    await rig.pass(HOUR / 2)
    expect(await problemOf(rig)).toBeNull()
    await rig.restart()
    expect(await rig.titles({ search: 'week' })).toHaveLength(8)
    expectOnlyDiskFaults(rig)
  },
)

test.for(['addArticles', 'putPicture'] as const)(
  'once a disk too full for %s is freed, the banner goes and the work is done within a minute',
  async (job, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const picture = `${HOME}bud.svg`
    rig.web.serve({ [picture]: { body: '<svg xmlns="http://www.w3.org/2000/svg"/>' } })
    rig.web.serve({ [FEED]: rss([{ ...post(6), html: `${post(6).html}<img src="${picture}">` }, ...posts(1, 5)]) })
    const full = vi.spyOn(rig.workers.textStoreWrites, job).mockImplementation(async () => {
      rig.disk.free = 0
      throw sqliteError(SQLITE_FULL)
    })
    await rig.reader.refresh({ feedId }).catch(() => {})
    await rig.pass(HOUR + 5 * MINUTE)
    expect([await problemOf(rig), full.mock.calls.length < 4]).toEqual([t('library.diskFull'), true])

    full.mockRestore()
    rig.disk.free = 100e9
    await rig.pass(MINUTE)
    expect([await problemOf(rig), (await rig.workers.textStoreReads.picture(picture)).kind]).toEqual([null, 'stored'])
    expectOnlyDiskFaults(rig)
  },
)

test('quitting on a full disk keeps all that was acknowledged', async ({ rig }) => {
  await rig.subscribeToBlog()
  const [first] = await rig.articles()
  await rig.reader.setStarred({ ids: [first.id], starred: true })
  const allowWrites = refuseWrites('ENOSPC')
  await expect(rig.reader.createFolder({ name: 'Trees' })).rejects.toThrow(t('library.diskFull'))
  await expect(rig.engine.close()).rejects.toThrow(t('library.diskFull'))
  await rig.open()
  expect(await rig.titles({ view: 'starred' })).toEqual([first.title])
  allowWrites()
  expectOnlyDiskFaults(rig)
})

// Making a symbolic link needs special rights on Windows.
test.skipIf(process.platform === 'win32')(
  'articles can be read and searched where SQLite cannot make its files',
  async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const shared = `${textStorePath(rig.directory)}-shm`
    await rig.restart(() => symlinkSync('nowhere/at/all', shared))
    expect(await problemOf(rig)).toBe(t('library.diskReadOnly'))
    const [{ id }] = await rig.articles({ search: 'week' })
    expect((await rig.reader.getArticle({ id })).html).toContain('week 5')

    unlinkSync(shared)
    rig.web.serve({ [FEED]: rss(posts(1, 6)) })
    await rig.reader.refresh({ feedId })
    expect([await problemOf(rig), (await rig.titles({ search: 'week' })).length]).toEqual([null, 6])
    // Upkeep logs that it could not write.
    expect(rig.faults.splice(0).filter((fault) => !isDiskError(fault))).toEqual([])
  },
)
