import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { diskError, intercept, refuseWrites, scratchFolder } from '../testing/faulty-disk'
import type { Rig } from '../testing/rig'
import { expectOnlyDiskFaults, refuseArticles, SQLITE_FULL, sqliteError } from './disk.test-data'

test('a change that was refused because its sync failed is absent after a restart', async ({ rig }) => {
  await rig.subscribeToBlog()
  const allowSyncs = intercept(['datasync'], () => Promise.reject(diskError('ENOSPC')))
  await expect(rig.reader.createFolder({ name: 'Trees' })).rejects.toThrow(/disk/)
  // On quitting, the journal has room to write the change again, but not the record that rolls it back.
  const allowWrites = intercept(['write'], (proceed, [bytes, from, , position]) =>
    from === 0 ? proceed(bytes, 0, (bytes as Buffer).indexOf('\n') + 1, position) : Promise.reject(diskError('ENOSPC')),
  )
  await expect(rig.engine.close()).rejects.toThrow(/disk/)
  allowWrites()
  allowSyncs()
  await rig.open()
  expect(await rig.reader.listFolders()).toEqual([])
  expectOnlyDiskFaults(rig)
})

test('a backup with no room for its copy does not say that changes cannot be saved', async ({ rig }) => {
  await rig.subscribeToBlog()
  const file = join(scratchFolder(), 'backup.homing')
  vi.spyOn(rig.workers.articlesInBackground, 'copyArticles').mockRejectedValueOnce(sqliteError(SQLITE_FULL))
  vi.spyOn(rig.workers.textStoreWrites, 'copyTo').mockRejectedValueOnce(sqliteError(SQLITE_FULL))
  for (const store of ['articles', 'text store']) {
    await expect(rig.engine.backUp(file), store).rejects.toThrow(/disk is full/)
    expect((await rig.reader.getStatus()).storageProblem, store).toBeNull()
  }
})

async function tagAll(rig: Rig) {
  await rig.subscribeToBlog()
  const { id } = await rig.reader.createTag({ name: 'Later' })
  await rig.reader.setTagged({ ids: (await rig.articles()).map((article) => article.id), tagId: id, tagged: true })
  await rig.settle()
  return id
}

test('a tag whose deletion the catalogue refuses keeps its articles', async ({ rig }) => {
  const id = await tagAll(rig)
  const allowWrites = refuseWrites('ENOSPC')
  await expect(rig.reader.deleteTag({ id })).rejects.toThrow(/disk is full/)
  allowWrites()
  await rig.restart()
  expect(await rig.reader.listTags()).toEqual([{ id, name: 'Later', count: 5 }])
})

test.for(['completed', 'undone'])(
  'a tag’s deletion that the articles store refused is %s later',
  async (then, { rig }) => {
    const id = await tagAll(rig)
    const allowWrites = refuseArticles(rig)
    const { undoId } = await rig.reader.deleteTag({ id })
    expect(await rig.reader.listTags()).toEqual([])
    allowWrites()
    if (then === 'undone') await rig.reader.undo({ undoId })
    await rig.pass(MINUTE)
    expect(await rig.reader.listTags()).toEqual(then === 'undone' ? [{ id, name: 'Later', count: 5 }] : [])
    expect(await rig.titles({ tagId: id })).toHaveLength(then === 'undone' ? 5 : 0)
  },
)

const rule = { field: 'title', contains: '3', scope: { kind: 'all' }, action: 'hide' } as const

test('a rule that cannot be applied is not saved', async ({ rig }) => {
  await rig.subscribeToBlog()
  const allowWrites = refuseArticles(rig)
  await expect(rig.reader.saveRule({ rule, applyNow: true })).rejects.toThrow(/disk is full/)
  allowWrites()
  await rig.restart()
  expect(await rig.reader.listRules()).toEqual([])
})

test('a rule whose edit is refused goes on hiding what it hid', async ({ rig }) => {
  await rig.subscribeToBlog()
  const saved = await rig.reader.saveRule({ rule, applyNow: true })
  const allowWrites = refuseWrites('ENOSPC')
  await expect(rig.reader.saveRule({ id: saved.id, rule: { ...rule, contains: '4' } })).rejects.toThrow(/disk is full/)
  allowWrites()
  expect([await rig.reader.listRules(), (await rig.titles()).length]).toEqual([[saved], 4])
})
