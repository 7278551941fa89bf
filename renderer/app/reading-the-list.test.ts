import { describe, expect, vi } from 'vitest'
import { eventually, FEED, opml, post, posts, rss, test } from '../testing/store-test'

const OTHER = 'https://pears.example/'
const brief = (items) => items.map((item) => ({ ...item, html: `<p>${item.title}</p>` }))
/** Post `n`, dated between two older ones. */
const backdated = (n: number, after: number) => ({ ...post(n), date: post(after).date + 1000 })

async function publish(rig, items): Promise<void> {
  rig.web.serve({ [FEED]: rss(items) })
  await rig.reader.refresh({})
}

function subscribeToPears(rig, count = 3): Promise<number> {
  rig.web.serve({
    [`${OTHER}feed`]: rss(posts(1, count, { home: OTHER, topic: 'Pears' }), { title: 'Pears', home: OTHER }),
  })
  return rig.subscribe(`${OTHER}feed`)
}

describe('Mark all as read', () => {
  test('spares a new post far down a list that is oldest first, and says so', async ({ rig, launch }) => {
    await rig.subscribeToBlog(rss(brief(posts(1, 90))))
    await rig.reader.updateSettings({ order: 'oldest' })
    const ui = await launch()
    await publish(rig, brief(posts(1, 91)))
    await eventually(ui.arrivals).toHaveLength(1)
    expect(ui.titles()).not.toContain('Grafting 91')
    await ui.markListRead()
    expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 91'])
    expect(ui.message()).toBe('Marked 90 articles as read, but not 1 new one that you have not seen')
    await ui.markListRead()
    expect(ui.message()).toMatch(/^Nothing here is unread but 1 new article/)

    await ui.currentPages().showArrivals()
    expect(ui.useTimeline.getState().scrollRequest.id).toBe(ui.rows().at(-1).id)
    await ui.markListRead()
    expect(await rig.titles({ view: 'unread' })).toEqual([])
  })

  test('marks only the new posts that have been on screen', async ({ rig, launch }) => {
    await rig.subscribeToBlog(rss(posts(1, 20)))
    const ui = await launch()
    await publish(rig, [post(22), post(21), backdated(23, 5), ...posts(1, 20)])
    await eventually(ui.arrivals).toHaveLength(3)
    ui.display(1, 8)
    expect(ui.arrivals()).toHaveLength(2)
    await ui.markListRead()
    expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 22', 'Grafting 23'])
    ui.runCommand('undo')
    await eventually(() => rig.titles({ view: 'unread' })).toHaveLength(23)
  })
})

test('the button for new articles goes to one group of adjacent ones at a time', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss(posts(1, 20)))
  const ui = await launch()
  await publish(rig, [...posts(1, 32), backdated(33, 5)])
  await eventually(ui.arrivals).toHaveLength(13)
  await ui.currentPages().showArrivals()
  expect(ui.arrivals()).toEqual([ui.rows().find(({ title }) => title === 'Grafting 33').id])
})

test('posts that first fill an empty list are not new, and those of the next refresh are', async ({ rig, launch }) => {
  const ui = await launch()
  const slow = Promise.withResolvers()
  rig.web.serve({ [FEED]: rss(posts(1, 5)), [`${OTHER}feed`]: () => slow.promise })
  await rig.reader.importOpml(opml({ url: FEED }, { url: `${OTHER}feed` }))
  await eventually(ui.rows).toHaveLength(5)
  slow.resolve(rss(posts(1, 3, { home: OTHER, topic: 'Pears' }), { home: OTHER }))
  await eventually(ui.rows).toHaveLength(8)
  await rig.settle()
  await ui.markListRead()
  expect(ui.message()).toBe('Marked 8 articles as read')
  await publish(rig, posts(1, 6))
  await eventually(ui.arrivals).toHaveLength(1)
})

test('a search counts only the new posts that match it', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss([post(1, { topic: 'Quince' }), post(2)]))
  const ui = await launch()
  ui.useNavigation.setState({ search: 'quince' })
  await ui.whenListed()
  await publish(rig, [post(1, { topic: 'Quince' }), post(2), post(3), post(4, { topic: 'Quince' })])
  await eventually(ui.arrivals).toHaveLength(1)
  await ui.markListRead()
  expect(await rig.titles({ view: 'unread' })).toEqual(['Quince 4', 'Grafting 3', 'Grafting 2'])
})

test('a late reply for the previous view is ignored', async ({ rig, launch }) => {
  const orchard = await rig.subscribeToBlog()
  const pears = await subscribeToPears(rig)
  const ui = await launch()
  const lateReply = Promise.withResolvers()
  vi.spyOn(window.reader, 'listArticles').mockReturnValueOnce(lateReply.promise)
  ui.goTo({ kind: 'feed', id: orchard })
  ui.goTo({ kind: 'feed', id: pears })
  await ui.step(1, 'article')
  lateReply.resolve(await rig.reader.listArticles({ feedId: orchard, limit: 50 }))
  await new Promise((resolve) => setImmediate(resolve))
  expect([ui.openTitle(), ui.titles()]).toEqual(['Pears 3', ['Pears 3', 'Pears 2', 'Pears 1']])
})

test('search, Enter, Enter and S star the first match, even if they are pressed before the results load', async ({
  rig,
  launch,
}) => {
  await rig.subscribeToBlog()
  await subscribeToPears(rig)
  const ui = await launch()
  await ui.step(1, 'article')
  expect(ui.openTitle()).toBe('Grafting 5')
  ui.useNavigation.setState({ search: 'pears' })
  void ui.enterArticle()
  ui.afterSteps(() => ui.runCommand('toggleStar'))
  await eventually(() => rig.titles({ view: 'starred' })).toEqual(['Pears 3'])
})

test('End goes to the last of 300 rows, and marks it alone', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss(brief(posts(-199, 100))))
  const ui = await launch()
  await ui.step(Infinity, 'timeline')
  expect(ui.openTitle()).toBe('Grafting -199')
  await eventually(async () => (await rig.reader.getCounts()).unread).toBe(299)
})

test('one Undo reverts all the marks from a stretch of scrolling', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const ui = await launch()
  for (const { id } of ui.rows().slice(0, 3)) ui.markScrolledPast([id])
  await eventually(() => rig.titles({ view: 'unread' })).toHaveLength(2)
  ui.runCommand('undo')
  await eventually(ui.message).toBe('Undone: Marked 3 articles as read')
  expect(await rig.titles({ view: 'unread' })).toHaveLength(5)
})

test.for(['unread', 'feed'])(
  'after a restart the %s list continues from the open article',
  async (kind, { rig, launch }) => {
    const id = await rig.subscribeToBlog(rss(brief(posts(1, 90))))
    const before = await launch()
    before.goTo(kind === 'feed' ? { kind, id } : { kind })
    await before.step(70, 'article')
    await eventually(() => rig.titles({ view: 'unread' })).toHaveLength(89)

    const ui = await launch()
    expect(ui.openTitle()).toBe('Grafting 21')
    expect(ui.useTimeline.getState().scrollRequest.id).toBe(ui.useNavigation.getState().articleId)
    await ui.step(1, 'article')
    expect(ui.openTitle()).toBe('Grafting 20')
  },
)

test('after a restart an article that a search found leaves the list at its top', async ({ rig, launch }) => {
  await rig.subscribeToBlog(rss(brief([...posts(2, 90), post(1, { topic: 'Quince' })])))
  const before = await launch()
  before.useNavigation.setState({ search: 'quince' })
  await before.step(1, 'article')
  const ui = await launch()
  expect(ui.useNavigation.getState().articleId).toBe(before.rows()[0].id)
  expect([ui.rows().length, ui.useTimeline.getState().scrollRequest]).toEqual([50, null])
})

test('removing a feed and a folder that no longer exists removes neither', async ({ rig, launch }) => {
  const id = await rig.subscribeToBlog()
  const ui = await launch()
  ui.runCommand('remove', {
    places: [
      { kind: 'feed', id },
      { kind: 'folder', id: 99 },
    ],
    article: null,
  })
  await eventually(ui.message).toBe('That folder no longer exists.')
  expect(await rig.titles({ feedId: id })).toHaveLength(5)
})

test('“Nothing left unread” shows only when no article is unread', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  await subscribeToPears(rig, 1)
  const ui = await launch()
  ui.useNavigation.setState({ search: 'pears' })
  await ui.openNextUnread()
  await ui.openNextUnread()
  expect(ui.message()).toBe('No other article in this list is unread')
  ui.goTo({ kind: 'unread' })
  await ui.markListRead()
  await ui.openNextUnread()
  expect(ui.message()).toBe('Nothing left unread')
})

test('selecting several feeds lists them all, and marks no other', async ({ rig, launch }) => {
  const orchard = await rig.subscribeToBlog()
  const pears = await subscribeToPears(rig)
  rig.web.serve({ 'https://plums.example/feed': rss([post(1, { home: 'https://plums.example/', topic: 'Plums' })]) })
  await rig.subscribe('https://plums.example/feed')
  const folder = await rig.reader.createFolder({ name: 'Fruit' })
  await rig.reader.updateFeeds({ feedIds: [pears], folderId: folder.id })
  const ui = await launch()
  ui.goTo({ kind: 'feed', id: orchard })
  ui.useNavigation.setState({
    picked: [
      { kind: 'feed', id: orchard },
      { kind: 'folder', id: folder.id },
    ],
  })
  await ui.whenListed()
  expect(ui.rows()).toHaveLength(8)
  ui.runCommand('markAllRead')
  await eventually(() => rig.titles({ view: 'unread' })).toEqual(['Plums 1'])
})

test('a search saved in “This view” stays there, through a rename and its Undo', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const pears = await subscribeToPears(rig)
  const ui = await launch()
  ui.goTo({ kind: 'feed', id: pears })
  ui.useNavigation.setState({ search: 'notes', searchEverywhere: false })
  ui.runCommand('saveSearch')
  await ui.useDialogs.getState().current.save('Notes')
  await ui.whenListed()
  expect([ui.useNavigation.getState().place.kind, ui.rows().length]).toEqual(['search', 3])

  ui.runCommand('rename')
  await ui.useDialogs.getState().current.save('Jottings')
  ui.runCommand('undo')
  await eventually(ui.message).toBe('Undone: Renamed Notes to Jottings')
  expect(await rig.reader.listSavedSearches()).toMatchObject([{ name: 'Notes', scope: { feedId: pears } }])
})

test('Mark all as read marks only what a search lists, while several feeds are selected', async ({ rig, launch }) => {
  const ids = [await rig.subscribeToBlog(), await subscribeToPears(rig)]
  const ui = await launch()
  ui.useNavigation.setState({ picked: ids.map((id) => ({ kind: 'feed', id })), search: 'pears' })
  ui.runCommand('markAllRead')
  await eventually(ui.message).toBe('Marked 3 articles as read')
})

test.for(['tag', 'tag:later', 'is:starred'])(
  'in the list of %s, a row keeps its place when its tag and star are removed',
  async (search, { rig, launch }) => {
    await rig.subscribeToBlog()
    const tag = await rig.reader.createTag({ name: 'Later' })
    const ids = (await rig.articles()).map(({ id }) => id)
    await rig.reader.setTagged({ ids, tagId: tag.id, tagged: true })
    await rig.reader.setStarred({ ids, starred: true })
    const ui = await launch()
    if (search === 'tag') ui.goTo({ kind: 'tag', id: tag.id })
    else ui.useNavigation.setState({ search })
    await ui.step(3, 'article')
    ui.runCommand('toggleStar')
    await ui.removeTag([ids[2]], tag)
    // This change shows only after a reload, so waiting for it proves that the list has been reloaded.
    await rig.reader.setTagged({ ids: [ids[4]], tagId: tag.id, tagged: false })
    await eventually(() => ui.rows().find(({ id }) => id === ids[4])?.tagIds ?? []).toEqual([])
    expect(ui.rows()[2]).toMatchObject({ title: 'Grafting 3', starred: false, tagIds: [] })
    await ui.step(1, 'article')
    expect(ui.openTitle()).toBe('Grafting 2')
  },
)

test('after a search that opened nothing, the list continues from the open article', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const ui = await launch()
  await ui.step(3, 'article')
  await eventually(() => rig.titles({ view: 'unread' })).toHaveLength(4)
  ui.useNavigation.setState({ search: 'quince' })
  await ui.whenListed()
  ui.useNavigation.setState({ search: '' })
  await ui.step(1, 'article')
  expect(ui.openTitle()).toBe('Grafting 2')
})

test('a Ctrl-click that leaves one place selected lists that place', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const { id } = await rig.reader.createTag({ name: 'Later' })
  await rig.reader.setTagged({ ids: [(await rig.articles())[1].id], tagId: id, tagged: true })
  const ui = await launch()
  ui.togglePicked({ kind: 'tag', id })
  await ui.whenListed()
  expect(ui.titles()).toEqual(['Grafting 4'])
})

test('an EPUB of several selected feeds is titled with their count', async ({ rig, launch }) => {
  const places = [
    { kind: 'feed', id: await rig.subscribeToBlog() },
    { kind: 'feed', id: await subscribeToPears(rig) },
  ]
  for (const name of ['Fruit', 'Nuts'])
    places.push({ kind: 'folder', id: (await rig.reader.createFolder({ name })).id })
  const ui = await launch()
  ui.runCommand('exportEpub', { places, article: null, fromMenu: true })
  expect(ui.useDialogs.getState().current.title).toBe('2 feeds')
})

test('an EPUB of selected tags and feeds has the articles of all of them', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const [fifth, fourth] = await rig.articles()
  const pears = await subscribeToPears(rig)
  const tags: number[] = []
  for (const { id, title } of [fifth, fourth]) {
    tags.push((await rig.reader.createTag({ name: title })).id)
    await rig.reader.setTagged({ ids: [id], tagId: tags.at(-1), tagged: true })
  }
  const ui = await launch()
  ui.goTo({ kind: 'tag', id: tags[0] })
  ui.togglePicked({ kind: 'tag', id: tags[1] })
  const inBook = async () => {
    ui.runCommand('exportEpub')
    const lists = await Promise.all(ui.useDialogs.getState().current.scopes.map((scope) => rig.titles(scope)))
    ui.useDialogs.setState({ current: null })
    return lists.flat()
  }
  expect(await inBook()).toEqual([fifth.title, fourth.title])
  ui.togglePicked({ kind: 'feed', id: pears })
  expect(await inBook()).toEqual([...(await rig.titles({ feedId: pears })), fifth.title, fourth.title])
})

test('posts still lapse after Undo of marking a selection read', async ({ rig, launch }) => {
  const feedId = await rig.subscribeToBlog()
  const ui = await launch()
  ui.runCommand('toggleRead', { places: [], chosen: ui.rows() })
  await eventually(ui.message).toContain('5')
  ui.runCommand('undo')
  await eventually(ui.message).toContain('Undone')
  expect(await rig.titles({ view: 'unread' })).toHaveLength(5)
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 1 })
  expect(await rig.titles({ view: 'unread' })).toEqual([])
})
