import { expect } from 'vitest'
import { eventually, FEED, posts, rss, test } from '../testing/store-test'

test('in search results a key acts on the first result, and not on the article that was open', async ({
  rig,
  launch,
}) => {
  await rig.subscribeToBlog(rss([...posts(1, 2), ...posts(3, 3, { topic: 'Pears' })]))
  const ui = await launch()
  const { keyTarget } = await import('../state/commands/target')
  await ui.step(3, 'article')
  ui.useNavigation.setState({ search: 'title:pears' })
  // As if the list had the focus.
  document.activeElement = { matches: () => true }
  expect(keyTarget().article).toBeNull()
  await ui.whenListed()
  ui.runCommand('toggleStar', keyTarget())
  await eventually(() => rig.titles({ view: 'starred' })).toEqual(['Pears 3'])
})

test.for(['search', 'restart'])('Mark all as read spares unseen arrivals after a %s', async (what, { rig, launch }) => {
  await rig.subscribeToBlog(rss(posts(1, 5)))
  let ui = await launch()
  rig.web.serve({ [FEED]: rss(posts(1, 7)) })
  await rig.reader.refresh({})
  await eventually(ui.arrivals).toHaveLength(2)
  await eventually(ui.rows).toHaveLength(7)
  ui.display(1, 7)
  if (what === 'restart') ui = await launch()
  for (const search of what === 'search' ? ['grafting', ''] : []) {
    ui.useNavigation.setState({ search })
    await ui.whenListed()
  }
  await ui.markListRead()
  expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 7'])
})

test('two selected tags list the articles of both', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss(posts(1, 3)))
  const articles = await rig.articles()
  const ui = await launch()
  const places = []
  for (const [index, name] of ['One', 'Two'].entries()) {
    const { id } = await rig.reader.createTag({ name })
    await rig.reader.setTagged({ ids: [articles[index].id], tagId: id, tagged: true })
    places.push({ kind: 'tag', id })
  }
  ui.goTo(places[0])
  ui.togglePicked(places[1])
  await ui.whenListed()
  expect(ui.titles()).toEqual(['Grafting 3', 'Grafting 2'])
})

test('a tag selected with a feed lists, and marks read, the articles of both', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss(posts(1, 2)))
  const [tagged] = await rig.articles()
  const { id } = await rig.reader.createTag({ name: 'One' })
  await rig.reader.setTagged({ ids: [tagged.id], tagId: id, tagged: true })
  rig.web.serve({ [`${FEED}?pears`]: rss(posts(3, 3, { topic: 'Pears' }), { title: 'Pears' }) })
  const feedId = await rig.subscribe(`${FEED}?pears`)
  const ui = await launch()
  ui.goTo({ kind: 'tag', id })
  ui.togglePicked({ kind: 'feed', id: feedId })
  await ui.whenListed()
  expect(ui.titles()).toEqual(['Pears 3', 'Grafting 2'])
  await ui.markListRead()
  expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 1'])
})
