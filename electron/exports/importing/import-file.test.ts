import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { zipSync } from 'fflate'
import { expect } from 'vitest'
import { limits } from '../../../shared/limits'
import { DAY } from '../../../shared/time'
import { unwatched } from '../../runtime/progress'
import { anotherRig, test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { FEED, opml, post, rss } from '../../testing/samples'

const [FOG, TIDE] = ['https://quay.example/2024/fog', 'https://quay.example/2024/tide']
const importFile = (rig: Rig, text: string | Uint8Array) => rig.engine.importFile(Buffer.from(text), unwatched)

const TABLE = `url,title,tags,status,date,favorite,excerpt,highlights
${FOG},Fog,"Sea,<b>",unread,2024-06-04,true,A grey day.,"Highlight:lay on the water\nNote:""Really"" <so>"
${TIDE},Tide,sea,archive,2024-06-03,,,
${FOG}?utm_source=mail,Fog again,Weather,archive,2024-06-05,,,
ftp://quay.example/,Files,,,,,,`

async function contents(rig: Rig) {
  const names = new Map((await rig.reader.listTags()).map(({ id, name }) => [id, name]))
  return Promise.all(
    (await rig.articles()).map(async ({ id }) => {
      const { url, title, author, publishedAt, read, starred, later, saved, html, tagIds } =
        await rig.reader.getArticle({ id })
      const highlights = (await rig.reader.listHighlights({ articleId: id })).map(({ exact, note }) => [exact, note])
      const tags = tagIds.map((tag) => names.get(tag)!).toSorted()
      return { url, title, author, publishedAt, read, starred, later, saved, html, tags, highlights }
    }),
  )
}

async function importedElsewhere(path: string) {
  const other = await anotherRig()
  await importFile(other, readFileSync(path))
  return contents(other)
}

test('links are imported with their marks, the report says what was skipped, and a second import adds nothing', async ({
  rig,
}) => {
  expect(await importFile(rig, TABLE)).toMatchObject({
    articles: 2,
    added: 2,
    later: 1,
    highlights: 1,
    skipped: 2,
    remarks: [{ entries: ['Files · ftp://quay.example/'] }, { reason: expect.stringContaining('more than once') }],
  })
  const [fog] = await rig.articles({ view: 'later' })
  await rig.reader.setLater({ ids: [fog!.id], later: false })
  const before = await contents(rig)
  expect(before).toMatchObject([
    { title: 'Fog', tags: ['<b>', 'Sea', 'Weather'], starred: true, read: false, publishedAt: Date.UTC(2024, 5, 4) },
    { title: 'Tide', tags: ['Sea'], read: true },
  ])
  expect(await importFile(rig, TABLE)).toMatchObject({ articles: 2, added: 0, later: 0, highlights: 0, toFetch: 0 })
  expect(await contents(rig)).toEqual(before)
})

test('an imported summary is shown until the page is fetched, even after a restart, and then the highlight attaches', async ({
  rig,
}) => {
  await rig.reader.updateSettings({ downloadsPaused: true })
  await importFile(rig, TABLE)
  expect(await rig.articles({ view: 'later' })).toMatchObject([{ excerpt: 'A grey day.' }])
  await rig.restart()
  const text = `<p>The fog lay on the water. ${'Nothing moved in the harbour, and the boats stayed in. '.repeat(30)}</p>`
  rig.web.serve({
    [FOG]: {
      headers: { 'content-type': 'text/html' },
      body: `<html><title>Fog</title><article><h1>Fog</h1>${text}</article></html>`,
    },
  })
  await rig.reader.updateSettings({ downloadsPaused: false })
  await rig.sleep(DAY)
  expect(await rig.reader.listHighlights({})).toMatchObject([{ attached: true }])
})

test('a summary stays if the page has no text', async ({ rig }) => {
  rig.web.serve({
    [FOG]: {
      headers: { 'content-type': 'text/html' },
      body: '<html><title>Fog</title><body><div id="app"></div></body></html>',
    },
  })
  await importFile(rig, TABLE)
  await rig.sleep(DAY)
  expect(await contents(rig)).toMatchObject([{ html: '<p>A grey day.</p>' }, {}])
})

test('a ZIP brings its subscriptions too, unless only articles are wanted', async ({ rig }) => {
  const file = zipSync({ 'feeds.opml': opml({ url: FEED }).bytes, 'links.csv': Buffer.from(TABLE) })
  expect(await rig.engine.importFile(file, unwatched, 'articles')).toMatchObject({ articles: 2, subscriptions: null })
  expect(await importFile(rig, file)).toMatchObject({ added: 0, subscriptions: { added: 1 } })
})

test('Homing’s JSON brings everything into another library, and adds nothing to the one that it came from', async ({
  rig,
}) => {
  await rig.subscribeToBlog(rss([post(3), post(2), post(1)]))
  const [third, second] = await rig.articles()
  await rig.reader.setLater({ ids: [third!.id], later: true })
  await rig.reader.addHighlight({ articleId: second!.id, exact: 'the', prefix: '', suffix: '', note: 'Mine' })
  await importFile(rig, TABLE)
  const path = join(dirname(rig.directory), 'articles.json')
  expect(await rig.engine.exportKept(path, 'json', unwatched)).toEqual({
    path,
    articles: 4,
    files: 1,
    withoutAddress: 0,
  })
  expect(await importedElsewhere(path)).toEqual((await contents(rig)).filter(({ title }) => title !== post(1).title))
  expect(await importFile(rig, readFileSync(path))).toMatchObject({ articles: 4, added: 0, highlights: 0 })
})

test('Homing’s JSON restores Later, in its order, in a library that already has the posts', async ({ rig }) => {
  const feed = rss([post(3), post(2), post(1)])
  await rig.subscribeToBlog(feed)
  const [third, , first] = await rig.articles()
  for (const { id } of [third!, first!]) await rig.reader.setLater({ ids: [id], later: true })
  await rig.pass(1000)
  const path = join(dirname(rig.directory), 'articles.json')
  await rig.engine.exportKept(path, 'json', unwatched)

  const other = await anotherRig()
  await other.subscribeToBlog(feed)
  await other.pass(1000)
  expect(await importFile(other, readFileSync(path))).toMatchObject({ added: 0, later: 2 })
  const later = await other.articles({ view: 'later' })
  expect(later.map(({ title }) => title)).toEqual([first!.title, third!.title])
  await other.reader.setLater({ ids: [later[0]!.id], later: false })
  expect(await importFile(other, readFileSync(path))).toMatchObject({ later: 0 })
})

test('Homing’s JSON brings a fetched page’s text with no request, and its files are fetched again', async ({ rig }) => {
  const paper = { [TIDE]: { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.7' } }
  const body = `<title>Fog</title><article><h1>Fog</h1><p>${'The fog lay on the water all day. '.repeat(30)}</p></article>`
  rig.web.serve({ ...paper, [FOG]: { headers: { 'content-type': 'text/html' }, body } })
  for (const url of [FOG, TIDE]) await rig.reader.savePage({ url })
  await rig.settle()
  const path = join(dirname(rig.directory), 'articles.json')
  await rig.engine.exportKept(path, 'json', unwatched)

  const other = await anotherRig()
  other.web.serve(paper)
  await importFile(other, readFileSync(path))
  await other.settle()
  expect([await contents(other), other.web.hits(FOG)]).toEqual([await contents(rig), []])
  const [file] = await other.articles()
  expect(await other.reader.getArticle({ id: file!.id })).toMatchObject({ enclosures: [{ saved: 'yes' }] })
})

test('Homing’s JSON brings the places where reading and playback stopped', async ({ rig }) => {
  const url = 'https://orchard.example/1.mp3'
  await rig.subscribeToBlog(rss([{ ...post(1), extra: `<enclosure url="${url}" type="audio/mpeg" length="9"/>` }]))
  const [{ id }] = await rig.articles()
  const place = { quote: null, top: 0, fraction: 0.4, progress: 0.4 }
  await rig.reader.setStarred({ ids: [id], starred: true })
  await rig.reader.setReadingPlace({ id, place })
  await rig.reader.setPlaybackPosition({ articleId: id, url, seconds: 754 })
  const path = join(dirname(rig.directory), 'articles.json')
  await rig.engine.exportKept(path, 'json', unwatched)

  const other = await anotherRig()
  await importFile(other, readFileSync(path))
  const [copy] = await other.articles()
  expect(await other.reader.getArticle({ id: copy!.id })).toMatchObject({ place, enclosures: [{ position: 754 }] })
})

test('a link that is listed twice keeps both its notes, and a second import adds neither', async ({ rig }) => {
  const table = `url,title,note\n${FOG},Fog,Grey.\n${FOG},Fog,Read again.`
  for (const highlights of [2, 0]) expect(await importFile(rig, table)).toMatchObject({ highlights })
  expect((await contents(rig))[0]!.highlights.map(([, note]) => note).toSorted()).toEqual(['Grey.', 'Read again.'])
})

test('a bookmarks export counts the articles that it leaves out for having no address', async ({ rig }) => {
  await importFile(rig, TABLE)
  await importFile(rig, JSON.stringify({ items: [{ title: 'A note', origin: {} }] }))
  const path = join(dirname(rig.directory), 'bookmarks.html')
  expect(await rig.engine.exportKept(path, 'bookmarks', unwatched)).toMatchObject({ articles: 2, withoutAddress: 1 })
})

test('a bookmarks export has everything except the texts', async ({ rig }) => {
  await importFile(rig, TABLE)
  const path = join(dirname(rig.directory), 'bookmarks.html')
  await rig.engine.exportKept(path, 'bookmarks', unwatched)
  expect(await importedElsewhere(path)).toEqual((await contents(rig)).map((each) => ({ ...each, html: '' })))
})

test('an export too large for one import is split over several files', async ({ rig }) => {
  await importFile(rig, TABLE)
  const folder = dirname(rig.directory)
  using _ = withImportLimit(1)
  const { files } = await rig.engine.exportKept(join(folder, 'all.json'), 'json', unwatched)
  const parts = readdirSync(folder).filter((name) => name.startsWith('all'))
  expect([files, parts]).toEqual([2, ['all 2.json', 'all.json']])
  expect(await importedElsewhere(join(folder, parts[0]!))).toMatchObject([{ title: 'Tide' }])
})

function withImportLimit(importEntries: number) {
  const before = limits.importEntries
  limits.importEntries = importEntries
  return { [Symbol.dispose]: () => void (limits.importEntries = before) }
}
