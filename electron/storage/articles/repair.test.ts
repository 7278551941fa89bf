import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect } from 'vitest'
import { MINUTE } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { lastMove, NEW } from '../../rediscovery/scenes.test-data'
import { test } from '../../testing/engine-test'
import { copyOf, spoil } from '../../testing/faulty-disk'
import type { Rig } from '../../testing/rig'
import { FEED, HOME, post, posts, rss } from '../../testing/samples'
import { removeOpenFile } from '../../testing/windows-file-rules'
import { damagedFolder } from '../durable-files'
import { articlesCopyPath, articlesPath } from '../library-files'

const JUNK = 'not a database '.repeat(9000)
const repairsOf = async (rig: Rig) => (await rig.reader.getStatus()).repairs
const star = async (rig: Rig, place: number) =>
  rig.reader.setStarred({ ids: [(await rig.articles())[place].id], starred: true })
/** Lets upkeep make its copy of the articles store. */
const waitForCopy = (rig: Rig) => rig.pass(3 * MINUTE)
const restartWithoutArticles = (rig: Rig) => rig.restart(() => rmSync(articlesPath(rig.directory)))

const losses = {
  deleted: (path: string) => rmSync(path),
  emptied: (path: string) => writeFileSync(path, ''),
  overwritten: (path: string) => writeFileSync(path, JUNK),
}

test.for(['deleted', 'emptied', 'overwritten'] as const)(
  'when the articles file is %s, marks come back from its copy, and later posts are fetched again',
  async (loss, { rig }) => {
    await rig.subscribeToBlog()
    await star(rig, 0)
    await waitForCopy(rig)
    rig.web.serve({ [FEED]: rss(posts(1, 7)) })
    await rig.reader.refresh({})
    await rig.restart(() => losses[loss](articlesPath(rig.directory)))
    expect([(await repairsOf(rig)).length, await rig.titles({ view: 'starred' })]).toEqual([1, ['Grafting 5']])
    await rig.pass(3 * MINUTE)
    expect(await rig.titles({ search: 'week' })).toEqual(posts(1, 7).map(({ title }) => title))
    expect(await rig.reader.getCounts()).toMatchObject({ unread: 7, starred: 1 })
    await rig.restart()
    expect(await repairsOf(rig)).toEqual([])
  },
)

test('when the articles file is deleted while the app runs, the next read falls back to the copy', async ({
  rig,
  skip,
}) => {
  skip(process.platform === 'win32', 'Windows cannot delete an open file')
  await rig.subscribeToBlog()
  await star(rig, 0)
  await waitForCopy(rig)
  for (const suffix of ['', '-wal', '-shm']) removeOpenFile(articlesPath(rig.directory) + suffix)
  expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 5'])
  expect(await repairsOf(rig)).toEqual([t('library.missingArticles')])
})

test('damage found by the first read after a launch is repaired, though the reading worker has the file open', async ({
  rig,
}) => {
  await rig.subscribeToBlog()
  await star(rig, 0)
  await waitForCopy(rig)
  const path = articlesPath(rig.directory)
  // The schema stays readable, so the reader's connection opens.
  await rig.restart(() => {
    using db = new DatabaseSync(path)
    const pages = db.prepare("SELECT rootpage FROM sqlite_schema WHERE tbl_name IN ('feeds', 'counters')").all()
    const bytes = readFileSync(path)
    for (const { rootpage } of pages) if (rootpage) bytes.fill(0xff, (rootpage - 1) * 4096, rootpage * 4096)
    writeFileSync(path, bytes)
  })
  expect([(await repairsOf(rig)).length, await rig.titles({ view: 'starred' })]).toEqual([1, ['Grafting 5']])
})

test('one damaged page is filled in from the copy, and marks made since the copy stay', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 90)))
  await waitForCopy(rig)
  await star(rig, 60)
  const before = await rig.articles()
  const path = articlesPath(rig.directory)
  await rig.restart(() => {
    const bytes = readFileSync(path)
    const page = Math.floor(bytes.lastIndexOf('Grafting 30') / 4096) * 4096
    writeFileSync(path, bytes.fill(0xff, page, page + 4096))
  })
  expect(await rig.articles()).toEqual(before)
  expect(await repairsOf(rig)).toEqual([t('library.damagedArticles', { path: `${path}.damaged-1` })])
})

test('when the articles file and its copy are both lost, the texts are set aside and the feeds are fetched again', async ({
  rig,
}) => {
  await rig.subscribeToBlog()
  await waitForCopy(rig)
  await rig.restart(() => [articlesPath, articlesCopyPath].forEach((pathIn) => rmSync(pathIn(rig.directory))))
  await rig.pass(3 * MINUTE)
  expect(await repairsOf(rig)).toEqual([t('library.articlesLost', { path: damagedFolder(rig.directory) })])
  expect(await rig.titles({ search: 'week' })).toHaveLength(5)
})

test('a merge made since the copy is reapplied, and so is its undo', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: rss(posts(2, 6)) })
  const otherId = await rig.subscribe(NEW)
  await waitForCopy(rig)
  rig.web.serve({ [NEW]: rss(posts(2, 5)) })
  await rig.reader.updateFeed({ feedId, url: NEW })
  await restartWithoutArticles(rig)
  expect(await rig.titles({ feedId })).toEqual(posts(1, 6).map(({ title }) => title))

  await waitForCopy(rig)
  await rig.reader.undoMove(await lastMove(rig))
  await restartWithoutArticles(rig)
  const counts = [(await rig.titles({ feedId })).length, (await rig.titles({ feedId: otherId })).length]
  expect(counts).toEqual([5, 5])
})

test('an episode saved since the copy is set aside, and not deleted', async ({ rig }) => {
  const url = `${HOME}episode.mp3`
  rig.web.serve({ [url]: { body: 'sound' } })
  await rig.subscribeToBlog(rss([{ ...post(1), extra: `<enclosure url="${url}" type="audio/mpeg"/>` }]))
  await waitForCopy(rig)
  await rig.reader.saveEnclosure({ articleId: (await rig.articles())[0].id, url })
  await restartWithoutArticles(rig)
  await rig.pass(3 * MINUTE)
  const folder = damagedFolder(rig.directory)
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['sound'])
})

/** Stars a post, does `meanwhile`, crashes, and opens again with the first frame of the articles' log damaged. */
async function crashWithDamagedLog(rig: Rig, meanwhile?: () => Promise<unknown>) {
  await rig.subscribeToBlog()
  await rig.restart()
  await star(rig, 0)
  await meanwhile?.()
  const crashed = copyOf(rig.directory)
  spoil(`${articlesPath(crashed)}-wal`, () => 99)
  await rig.restart(() => {
    rmSync(rig.directory, { recursive: true })
    cpSync(crashed, rig.directory, { recursive: true })
  })
}

test('a damaged write-ahead log is reported once, and kept', async ({ rig }) => {
  await crashWithDamagedLog(rig)
  const folder = damagedFolder(rig.directory)
  const path = join(folder, readdirSync(folder)[0])
  expect(await repairsOf(rig)).toEqual([t('library.damagedArticles', { path })])
  expect(await rig.titles()).toHaveLength(5)
  await rig.restart()
  expect(await repairsOf(rig)).toEqual([])
})

test('a damaged log loses no star that the copy has', async ({ rig }) => {
  await crashWithDamagedLog(rig, () => waitForCopy(rig))
  expect([(await repairsOf(rig)).length, await rig.titles({ view: 'starred' })]).toEqual([1, ['Grafting 5']])
})

test('closing the reading worker does not checkpoint the write-ahead log', async ({ rig }) => {
  await rig.subscribeToBlog()
  await waitForCopy(rig)
  const logBytes = () => statSync(`${articlesPath(rig.directory)}-wal`).size
  const before = logBytes()
  await rig.workers.articlesReader.close()
  expect([before > 0, logBytes()]).toEqual([true, before])
})

test('an episode saved before the copy is still saved after a repair', async ({ rig }) => {
  const url = `${HOME}1.mp3`
  rig.web.serve({ [url]: { body: 'sound' } })
  await rig.subscribeToBlog(rss([{ ...post(1), extra: `<enclosure url="${url}" type="audio/mpeg"/>` }]))
  const [{ id }] = await rig.articles()
  await rig.reader.saveEnclosure({ articleId: id, url })
  await waitForCopy(rig)
  await restartWithoutArticles(rig)
  expect((await rig.reader.getArticle({ id })).enclosures).toMatchObject([{ saved: 'yes' }])
})
