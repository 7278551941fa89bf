import { expect, vi } from 'vitest'
import { MINUTE } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { NEW } from '../../rediscovery/scenes.test-data'
import { test } from '../../testing/engine-test'
import { refuseWrites } from '../../testing/faulty-disk'
import type { Rig } from '../../testing/rig'
import { opml, posts, rss } from '../../testing/samples'
import { SQLITE_FULL, sqliteError } from '../disk.test-data'

const rule = { field: 'title', contains: '3', scope: { kind: 'all' }, action: 'hide' } as const

const CALLS: Record<string, (reader: Rig['reader']) => Promise<unknown>> = {
  createFolder: (reader) => reader.createFolder({ name: 'Shrubs' }),
  deleteFolder: (reader) => reader.deleteFolder({ id: 1 }),
  unsubscribe: (reader) => reader.unsubscribe({ feedIds: [1] }),
  'a new address': (reader) => reader.updateFeed({ feedId: 1, url: NEW }),
  importOpml: (reader) => reader.importOpml(opml({ url: NEW })),
  deleteRule: (reader) => reader.deleteRule({ id: 1 }),
  updateSettings: (reader) => reader.updateSettings({ keepReadDays: 7 }),
  'two names at once': async (reader) => {
    const calls = ['One', 'Two'].map((title) => reader.updateFeed({ feedId: 1, title }))
    // Rejects only if both calls do.
    await Promise.allSettled(calls)
    return Promise.any(calls).catch(() => calls[0])
  },
}

const stateOf = async ({ reader, titles }: Rig) => ({
  feeds: (await reader.listFeeds()).map(({ url, title, folderId }) => ({ url, title, folderId })),
  lists: [await reader.listFolders(), await reader.listRules(), await reader.listMoves(), await titles()],
  settings: await reader.getSettings(),
})

test.for(Object.keys(CALLS))(
  '%s takes no effect, then or later, when a full disk refuses it',
  async (name, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rig.reader.moveItems({ feedIds: [feedId], folderIds: [], folderId: null, newPath: ['Trees'] })
    await rig.reader.saveRule({ rule, applyNow: true })
    rig.web.serve({ [NEW]: rss(posts(1, 6)) })
    const before = await stateOf(rig)
    rig.events.length = 0
    const allowWrites = refuseWrites('ENOSPC')
    await expect(CALLS[name](rig.reader)).rejects.toThrow(t('library.diskFull'))
    await rig.settle()
    expect(await stateOf(rig)).toEqual(before)
    expect(rig.events.filter(({ type }) => type === 'settings')).toEqual([])

    allowWrites()
    await rig.pass(MINUTE)
    expect((await rig.reader.getStatus()).storageProblem).toBeNull()
    await rig.restart()
    expect(await stateOf(rig)).toEqual(before)
  },
)

test('a subscription is not made when the disk fills before its posts are in', async ({ rig }) => {
  rig.web.serve({ [NEW]: rss(posts(1, 6)) })
  let allowWrites = () => {}
  vi.spyOn(rig.workers.textStoreWrites, 'addArticles').mockImplementationOnce(() => {
    allowWrites = refuseWrites('ENOSPC')
    return Promise.reject(sqliteError(SQLITE_FULL))
  })
  expect(await rig.reader.subscribe({ url: NEW })).toMatchObject({ message: t('library.diskFull') })
  allowWrites()
  await rig.restart()
  expect(await rig.reader.listFeeds()).toEqual([])
})
