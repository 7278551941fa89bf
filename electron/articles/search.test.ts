import { expect } from 'vitest'
import { localDay } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { post, rss } from '../testing/samples'

const postBy = (author: string, title: string, text: string, year: number, home: string) => ({
  ...post(year, { home }),
  title,
  html: `<p>${text}</p>`,
  date: new Date(year, 5, 1, 12).getTime(),
  extra: `<author>${author}</author>`,
})

async function subscribeToSamples(rig: Rig) {
  const [sea, log] = ['https://sea.example/', 'https://log.example/']
  const ofSea = [
    postBy('Ada Byron', 'Neap', 'low water and fog', 2025, sea),
    postBy('Bo', 'Spring', 'high water', 2024, sea),
  ]
  const ofLog = [
    postBy('Bo', 'Pilot', 'Ada saw foggy water', 2023, log),
    postBy('Cy', 'Rope', 'rm -rf is:blue', 2022, log),
  ]
  rig.web.serve({
    [`${sea}feed`]: rss(ofSea, { title: 'Sea', home: sea }),
    [`${log}feed`]: rss(ofLog, { title: 'Sea Log', home: log }),
  })
  await rig.subscribe(`${sea}feed`)
  await rig.subscribe(`${log}feed`)
  const [neap, spring, pilot] = (await rig.ids()) as [number, number, number]
  await rig.reader.setRead({ ids: [neap, spring, pilot], read: false })
  await rig.reader.setRead({ ids: (await rig.articles()).slice(2).map(({ id }) => id), read: true })
  await rig.reader.setStarred({ ids: [spring, pilot], starred: true })
  const { id: tagId } = await rig.reader.createTag({ name: 'To do' })
  await rig.reader.setTagged({ ids: [neap, pilot], tagId, tagged: true })
}

const TITLES_BY_SEARCH: Record<string, string> = {
  'feed:sea': 'Neap Spring',
  'feed:"sea log"': 'Pilot Rope',
  'feed:log.example water': 'Pilot',
  'feed:sea feed:log': 'Neap Spring Pilot Rope',
  '-feed:sea': 'Pilot Rope',
  'feed:nowhere': '',
  'author:ada': 'Neap',
  'author:ad author:cy': 'Neap Rope',
  'water -author:bo': 'Neap',
  '-author:bo': 'Neap Rope',
  'tag:"to do"': 'Neap Pilot',
  'water -tag:"TO DO"': 'Spring',
  'tag:unknown': '',
  'is:unread': 'Neap Spring',
  'is:read is:starred': 'Pilot',
  '-is:starred': 'Neap Rope',
  'after:2024': 'Neap Spring',
  'after:2023-06-01 before:2024-06-01': 'Pilot',
  'water -fog': 'Spring Pilot',
  '-"high water" -rope': 'Neap Pilot',
  'is:blue': 'Rope',
  '"rm -rf"': 'Rope',
  'author:") OR * NOT"': '',
  'title:pil': 'Pilot',
  'title:water': '',
  'water -title:neap': 'Spring Pilot',
  '-title:neap': 'Spring Pilot Rope',
  'title:neap title:spring': '',
  'high OR rope': 'Spring Rope',
  'high or rope': '',
  'water high OR foggy': 'Spring Pilot',
  'high OR foggy -author:bo': '',
  'low OR high title:spring OR title:rope': 'Spring',
  'is:starred OR author:cy': 'Spring Pilot Rope',
  'tag:"to do" OR "rm -rf" after:2022-06-02': 'Neap Pilot',
  '-low -water OR high': 'Spring Rope',
  'high OR': 'Spring',
}

test('each operator narrows a search', async ({ rig }) => {
  await subscribeToSamples(rig)
  const found: Record<string, string> = {}
  for (const search of Object.keys(TITLES_BY_SEARCH)) found[search] = (await rig.titles({ search })).join(' ')
  expect(found).toEqual(TITLES_BY_SEARCH)
})

test('operators narrow the view that is searched, page by page, and Mark all as read follows them', async ({ rig }) => {
  await subscribeToSamples(rig)
  const [neap] = await rig.articles()
  expect(await rig.titles({ feedId: neap!.feedId, search: 'feed:log' })).toEqual([])
  const first = await rig.reader.listArticles({ search: 'water author:bo', limit: 1 })
  const second = await rig.reader.listArticles({ search: 'water author:bo', limit: 1, cursor: first.cursor })
  expect([...first.articles, ...second.articles].map(({ title }) => title)).toEqual(['Spring', 'Pilot'])
  expect(first.articles[0]!.snippet!.filter(({ match }) => match)).toEqual([{ text: 'water', match: true }])
  expect(await rig.reader.listArrivals({ search: 'tag:"to do"', seen: 0 })).toEqual([neap!.id])
  await rig.reader.markAllRead({ search: `-fog before:${localDay(rig.clock.now())}`, seen: first.seen })
  expect(await rig.titles({ view: 'unread' })).toEqual(['Neap'])
  expect(await rig.reader.listAuthors()).toEqual(['Bo', 'Ada Byron', 'Cy'])
})

test('alternatives are paged, and marked in snippets and in the opened article', async ({ rig }) => {
  await subscribeToSamples(rig)
  const search = 'high OR fog'
  const first = await rig.reader.listArticles({ search, limit: 2 })
  const second = await rig.reader.listArticles({ search, limit: 2, cursor: first.cursor })
  const rows = [...first.articles, ...second.articles]
  expect(rows.map(({ snippet }) => snippet!.find(({ match }) => match)!.text)).toEqual(['fog', 'high', 'foggy'])
  const { hits } = await rig.reader.getArticle({ id: rows[0]!.id, search: `low ${search}` })
  expect(hits!.spans.map(({ start, end }) => 'low water and fog'.slice(start, end))).toEqual(['low', 'fog'])
})

test('matches are marked in the title, and a title: term is not marked in the text', async ({ rig }) => {
  await rig.subscribeToBlog(rss([{ ...post(1), title: 'Fog on the high water', html: '<p>High water, and fog.</p>' }]))
  const [{ id, title }] = await rig.articles()
  const { hits } = await rig.reader.getArticle({ id, search: 'title:"high wat" OR title:none fog -title:the' })
  expect(hits!.inTitle.map(({ start, end }) => title.slice(start, end))).toEqual(['Fog', 'high water'])
  expect(hits!.spans).toEqual([{ start: 16, end: 19 }])
})

test('by relevance, a word in the title comes first, and marking one page read does not shift the next', async ({
  rig,
}) => {
  const home = 'https://sea.example/'
  const filler = 'The boats came in late and went out early. '.repeat(5)
  const posts = [
    postBy('Bo', 'Once', `${filler} A buoy.`, 2025, home),
    postBy('Bo', 'Thrice', `${filler} A buoy, a buoy and a buoy.`, 2024, home),
    postBy('Bo', 'Buoy', `${filler} It is red.`, 2023, home),
    postBy('Bo', 'Twice', `${filler} A buoy, and a buoy.`, 2022, home),
    postBy('Bo', 'Never', filler, 2021, home),
  ]
  rig.web.serve({ [`${home}feed`]: rss(posts, { title: 'Sea', home }) })
  await rig.reader.markAllUnread({ feedId: await rig.subscribe(`${home}feed`) })
  const query = { search: 'buoy', order: 'relevance', unreadOnly: true, limit: 2 } as const
  const first = await rig.reader.listArticles(query)
  await rig.reader.setRead({ ids: first.articles.map(({ id }) => id), read: true })
  const second = await rig.reader.listArticles({ ...query, cursor: first.cursor })
  expect([...first.articles, ...second.articles].map(({ title }) => title)).toEqual(['Buoy', 'Thrice', 'Twice', 'Once'])
  expect(second.cursor).toBeUndefined()
  await expect(rig.reader.listArticles({ ...query, cursor: '1:2' })).rejects.toThrow(/cursor/)
})

test('a search with too many alternatives is refused, and not cut short', async ({ rig }) => {
  await subscribeToSamples(rig)
  const anyOf = (count: number) => [...Array.from({ length: count - 1 }, (_, n) => `absent${n}`), 'rope'].join(' OR ')
  const { articles } = await rig.reader.listArticles({ search: anyOf(32), limit: 9 })
  expect(articles.map(({ title }) => title)).toEqual(['Rope'])
  await expect(rig.reader.listArticles({ search: anyOf(33), limit: 9 })).rejects.toThrow('too many parts')
})

test('every word of a long search counts, and one past the limit is refused', async ({ rig }) => {
  const words = Array.from({ length: 300 }, (_, n) => `word${n}x`)
  const poem = Array.from({ length: 100 }, (_, n) => String.fromCodePoint(0x4e00 + n)).join('')
  const saying = (n: number, text: string) => ({ ...post(n), html: `<p>${text}</p>` })
  await rig.subscribeToBlog(
    rss([saying(2, `${words.join(' ')} ${poem}`), saying(1, `${words.slice(0, -1).join(' ')} ${poem.slice(0, -1)}`)]),
  )
  const [plain, phrase] = [words.join(' '), `"${words.join(' ')}"`]
  for (const search of [plain, phrase, poem])
    for (const order of ['newest', 'relevance']) expect(await rig.titles({ search, order })).toEqual(['Grafting 2'])
  expect(await rig.titles({ search: `-${phrase}` })).toEqual(['Grafting 1'])
  await expect(rig.titles({ search: `${plain} more` })).rejects.toThrow('too many words')
})
