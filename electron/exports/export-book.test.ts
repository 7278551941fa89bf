import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { type Progress, unwatched } from '../runtime/progress'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { posts, rss, START } from '../testing/samples'
import { exportBook } from './export-book'

const pathIn = (rig: Rig) => join(dirname(rig.directory), 'book.epub')

const exportTo = (rig: Rig, request: object, progress: Progress = unwatched) =>
  exportBook(
    pathIn(rig),
    { title: 'Orchard', ...request },
    { ...rig.engine.handlers, ...rig.engine, redraw: async () => null },
    progress,
  )

function contentsOf(rig: Rig) {
  const ncx = strFromU8(unzipSync(readFileSync(pathIn(rig)))['book/contents.ncx']!)
  return [...ncx.matchAll(/<navLabel><text>(.*?)</g)].map(([, title]) => title)
}

test('a blog of more than one page of articles is exported whole, oldest first, and stays unread', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(rss(posts(-120, 99)))
  expect(await exportTo(rig, { scope: { feedId } })).toMatchObject({ articles: 220, missingPictures: 0 })
  expect(contentsOf(rig)).toEqual((await rig.titles()).toReversed())
  expect(await rig.feed(feedId)).toMatchObject({ unread: 220 })
})

test('a selection is exported in its own order, and an empty one is refused', async ({ rig }) => {
  await rig.subscribeToBlog()
  const [fifth, , third] = await rig.articles()
  await exportTo(rig, { ids: [fifth!.id, third!.id] })
  expect(contentsOf(rig)).toEqual(['Grafting 5', 'Grafting 3'])
  await expect(exportTo(rig, { scope: { view: 'starred' } })).rejects.toThrow(/no articles/)
})

test('a cancelled export leaves the file that was there, and nothing else', async ({ rig }) => {
  await rig.subscribeToBlog()
  writeFileSync(pathIn(rig), 'an older book')
  const control = new AbortController()
  const report = (done: number) => done === 3 && control.abort()
  await expect(exportTo(rig, {}, { signal: control.signal, report })).rejects.toThrow(/abort/)
  expect(readFileSync(pathIn(rig), 'utf8')).toBe('an older book')
  expect(readdirSync(dirname(rig.directory)).toSorted()).toEqual(['book.epub', 'library'])
})

test('exporting excerpts does not fetch their pages', async ({ rig }) => {
  const old = posts(1, 30, { at: START - 400 * DAY })
  await rig.subscribeToBlog(rss(old.map((post) => ({ ...post, html: `${post.html.slice(0, 90)}…</p>` }))))
  expect((await rig.reader.getStatus()).incomplete).toBe(30)
  rig.web.requests = []
  await exportTo(rig, {})
  await rig.settle()
  expect(rig.web.requests).toHaveLength(0)
})

test('a book of several lists has each of their articles once, oldest first', async ({ rig }) => {
  await rig.subscribeToBlog()
  const [fifth, , third, , first] = await rig.articles()
  await rig.reader.setStarred({ ids: [fifth!.id, first!.id], starred: true })
  await exportTo(rig, {
    scopes: [{ view: 'starred' }, { search: `"${third!.title}"` }, { search: `"${first!.title}"` }],
  })
  expect(contentsOf(rig)).toEqual(['Grafting 1', 'Grafting 3', 'Grafting 5'])
})
