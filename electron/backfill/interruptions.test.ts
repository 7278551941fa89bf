import { cpSync } from 'node:fs'
import { expect } from 'vitest'
import { HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { copyOf } from '../testing/faulty-disk'
import { Rig } from '../testing/rig'
import { HOME, status } from '../testing/samples'
import { Site, titles } from '../testing/site'
import { fetchArchive } from './archive.test-data'
import { crawlLimits } from './limits'

test('an archive job can be stopped, stays stopped after a restart, and resumes where it was', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  site.overrides.set('/page/3/', async () => {
    site.overrides.delete('/page/3/')
    await rig.reader.stopArchive({ feedId })
    return status(500)
  })
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'stopped', fetched: 10 })
  await rig.restart()
  expect(await rig.titles()).toEqual(titles(16, 35))
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25 })
  expect(site.asked[0]).toBe('/page/3/')
})

test('an archive job waits out a Retry-After and a restart, and retries a failed page', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/posts/grafting-20/', status(500))
  site.overrides.set('/posts/grafting-12/', status(429, { 'retry-after': '600' }))
  const feedId = await rig.subscribe(HOME)
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'running', fetched: 12 })
  site.overrides.clear()
  await rig.restart()
  expect(await rig.articles()).toHaveLength(22)
  await rig.pass(12 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 25, failed: 0 })
})

test('a page that never loads is counted, and its post is stored by title and link', async ({ rig }) => {
  new Site(rig.web).overrides.set('/posts/grafting-20/', status(500))
  const feedId = await rig.subscribe(HOME)
  await fetchArchive(rig, feedId)
  await rig.pass(7 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 25, failed: 1 })
  expect(await rig.titles()).toEqual(titles(1, 35))
  expect(rig.web.hits(`${HOME}posts/grafting-20/`)).toHaveLength(crawlLimits.tries)
})

test('an archive job waits for a locked keyring without scheduling a retry, and then fetches the posts', async ({
  rig,
}) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  await rig.reader.updateFeed({ feedId, credentials: { username: 'ann', password: 'pippin' } })
  await rig.settle()
  rig.isKeyringLocked = true
  rig.web.requests = []
  await rig.reader.fetchArchive({ feedId })
  await rig.sleep(HOUR)
  expect([site.asked, (await rig.feed(feedId)).archive]).toMatchObject([[], { state: 'running', resumesAt: null }])
  rig.isKeyringLocked = false
  await rig.sleep(HOUR)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 25 })
})

test('a kill after any write of an archive job leaves each older post once, and read', async ({ rig }) => {
  const copies: string[] = []
  new Site(rig.web).count = 12
  const feedId = await rig.subscribe(HOME)
  for (const writer of [rig.workers.articlesWriter, rig.workers.textStoreWrites])
    for (const [name, job] of Object.entries(writer))
      writer[name] = (...input) => job(...input).finally(() => copies.push(copyOf(rig.directory)))
  await rig.fetchArchive(feedId)

  expect(copies.length).toBeGreaterThan(8)
  for (const library of copies.splice(0)) {
    const reopened = new Rig()
    new Site(reopened.web).count = 12
    cpSync(library, reopened.directory, { recursive: true })
    await reopened.open()
    expect(await reopened.feed(feedId)).toMatchObject({ unread: 10, archive: { state: 'done' } })
    expect(await reopened.titles()).toEqual(titles(1, 12))
    await reopened.dispose()
    expect(reopened.faults).toEqual([])
  }
})
