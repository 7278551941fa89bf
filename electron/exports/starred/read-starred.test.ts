import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { readImportFile } from '../importing/read-file'
import { exported } from '../samples.test-data'
import { feedbinItem, freshRss, freshRssItem, inoreader, inoreaderItem, jsonBytes } from './lists.test-data'
import { writeStarredList } from './write-starred'

const read = (json: unknown) => readImportFile(jsonBytes(json))
const JUNE_4 = Date.UTC(2024, 5, 4, 10)

test('FreshRSS gives the guid, the feed, the marks and the labels', () => {
  expect(read(freshRss(freshRssItem())).posts).toMatchObject([
    {
      post: {
        guid: 'https://harbour.example/?p=1&id=1',
        title: 'Fish & chips in Vec<T>',
        date: JUNE_4,
        author: 'Ada, Bo',
        categories: ['Suppers'],
        html: '<p>Fried on the quay.</p>',
        enclosures: [{ url: 'https://harbour.example/1.mp3', type: 'audio/mpeg', bytes: 900 }],
      },
      origin: { feedUrl: 'https://harbour.example/feed.xml', title: 'Harbour & Quay' },
      starred: true,
      read: false,
      tags: ['Food'],
    },
  ])
})

test('a post that FreshRSS lists for its label is not starred, and one with neither mark is skipped', () => {
  const items = [freshRssItem({ categories: ['user/-/label/Food'] }), freshRssItem({ categories: [] })]
  const list = read({ id: 'user/ada/state/org.freshrss/feed/12', items })
  expect(list).toMatchObject({ posts: [{ starred: false, tags: ['Food'] }], remarks: [{ count: 1 }] })
  expect(read(freshRss(...items)).posts.map(({ starred }) => starred)).toEqual([false, true])
})

test('Inoreader names the feed in its stream, and its ids are not used as guids', () => {
  expect(read(inoreader(inoreaderItem())).posts).toMatchObject([
    {
      post: { guid: null, url: 'https://tides.example/neap', html: '<p>Twice a month.</p>' },
      origin: { feedUrl: 'https://tides.example/rss' },
      tagsMayBeFolders: true,
    },
  ])
})

test('Feedbin names no feed, and may give no title', () => {
  expect(read([feedbinItem()]).posts).toMatchObject([
    { post: { title: 'Fog all day.', date: JUNE_4, author: '' }, origin: { feedUrl: null }, starred: true },
  ])
})

test('entries of the wrong shape are skipped or read as far as they go', () => {
  const odd = inoreaderItem({ canonical: [{ href: 'javascript:alert(1)' }], published: {}, categories: 7, origin: [] })
  const { posts, remarks } = read({ ...inoreader(), items: [null, 'x', {}, odd] })
  expect(posts).toMatchObject([{ post: { url: null, date: 1717500000000 } }])
  expect(remarks).toMatchObject([{ count: 3 }])
})

test('every list of stars in a ZIP is read, and a file may be saved with a byte order mark', () => {
  const zip = zipSync({
    'export/starred.json': Buffer.from(`\ufeff${JSON.stringify([feedbinItem()])}`),
    'export/starred2.json': Buffer.from(`\ufeff${JSON.stringify(inoreader(inoreaderItem()))}`, 'utf16le'),
    'export/liked.json': jsonBytes(inoreader(inoreaderItem())),
  })
  expect(readImportFile(zip).posts).toHaveLength(2)
})

test.each([
  ['a JSON Feed', jsonBytes({ items: [{ id: '1', content_text: 'a' }] }), /nothing to import/],
  ['a ZIP with no stars', zipSync({ 'feeds.opml': Buffer.from('a') }), /nothing to import/],
  ['half a list', jsonBytes([feedbinItem()]).subarray(0, 40), /damaged/],
  ['half a ZIP', zipSync({ 'starred.json': jsonBytes([]) }).subarray(0, 50), /damaged/],
])('%s is refused with the reason', (_, bytes, reason) => expect(() => readImportFile(bytes)).toThrow(reason))

test('Homing reads back its own export, with pictures at their web addresses', async () => {
  const origin = { feedUrl: 'https://harbour.example/feed.xml', homepage: 'https://harbour.example/', title: 'A & B' }
  const title = '<b>Bold</b> & "plain"'
  const article = exported('<img src="/a.png?x=1&amp;y=2">', { title })
  const marks = { read: false, starred: false, labels: ['To do'], categories: ['Sea'], enclosures: [] }
  let text = ''
  await writeStarredList(async (part) => void (text += part), [{ ...article, ...marks, id: 7, guid: 'a&b', origin }])
  expect(JSON.parse(text).items[0].title).not.toContain('<')
  expect(readImportFile(Buffer.from(text)).posts).toMatchObject([
    {
      post: { guid: 'a&b', title, date: article.publishedAt, categories: ['Sea'] },
      origin,
      starred: false,
      read: false,
      tags: ['To do'],
    },
  ])
  expect(text).toContain('https://harbour.example/a.png?x=1&amp;y=2')
})
