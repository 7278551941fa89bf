import { expect } from 'vitest'
import { lastMove, NEW, refreshed, successor } from '../rediscovery/scenes.test-data'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, redirect } from '../testing/samples'

async function found(rig: Rig) {
  const saved = await rig.reader.listSavedSearches()
  return Promise.all(saved.map(async ({ search, scope }) => (await rig.titles({ ...scope, search })).length))
}

test('a search saved in a folder searches its feeds after the folder is deleted, and the folder again after Undo', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  const folder = await rig.reader.createFolder({ name: 'Garden' })
  await rig.reader.updateFeeds({ feedIds: [feedId], folderId: folder.id })
  await rig.reader.saveSearch({ name: 'Grafts', search: 'grafting', scope: { folderId: folder.id } })
  const { undoId } = await rig.reader.deleteFolder(folder)
  expect(await found(rig)).toEqual([5])
  await rig.reader.undo({ undoId })
  expect((await rig.reader.listSavedSearches())[0]!.scope).toEqual({ folderId: folder.id })
})

test('a search saved in a feed follows the feed through a merge and its Undo', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: successor })
  const otherId = await rig.subscribe(NEW)
  await rig.reader.saveSearch({ name: 'One', search: 'grafting', scope: { feedId: otherId } })
  await rig.reader.saveSearch({ name: 'Several', search: 'grafting', scope: { feedIds: [otherId] } })
  await refreshed(rig, feedId, { [FEED]: redirect(301, NEW) })
  expect(await found(rig)).toEqual([6, 6])
  await rig.reader.undoMove(await lastMove(rig))
  expect(await rig.reader.listSavedSearches()).toMatchObject([
    { scope: { feedId: otherId } },
    { scope: { feedIds: [otherId] } },
  ])
})

test('a saved search follows the renaming of the feed and the tag that it names', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.reader.updateFeed({ feedId, title: 'Orchard' })
  const tag = await rig.reader.createTag({ name: 'Later' })
  const { articles } = await rig.reader.listArticles({ limit: 2 })
  await rig.reader.setTagged({ ids: articles.map(({ id }) => id), tagId: tag.id, tagged: true })
  await rig.reader.saveSearch({ name: 'Rest', search: 'feed:orch -tag:later grafting' })

  for (const rename of [
    () => rig.reader.updateFeed({ feedId, title: 'Apple trees' }),
    () => rig.reader.renameTag({ id: tag.id, name: 'Soon' }),
  ]) {
    rig.events.length = 0
    await rename()
    expect(rig.events).toContainEqual({ type: 'savedSearches' })
  }
  await rig.restart()
  expect(await rig.reader.listSavedSearches()).toMatchObject([{ search: 'feed:"Apple trees" -tag:Soon grafting' }])
  expect(await found(rig)).toEqual([3])
})

test('any search that can be run can be saved, and no other', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.reader.saveSearch({ name: 'Long', search: 'grafting '.repeat(300) })
  await expect(rig.reader.saveSearch({ name: 'Longer', search: 'grafting '.repeat(301) })).rejects.toThrow('too many')
  expect(await found(rig)).toEqual([5])
})
