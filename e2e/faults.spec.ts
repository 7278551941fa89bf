import { appendFileSync, readdirSync, rmSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { constants, gzipSync } from 'node:zlib'
import { t } from '../shared/translate'
import { type App, expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { rss } from './support/samples'
import type { Web } from './support/web'

const MEGABYTE = 2 ** 20
const XML = { 'content-type': 'application/rss+xml' }

/** Subscribes to a blog whose feed is then answered by `misbehave`. `connection` records what became of the request. */
async function misbehavingBlog(app: App, web: Web, name: string, misbehave: (response: ServerResponse) => void) {
  const blog = serveBlog(web, { host: `${name}.example`, title: name })
  const feedId = await app.subscribe(blog.home)
  const connection = { requested: false, closed: false }
  web.serve({
    [blog.feedUrl]: (_, response) => {
      connection.requested = true
      misbehave(response.on('close', () => (connection.closed = true)))
    },
  })
  return { feedId, connection, state: () => app.reader.getFeed({ feedId }) }
}

function* repeated(chunk: Buffer, times: number) {
  for (let count = 0; count < times; count++) yield chunk
}

/** The sum of the peak memory of the app's processes. */
const peakMegabytes = (app: App) =>
  app.electron.evaluate(
    (electron) => electron.app.getAppMetrics().reduce((sum, { memory }) => sum + memory.peakWorkingSetSize, 0) / 1024,
  )

test('servers that hang or trickle hold up no other feed, and are disconnected by Stop', async ({ app, web }) => {
  const stuck = [
    await misbehavingBlog(app, web, 'mute', () => {}),
    await misbehavingBlog(app, web, 'stalled', (response) => response.writeHead(200, XML).write('<rss><channel>')),
    await misbehavingBlog(app, web, 'trickling', (response) => {
      const timer = setInterval(() => response.write(' '), 100)
      response.writeHead(200, XML).on('close', () => clearInterval(timer))
    }),
  ]
  const healthy = serveBlog(web)
  const feedId = await app.subscribe(healthy.home)
  healthy.publish({ title: 'Fresh' })

  const refreshed = app.reader.refresh({})
  await expect.poll(async () => (await app.reader.getFeed({ feedId })).unread).toBe(6)
  await expect
    .poll(() => stuck.map(({ connection }) => connection))
    .toEqual(stuck.map(() => ({ requested: true, closed: false })))
  await app.reader.stopRefresh()
  await refreshed
  await expect.poll(() => stuck.every(({ connection }) => connection.closed)).toBe(true)
})

test('a reply that is reset or cut short loses nothing, and the feed recovers', async ({ app, web }) => {
  const blog = serveBlog(web)
  const feedId = await app.subscribe(blog.home)
  blog.publish({ title: 'Fresh' })
  const body = String(rss(blog).body)
  for (const end of ['resetAndDestroy', 'end'] as const) {
    web.serve({
      [blog.feedUrl]: (_, response) => {
        response.writeHead(200, { ...XML, etag: '"cut"', 'content-length': body.length })
        response.write(body.slice(0, 2000), () => response.socket?.[end]())
      },
    })
    await app.reader.refresh({ feedId })
    // A reset can overtake the headers.
    const error = expect.stringMatching(`${t('network.cut-short')}|${t('network.unreachable')}`)
    expect(await app.reader.getFeed({ feedId })).toMatchObject({ url: blog.feedUrl, unread: 5, error })
  }
  web.serve({ [blog.feedUrl]: { ...rss(blog), headers: { etag: '"cut"' } } })
  await app.reader.refresh({ feedId })
  expect(await app.reader.getFeed({ feedId })).toMatchObject({ unread: 6, error: null })
})

test('replies that never end, or decompress to gigabytes, stop at the limit in bounded memory', async ({
  app,
  web,
}) => {
  const spaces = Buffer.alloc(MEGABYTE, ' ')
  // One gzip stream of 4 GB: the same flushed block again and again.
  const flushed = gzipSync(spaces, { finishFlush: constants.Z_FULL_FLUSH })
  const bomb = Buffer.concat([flushed, ...repeated(flushed.subarray(10), 4095)])
  const floods = [
    await misbehavingBlog(app, web, 'endless', (response) => {
      Readable.from(repeated(spaces, 4096)).pipe(response.writeHead(200, XML))
    }),
    await misbehavingBlog(app, web, 'bomb', (response) => {
      response.writeHead(200, { ...XML, 'content-encoding': 'gzip', 'content-length': bomb.length }).end(bomb)
    }),
  ]
  const healthy = serveBlog(web)
  const feedId = await app.subscribe(healthy.home)
  healthy.publish({ title: 'Fresh' })

  const before = await peakMegabytes(app)
  for (let round = 0; round < 2; round++) await app.reader.refresh({})
  for (const { state, connection } of floods) {
    expect(await state()).toMatchObject({
      unread: 5,
      error: expect.stringContaining(t('network.tooLarge', { megabytes: 50 })),
    })
    await expect.poll(() => connection.closed).toBe(true)
  }
  expect(await app.reader.getFeed({ feedId })).toMatchObject({ unread: 6, error: null })
  expect(await peakMegabytes(app)).toBeLessThan(before + 600)
})

test('the window reports a repair, and a refresh restores an article’s lost text', async ({ app, web, profile }) => {
  const library = join(profile, 'library')
  const feedId = await app.subscribe(serveBlog(web).home)
  const { id } = (await app.reader.listArticles({ limit: 1 })).articles[0]!
  await app.reader.setStarred({ ids: [id], starred: true })
  await app.restart({
    crash: true,
    meanwhile() {
      appendFileSync(join(library, 'catalogue-1.journal'), '0badf00d [["UPDATE')
      for (const name of readdirSync(library)) if (name.startsWith('archive')) rmSync(join(library, name))
    },
  })
  const banner = app.page.getByRole('alert').filter({ hasText: 'Homing was stopped while saving' })
  await expect(banner).toContainText(join(library, 'damaged'))
  await expect(banner).toContainText(t('library.missingArchive'))
  await banner.getByRole('button', { name: 'Dismiss' }).click()
  await expect(banner).toBeHidden()

  await expect
    .poll(() => app.reader.refresh({ feedId }).then(() => app.reader.getArticle({ id })))
    .toMatchObject({ starred: true, html: expect.stringContaining('text of Note 5') })
})
