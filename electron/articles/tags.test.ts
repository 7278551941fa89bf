import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'

const onTitle = { field: 'title', contains: 'Grafting 3', scope: { kind: 'all' } } as const

async function tagNewest(rig: Rig, name: string) {
  const [newest] = await rig.articles()
  const { id: tagId } = await rig.reader.createTag({ name })
  await rig.reader.setTagged({ ids: [newest!.id], tagId, tagged: true })
  return { id: newest!.id, tagId }
}

test('a tag lists its articles, after a restart too, and events tell the window', async ({ rig }) => {
  await rig.subscribeToBlog()
  const { id, tagId } = await tagNewest(rig, 'To do')
  expect(rig.events).toEqual(expect.arrayContaining([{ type: 'tags' }, { type: 'content', ids: [id] }]))
  await rig.restart()
  expect(await rig.reader.listTags()).toEqual([{ id: tagId, name: 'To do', count: 1 }])
  expect(await rig.articles({ tagId })).toMatchObject([{ id, tagIds: [tagId] }])
  await rig.reader.setTagged({ ids: [id], tagId, tagged: false })
  expect(await rig.articles({ tagId })).toEqual([])
})

test('names that differ only in case, accents or outer spaces are one tag', async ({ rig }) => {
  const [cafe, tea] = [await rig.reader.createTag({ name: 'Café' }), await rig.reader.createTag({ name: 'Tea' })]
  expect(await rig.reader.createTag({ name: ' CAFE ' })).toEqual(cafe)
  await expect(rig.reader.renameTag({ id: tea.id, name: 'café' })).rejects.toThrow(/“Café” already/)
  await rig.reader.renameTag({ id: tea.id, name: 'TEA' })
  expect(await rig.reader.listTags()).toMatchObject([{ name: 'Café' }, { name: 'TEA' }])
})

test('a tagged article outlasts a Hide rule, retention and its subscription', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const { id } = await tagNewest(rig, 'Keep')
  await rig.reader.setRead({ ids: [id], read: true })
  await rig.reader.saveRule({ rule: { ...onTitle, contains: 'Grafting', action: 'hide' }, applyNow: true })
  await rig.reader.updateSettings({ keepReadDays: 30 })
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  for (let week = 0; week < 15; week++) await rig.sleep(7 * DAY)
  expect(await rig.titles()).toEqual(['Grafting 5'])
  expect(await rig.reader.getArticle({ id })).toMatchObject({
    feedTitle: 'Orchard Diary',
    html: expect.stringContaining('week 5'),
  })
})

test('a rule tags new posts, is deleted with its tag, and is restored with it by Undo', async ({ rig }) => {
  await expect(rig.reader.saveRule({ rule: { ...onTitle, action: 'tag' } })).rejects.toThrow(/Choose the tag/)
  const { id: tagId } = await rig.reader.createTag({ name: 'Third' })
  const rule = await rig.reader.saveRule({ rule: { ...onTitle, action: 'tag', tagId } })
  await rig.subscribeToBlog()
  expect(await rig.titles({ tagId })).toEqual(['Grafting 3'])

  const { undoId, rules } = await rig.reader.deleteTag({ id: tagId })
  expect([rules, await rig.reader.listTags(), await rig.reader.listRules()]).toEqual([1, [], []])
  await rig.reader.undo({ undoId })
  expect([await rig.titles({ tagId }), await rig.reader.listRules()]).toEqual([['Grafting 3'], [rule]])
})
