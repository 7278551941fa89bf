import { expect, vi } from 'vitest'
import { MINUTE } from '../../shared/time'
import { TICK } from '../engine/engine'
import { openTextStore } from '../storage/text-store/text-store'
import { textStorePath } from '../storage/library-files'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, posts, rss } from '../testing/samples'

const idsWithText = async (rig: Rig) => [...(await rig.workers.textStoreReads.articleIds())]
const idsWithHeader = async (rig: Rig) => (await rig.ids()).toSorted((a, b) => a - b)

test('a text whose header was never stored is deleted, and its id is not reused', async ({ rig }) => {
  await rig.subscribeToBlog()
  const text = { html: '<p>Stray</p>', text: 'Stray', excerpt: '', words: 1, pictures: [], looksLikeExcerpt: false }
  const stray = { title: '', author: '', categories: [], language: null, enclosures: [], image: null, source: '', text }
  const [orphan] = await rig.workers.textStoreWrites.addArticles([stray], 0)
  await rig.pass(3 * MINUTE)
  expect(await idsWithText(rig)).toEqual(await idsWithHeader(rig))

  await rig.restart(() => rig.web.serve({ [FEED]: rss(posts(1, 6)) }))
  await rig.reader.refresh({})
  expect((await rig.articles())[0].id).toBeGreaterThan(orphan)
})

test('the clean-up of orphaned texts keeps texts whose headers are still being written', async ({ rig }) => {
  const { textStoreWrites, textStoreReads } = rig.workers
  const { addArticles } = textStoreWrites
  const [written, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  textStoreWrites.addArticles = async (...input) => {
    const ids = await addArticles(...input)
    written.resolve()
    return released.promise.then(() => ids)
  }
  const subscribed = rig.subscribeToBlog()
  await written.promise

  const listed = vi.spyOn(textStoreReads, 'articleIds')
  await rig.clock.advance(2 * MINUTE + TICK)
  await vi.waitFor(() => expect(listed).toHaveResolved(), 20_000)
  await new Promise(setImmediate)
  released.resolve()
  await subscribed
  expect(await rig.titles({ search: 'week' })).toHaveLength(5)
})

test('a text that went missing unnoticed is fetched again', async ({ rig }) => {
  await rig.subscribeToBlog()
  const [{ id }] = await rig.articles()
  await rig.restart(() => {
    const textStore = openTextStore(textStorePath(rig.directory))
    textStore.removeArticles([id])
    textStore.close()
  })
  await rig.pass(4 * MINUTE)
  expect((await rig.reader.getArticle({ id })).html).toContain('week 5')
})
