import { describe, expect, vi } from 'vitest'
import { MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { countDown, FEED, HOME, png, post, rss, status } from '../testing/samples'

const MEGABYTE = 1_000_000
const ALL_POSTS = countDown(9, 1).toReversed()
const urlOf = (n: number) => `https://cdn.example/${n}.png`
const illustrated = (n: number) => ({ ...post(n), html: `${post(n).html}<img src="${urlOf(n)}">` })
const feedOf = (first: number, last: number, head = '') => rss(countDown(last, first).map(illustrated), { head })

/** Posts `first` to `last`, each with a picture of 1 MB. */
function subscribe(rig: Rig, first: number, last: number, head = '') {
  rig.web.serve({ 'cdn.example': ({ url }) => png(MEGABYTE, url) })
  return rig.subscribeToBlog(feedOf(first, last, head))
}

async function stored(rig: Rig) {
  const kinds = await Promise.all(ALL_POSTS.map((n) => rig.workers.textStoreReads.picture(urlOf(n))))
  return ALL_POSTS.filter((n) => kinds[n - 1].kind === 'stored')
}

const idOf = async (rig: Rig, n: number) => (await rig.articles()).find(({ title }) => title === post(n).title)!.id

async function readInTurn(rig: Rig, ...ns: number[]) {
  for (const n of ns) {
    await rig.reader.setRead({ ids: [await idOf(rig, n)], read: true })
    await rig.pass(MINUTE)
  }
}

async function capAt(rig: Rig, pictureCapMegabytes: number) {
  await rig.reader.updateSettings({ pictureCapMegabytes })
  await rig.passDays(10)
}

const OLDER = `${HOME}older.xml`
const WITH_OLDER = `<atom:link rel="next" href="${OLDER}"/>`

async function fetchOlder(rig: Rig, feedId: number, first: number, last: number) {
  rig.web.serve({ [OLDER]: feedOf(first, last) })
  await rig.reader.fetchArchive({ feedId })
  await rig.pass(2 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done' })
}

describe('with no cap on pictures', () => {
  test('none is removed, and the reader is told once that they have passed 1 GB', async ({ rig }) => {
    const reportTwoGigabytes = () =>
      vi.spyOn(rig.workers.textStoreReads, 'spaceUsed').mockResolvedValue({ articles: 0, pictures: 2e9 })
    const isTold = async () => (await rig.reader.getStatus()).manyPictures
    await subscribe(rig, 1, 3)
    await readInTurn(rig, 1, 2, 3)
    expect(await isTold()).toBe(false)
    reportTwoGigabytes()
    await rig.passDays(10)
    expect([await isTold(), await stored(rig)]).toEqual([true, [1, 2, 3]])
    await rig.reader.dismissPictureNotice()
    await rig.restart()
    reportTwoGigabytes()
    await rig.passDays(1)
    expect(await isTold()).toBe(false)
  })
})

describe('with a cap on pictures', () => {
  test('pictures are removed after a week, those read longest ago first, as many as the preview said', async ({
    rig,
  }) => {
    await subscribe(rig, 1, 6)
    await readInTurn(rig, 4, 1, 6, 2)
    expect((await rig.reader.previewRemoval({ pictureCapMegabytes: 4.5 })).pictureBytes).toBe(1.95 * MEGABYTE)
    await rig.reader.updateSettings({ pictureCapMegabytes: 4.5 })
    await rig.passDays(7)
    expect(await stored(rig)).toHaveLength(6)
    await rig.passDays(3)
    expect(await stored(rig)).toEqual([2, 3, 5, 6])
  })

  test('none is removed if the cap is lifted within the week', async ({ rig }) => {
    await subscribe(rig, 1, 3)
    await readInTurn(rig, 1, 2, 3)
    await rig.reader.updateSettings({ pictureCapMegabytes: 1 })
    await rig.passDays(5)
    await rig.reader.updateSettings({ pictureCapMegabytes: null })
    await rig.passDays(5)
    expect(await stored(rig)).toHaveLength(3)
  })

  test('the pictures of old posts that were never opened are removed first', async ({ rig }) => {
    const feedId = await subscribe(rig, 4, 5, WITH_OLDER)
    await readInTurn(rig, 4, 5)
    await fetchOlder(rig, feedId, 1, 3)
    await rig.reader.getArticle({ id: await idOf(rig, 2) })
    await capAt(rig, 3.5)
    expect(await stored(rig)).toEqual([2, 4, 5])
  })

  test('unread, hidden and kept articles keep theirs, and Save all fetches none again', async ({ rig }) => {
    await subscribe(rig, 1, 4)
    await readInTurn(rig, 1, 2, 3)
    await rig.reader.setStarred({ ids: [await idOf(rig, 1)], starred: true })
    const rule = { field: 'title', contains: '2', scope: { kind: 'all' }, action: 'hide' } as const
    await rig.reader.saveRule({ rule, applyNow: true })
    expect((await rig.reader.previewRemoval({ pictureCapMegabytes: 1 })).pictureBytes).toBe(MEGABYTE)
    await capAt(rig, 1)
    await rig.publish(feedOf(1, 5))
    expect([await stored(rig), await rig.reader.saveForOffline()]).toEqual([[1, 2, 4, 5], { count: 0 }])
    expect([1, 2, 3, 4, 5].map((n) => rig.web.hits(urlOf(n)).length)).toEqual([1, 1, 1, 1, 1])
  })

  test('a failing site keeps its pictures', async ({ rig }) => {
    await subscribe(rig, 1, 3)
    await readInTurn(rig, 1, 2, 3)
    rig.web.serve({ [FEED]: status(404), [HOME]: status(404) })
    await capAt(rig, 1)
    expect(await stored(rig)).toHaveLength(3)
  })

  test('old posts fetch only the pictures that fit, and the rest when they are shown', async ({ rig }) => {
    await capAt(rig, 4)
    await fetchOlder(rig, await subscribe(rig, 8, 9, WITH_OLDER), 1, 7)
    const fetched = ALL_POSTS.filter((n) => rig.web.hits(urlOf(n)).length > 0)
    expect([fetched.length, await stored(rig)]).toEqual([4, fetched])
    expect(await rig.engine.picture(urlOf(1))).not.toBeNull()
  })
})

test('a nearly full disk stops the saving, but not the reading, until there is room', async ({ rig }) => {
  rig.disk.free = 900 * MEGABYTE
  await subscribe(rig, 1, 3)
  await rig.pass(5 * MINUTE)
  expect(await rig.reader.getStatus()).toMatchObject({ diskNearlyFull: true, incomplete: 3 })
  expect(rig.web.hits(urlOf(1))).toEqual([])
  expect([(await rig.engine.picture(urlOf(1)))?.type, await stored(rig)]).toEqual(['image/png', []])
  rig.disk.free = 2000 * MEGABYTE
  await rig.pass(MINUTE)
  expect(await rig.reader.getStatus()).toMatchObject({ diskNearlyFull: false, incomplete: 0 })
})
