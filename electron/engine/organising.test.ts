import { describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { anotherRig, test } from '../testing/engine-test'
import { FEED, HOME, opml } from '../testing/samples'

describe('folders', () => {
  test('refuse a cycle and a duplicate name', async ({ rig }) => {
    const outer = await rig.reader.createFolder({ name: 'Trees' })
    const inner = await rig.reader.createFolder({ name: 'Pears', parentId: outer.id })
    await expect(rig.reader.updateFolder({ id: outer.id, parentId: inner.id })).rejects.toThrow(/inside itself/)
    await expect(rig.reader.createFolder({ name: 'Trees' })).rejects.toThrow(/already/)
    expect(await rig.reader.listFolders()).toEqual([outer, inner])
  })

  test('move their feeds to the parent when deleted, and take them back on Undo', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const { id } = await rig.reader.createFolder({ name: 'Trees' })
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId: id })
    const undo = await rig.reader.deleteFolder({ id })
    expect((await rig.feed(feedId)).folderId).toBeNull()
    await rig.reader.undo(undo)
    expect((await rig.feed(feedId)).folderId).toBe(id)
  })
})

test('unsubscribing keeps starred articles for good, stops polling, and can be undone', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const [{ id }] = await rig.articles()
  await rig.reader.setStarred({ ids: [id], starred: true })
  await rig.reader.undo(await rig.reader.unsubscribe({ feedIds: [feedId] }))
  expect(await rig.titles({ feedId })).toHaveLength(5)
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.sleep(40 * DAY)
  expect([await rig.reader.listFeeds(), rig.web.hits(FEED).length]).toEqual([[], 1])
  expect(await rig.articles({ search: 'grafting' })).toMatchObject([{ id, feedTitle: 'Orchard Diary' }])
  expect((await rig.reader.getArticle({ id })).html).toContain('week 5')
})

describe('OPML', () => {
  test('carries names, homepages and nested folders to another library, and no password', async ({ rig }) => {
    rig.web.online = false
    const { bytes } = opml({
      url: 'https://reader:hunter2@orchard.example/feed.xml',
      title: '<b>A & B</b>',
      homepage: `${HOME}blog/`,
    })
    const nested = new TextDecoder()
      .decode(bytes)
      .replace(/<outline.*\/>/, '<outline text="Out"><outline text="In">$&</outline></outline>')
    await rig.reader.importOpml({ bytes: new TextEncoder().encode(nested) })
    const exported = await rig.reader.exportOpml()
    expect(exported).not.toContain('hunter2')

    const other = await anotherRig()
    other.web.online = false
    await other.reader.importOpml({ bytes: new TextEncoder().encode(exported) })
    expect(await other.reader.listFeeds()).toMatchObject([
      { title: '<b>A & B</b>', url: FEED, homepage: `${HOME}blog/`, error: null },
    ])
    expect(await other.reader.listFolders()).toEqual(await rig.reader.listFolders())
  })

  test('says which folder got a feed that is listed in two', async ({ rig }) => {
    const feed = '<outline text="Tides" xmlUrl="https://tides.example/rss"/>'
    const bytes = Buffer.from(
      `<opml><body><outline text="Sea">${feed}</outline><outline text="Daily">${feed}</outline></body></opml>`,
    )
    const repeated = [{ title: 'Tides', keptIn: ['Sea'], alsoIn: ['Daily'] }]
    expect(await rig.reader.importOpml({ bytes })).toMatchObject({ added: 1, repeated })
  })

  test('reports what was added, known and skipped, and a file of another kind adds nothing', async ({ rig }) => {
    await rig.subscribeToBlog()
    const file = opml(
      { url: 'http://www.orchard.example/feed.xml' },
      { url: 'https://new.example/rss' },
      { url: 'ftp://x.example/a', title: 'Old' },
    )
    expect(await rig.reader.importOpml(file)).toMatchObject({ added: 1, duplicates: 1, skipped: [{ title: 'Old' }] })
    await expect(rig.reader.importOpml({ bytes: new TextEncoder().encode('name,url') })).rejects.toThrow(/OPML/)
    expect(await rig.reader.listFeeds()).toHaveLength(2)
  })
})
