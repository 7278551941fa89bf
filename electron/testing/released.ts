import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { copyOf, intercept } from './faulty-disk'
import { Rig } from './rig'

/** A library that a released Homing stored: its folder, when that was, and what `window.reader` gave for it then. */
export function released(format: number) {
  const folder = `e2e/released/format-${format}`
  return { folder, ...JSON.parse(readFileSync(join(folder, 'contents.json'), 'utf8')) }
}

/** An unopened rig that is offline, with its clock at the time when that library was stored. */
export function closedRig({ storedAt }) {
  const rig = new Rig()
  onTestFinished(() => rig.dispose())
  rig.clock.jump(storedAt - rig.clock.now())
  rig.web.online = false
  return rig
}

/** Checks that the rig has every article and unread count that the released library had. */
export async function expectWhole(rig: Rig, { contents }) {
  const read = async ({ id }) => {
    const article = await rig.reader.getArticle({ id })
    return { ...article, html: createHash('sha1').update(article.html).digest('hex') }
  }
  const expected = contents.articles.map(({ missingText: _, ...article }) => article)
  expect(await Promise.all((await rig.articles()).map(read))).toMatchObject(expected)
  const unread = ({ id, unread }) => [id, unread]
  expect((await rig.reader.listFeeds()).map(unread)).toEqual(contents.feeds.map(unread))
  expect(rig.faults).toEqual([])
}

/** Calls `atStep` before each write of the main thread, and each step of an upgrade on a worker. */
export async function openStepByStep(rig: Rig, atStep: () => void) {
  const stop = intercept(
    ['write', 'appendFile', 'sync', 'datasync'],
    async (proceed, input) => (atStep(), proceed(...input)),
  )
  const watched =
    (job) =>
    async (...input) => (atStep(), job(...input))
  rig.onWorkers = ({ articlesWriter, textStoreWrites }) => {
    articlesWriter.upgrade = watched(articlesWriter.upgrade)
    for (const store of [articlesWriter, textStoreWrites]) store.prepare = watched(store.prepare)
  }
  await rig.open().finally(() => (stop(), (rig.onWorkers = undefined)))
}

/** Opens the library, and gives a copy of it as a kill at each step would have left it. */
export async function copiesAtEachStep(rig: Rig) {
  const copies: string[] = []
  await openStepByStep(rig, () => copies.push(copyOf(rig.directory)))
  return copies
}
