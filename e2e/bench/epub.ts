// npm run bench -- epub
//
// Exports a blog of 100 illustrated articles and one of 1,000, and compares the most memory that each export holds
// between articles. Garbage is collected before each reading, so the time is taken from a separate export.
import { randomBytes } from 'node:crypto'
import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { exportBook } from '../../electron/exports/export-book'
import { unwatched } from '../../electron/runtime/progress'
import { Rig } from '../../electron/testing/rig'
import { posts, rss } from '../../electron/testing/samples'
import { check, memoryInUse, rounded, timed } from './figures'

const PICTURE_BYTES = 200_000
const JPEG = Buffer.from([0xff, 0xd8, 0xff])
const READINGS = 20

function inUse(): number {
  const { heapUsed, arrayBuffers } = memoryInUse()
  return heapUsed + arrayBuffers
}

async function measure(articles: number): Promise<Record<'articles' | 'bookMB' | 'heldMB' | 'seconds', number>> {
  const rig = new Rig()
  await rig.open()
  try {
    const illustrated = posts(100 - articles, 99).map((post, index) => {
      const url = `https://pictures.example/${index}.jpg`
      rig.web.serve({ [url]: { body: Buffer.concat([JPEG, randomBytes(PICTURE_BYTES)]) } })
      return { ...post, html: `${post.html.repeat(6)}<img src="${url}">` }
    })
    const feedId = await rig.subscribeToBlog(rss(illustrated))
    const path = join(dirname(rig.directory), 'book.epub')
    const library = { ...rig.engine.handlers, ...rig.engine, redraw: async () => null }
    const write = (report = unwatched.report): Promise<unknown> =>
      exportBook(path, { title: 'Orchard', scope: { feedId } }, library, { ...unwatched, report })

    // The first export stores whatever pictures are still to be fetched.
    await write()
    const ms = await timed(write)
    const before = inUse()
    const readings: number[] = []
    await write((done) => {
      if ((done + 1) % (articles / READINGS) === 0) readings.push(inUse())
    })
    check(readings.length >= READINGS, 'read the memory throughout the export')
    check(statSync(path).size > articles * PICTURE_BYTES, 'export every picture')
    const [bookMB, heldMB] = [
      rounded(statSync(path).size / 1e6),
      rounded((Math.max(before, ...readings) - before) / 1e6),
    ]
    return { articles, bookMB, heldMB, seconds: rounded(ms / 1000) }
  } finally {
    await rig.dispose()
  }
}

export async function run(): Promise<void> {
  const [small, large] = [await measure(100), await measure(1000)]
  console.table([small, large])
  console.log(`Memory held, as a share of the larger book: ${rounded((100 * large.heldMB) / large.bookMB)}%`)
}
