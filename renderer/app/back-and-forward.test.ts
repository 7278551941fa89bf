import { expect } from 'vitest'
import { test } from '../testing/store-test'

const place = { quote: null, top: 0, fraction: 0.4, progress: 0.4 }

test('Back and Forward go through articles, views and a search, which is one history entry', async ({
  rig,
  launch,
}) => {
  const feedId = await rig.subscribeToBlog()
  const ui = await launch()
  const where = () => {
    const { place: view, search, articleId } = ui.useNavigation.getState()
    return [view.kind, search, articleId]
  }
  const [first, second] = ui.rows()
  ui.openArticle(first, 'article')
  ui.openArticle(second, 'article')
  ui.goTo({ kind: 'feed', id: feedId })
  for (const search of ['w', 'we', 'week']) ui.useNavigation.setState({ search })
  ui.openArticle(first, 'article')
  const visited = [1, 2, 3, 4].map(() => (ui.runCommand('back'), where()))
  expect(visited).toEqual([
    ['feed', '', null],
    ['unread', '', second.id],
    ['unread', '', first.id],
    ['unread', '', first.id],
  ])
  for (let step = 0; step < 3; step++) ui.runCommand('forward')
  expect(where()).toEqual(['feed', 'week', first.id])

  ui.runCommand('back')
  ui.goTo({ kind: 'starred' })
  ui.runCommand('forward')
  expect(where()).toEqual(['starred', '', null])
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.settle()
  ui.runCommand('back')
  expect(where()[0]).toBe('unread')
})

test('a half-read row stays in All unread through a restart, until the view is chosen again', async ({
  rig,
  launch,
}) => {
  await rig.subscribeToBlog()
  const before = await launch()
  const { savePlace, savePlaceNow } = await import('../state/articles/reading-place')
  const [halfRead, finished, open] = before.rows()
  for (const row of [halfRead, finished, open]) before.openArticle(row, 'article')
  savePlace(halfRead.id, place)
  savePlace(finished.id, { ...place, progress: null })
  savePlaceNow()
  await expect.poll(() => rig.titles({ view: 'halfRead' })).toEqual(['Grafting 5'])
  await expect.poll(() => rig.titles({ view: 'unread' })).toHaveLength(2)

  const after = await launch()
  expect(after.titles()).toEqual(['Grafting 5', 'Grafting 3', 'Grafting 2', 'Grafting 1'])
  after.goTo({ kind: 'unread' })
  await after.whenListed()
  expect(after.titles()).toEqual(['Grafting 2', 'Grafting 1'])
})

test('Remove from Half read can be undone', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const [{ id }] = await rig.articles()
  await rig.reader.setReadingPlace({ id, place })
  const ui = await launch()
  ui.runCommand('forgetPlace', { places: [], article: ui.rows()[0] })
  await expect.poll(ui.message).toBe('Removed from Half read')
  expect([ui.rows()[0].progress, await rig.titles({ view: 'halfRead' })]).toEqual([null, []])
  ui.runCommand('undo')
  await expect.poll(async () => (await rig.reader.getArticle({ id })).place).toEqual(place)
})
