import { expect, test } from 'vitest'
import { LONGEST } from '../../text/clip'
import { joinPath, splitPath } from '../backend/names'
import { folderOf } from './names'
import { possibleBases } from './protocol'
import { googleReaderJobs } from './replies'

const {
  readGoogleIds: readItemIds,
  readGoogleItems: readItems,
  readGoogleSubscriptions: readSubscriptions,
} = googleReaderJobs
const bytes = (value: unknown) => Buffer.from(JSON.stringify(value))
const item = { id: 'tag:google.com,2005:reader/item/2f2', origin: { streamId: 'feed/1' }, categories: [] }

test('a decimal id in a list and a hexadecimal id in an item are read alike, to all 64 bits', () => {
  const itemRefs = ['754', '9007199254740993', '-1'].map((id) => ({ id }))
  expect(readItemIds(bytes({ itemRefs }))?.ids).toEqual(['00000000000002f2', '0020000000000001', 'ffffffffffffffff'])
  expect(readItems(bytes({ items: [item] }), 'other')?.[0]?.id).toBe('00000000000002f2')
})

test('The Old Reader’s ids of 24 digits are kept as they are', () => {
  const ids = ['00157a17b192950b65be3791', '001570170192950065003791']
  const items = ids.map((id) => ({ ...item, id: `tag:google.com,2005:reader/item/${id}` }))
  expect(readItemIds(bytes({ itemRefs: ids.map((id) => ({ id })) }))?.ids).toEqual(ids)
  expect(readItems(bytes({ items }), 'other')?.map(({ id }) => id)).toEqual(ids)
})

test('a reply of the wrong shape is not read as an empty list', () => {
  for (const reply of [[], {}, null, { error: 'later' }].map(bytes)) {
    expect([readItemIds(reply), readItems(reply, 'other'), readSubscriptions(reply, 'other')]).toEqual([
      null,
      null,
      null,
    ])
  }
})

test('an invalid item is left out, and a label is not read as a mark', () => {
  const categories = ['user/-/label/state/com.google/read', 'read', 'user/1/state/com.google/starred']
  const items = [7, { ...item, categories, published: 1e300, title: null, canonical: [{ href: 'javascript:1' }] }]
  expect(readItems(bytes({ items }), 'miniflux')).toMatchObject([
    { read: false, starred: true, post: { date: null, url: null, title: '', categories: ['read'] } },
  ])
})

test('FreshRSS’s full-width punctuation is turned back into ASCII, except in East Asian titles', () => {
  const subscriptions = ['Salt ＆ Pepper， Ltd', '你好，世界'].map((title) => ({ id: 'feed/1', title }))
  const titles = readSubscriptions(bytes({ subscriptions }), 'freshrss')?.map(({ title }) => title)
  expect(titles).toEqual(['Salt & Pepper, Ltd', '你好，世界'])
})

test('a folder name may contain a slash, and FreshRSS’s default category is the top level in any language', () => {
  expect(splitPath(joinPath(['Music', 'AC/DC']))).toEqual(['Music', 'AC/DC'])
  expect(
    ['TV / Film', 'Sans catégorie', 'Luokittelematon', 'Tidak ada kategori', 'All'].map((label) =>
      folderOf(label, 'freshrss'),
    ),
  ).toEqual(['TV/Film', '', '', '', 'All'])
})

test.for([
  ['https://example.net/rss/p/i/?a=normal', 'https://example.net/rss/p/api/greader.php'],
  ['https://example.net/FreshRSS/', 'https://example.net/FreshRSS/p/api/greader.php'],
  ['https://example.net/rss/api/greader.php/reader/api/0/token', 'https://example.net/rss/api/greader.php'],
  ['https://example.net/miniflux/feed/3/entry/9', 'https://example.net/miniflux'],
] as const)('the API of %s is looked for at %s', ([url, base]) => {
  expect(possibleBases(url)).toContain(base)
})

test('an item’s fields have the same size limits as a feed’s', () => {
  const long = 'word '.repeat(100_000)
  const categories = Array.from({ length: 1000 }, (_, index) => `topic ${index}`)
  const [read] = readItems(bytes({ items: [{ ...item, title: long, author: long, categories }] }), 'other') ?? []
  expect(read?.post.title.length).toBeLessThanOrEqual(LONGEST.title)
  expect(read?.post.author.length).toBeLessThanOrEqual(LONGEST.name)
  expect(read?.post.categories).toHaveLength(50)
})
