import { brotliCompressSync, gzipSync } from 'node:zlib'
import { DAY } from '../shared/time'
import { expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { audioDuration } from './support/recordings'
import { picture, rss, sound } from './support/samples'
import { redirect, startWeb, status } from './support/web'

test('a manual proxy is used at once, and from the first request after a restart', async ({ app, web }) => {
  const proxy = await startWeb()
  try {
    const blog = serveBlog(proxy)
    await expect(app.reader.updateSettings({ proxy: 'no such thing' })).rejects.toThrow('not a proxy address')
    await app.reader.updateSettings({ proxy: `http://127.0.0.1:${proxy.port}` })
    await app.subscribe(blog.home)
    await app.restart({ later: 2 * DAY })
    await expect.poll(() => proxy.requestsFor(blog.feedUrl).length).toBe(2)
    expect(web.requests).toEqual([])
  } finally {
    await proxy.stop()
  }
})

test('a proxy that refuses its password is named, and the right one from Settings serves feeds and media', async ({
  app,
}) => {
  const proxy = await startWeb()
  try {
    const expected = `Basic ${Buffer.from('ann:s@cret').toString('base64')}`
    const feed = rss({ title: 'Harbour Log', home: 'http://harbour.example/', posts: [] })
    const refusal = status(407, { 'proxy-authenticate': 'Basic realm="Office"' })
    proxy.serve({
      '*': ({ headers, url }) =>
        headers['proxy-authorization'] !== expected ? refusal : url?.endsWith('.wav') ? sound(2) : feed,
    })
    const address = `127.0.0.1:${proxy.port}`
    await app.reader.updateSettings({ proxy: `http://ann:wrong@${address}` })
    const message = `The proxy at ${address} asks for a user name and password.`
    // With no feed to poll, the scheduler's first tick clears the alert, so the request may have to be repeated.
    await expect(async () => {
      expect(await app.reader.subscribe({ url: 'http://harbour.example/feed' })).toMatchObject({
        message: expect.stringContaining(message),
      })
      await expect(app.page.getByRole('alert')).toContainText(message, { timeout: 2000 })
    }).toPass({ timeout: 20_000 })

    await app.desktop.chooseMenuItem('settings')
    await app.page.getByRole('tab', { name: 'Updates' }).click()
    await app.page.getByLabel('Password', { exact: true }).fill('s@cret')
    await app.page.keyboard.press('Enter')
    await expect(app.page.getByText(message)).toBeHidden()
    await app.restart()
    await app.subscribe('http://harbour.example/feed')
    expect((await app.reader.getSettings()).proxy).toBe(`http://ann@${address}`)
    expect(await audioDuration(app.page, 'http://radio.example/a.wav')).toBe(2)
  } finally {
    await proxy.stop()
  }
})

test('feeds compressed with gzip and with Brotli are read', async ({ app, web }) => {
  for (const [encoding, compress] of Object.entries({ gzip: gzipSync, br: brotliCompressSync })) {
    const blog = serveBlog(web, { host: `${encoding}.example`, topic: encoding })
    const feed = rss(blog)
    web.serve({ [blog.feedUrl]: { ...feed, headers: { 'content-encoding': encoding }, body: compress(feed.body!) } })
    const feedId = await app.subscribe(blog.feedUrl)
    expect(await app.reader.getFeed({ feedId }), encoding).toMatchObject({ unread: 5 })
  }
})

test('non-ASCII bytes in headers do not fail a poll, and no cookie or referrer is sent', async ({ app, web }) => {
  const blog = serveBlog(web)
  const headers = { etag: '"\xff\xe2\x82\xac"', 'x-motto': 'caf\xe9', 'set-cookie': 'visitor=1' }
  web.serve({ [blog.feedUrl]: () => ({ ...rss(blog), headers }) })
  await app.subscribe(blog.feedUrl)
  blog.publish({ title: 'Still here' })
  await app.reader.refresh()
  expect(await app.reader.listFeeds()).toMatchObject([{ error: null, unread: 6 }])
  expect(web.requests.filter((sent) => sent.headers.cookie ?? sent.headers.referer)).toEqual([])
})

test('a cookie is kept through a redirect, and a whole feed is read though its Content-Length is too large', async ({
  app,
  web,
}) => {
  const blog = serveBlog(web)
  const gate = { status: 302, headers: { location: blog.feedUrl, 'set-cookie': 'seen=1; Path=/' } }
  web.serve({ [blog.feedUrl]: ({ headers }) => (headers.cookie === 'seen=1' ? rss(blog) : gate) })
  const feedId = await app.subscribe(blog.feedUrl)

  blog.publish({ title: 'Still here', html: '<p>Rain.</p>'.repeat(30_000) })
  const body = Buffer.from(rss(blog).body!)
  web.serve({
    [blog.feedUrl]: (_, response) =>
      void response.writeHead(200, { 'content-length': body.length + 3 }).write(body, () => response.socket?.end()),
  })
  await app.reader.refresh({ feedId })
  expect(await app.reader.getFeed({ feedId })).toMatchObject({ unread: 6, error: null })
})

test('the window cannot fetch, open or navigate to a web address, and hands only web and email links to the system', async ({
  app,
  web,
}) => {
  for (const url of ['file:///etc/hostname', 'javascript:void 0', 'homing://app/index.html', 'nonsense']) {
    await expect(app.reader.openExternal({ url })).rejects.toThrow('only web and email links')
  }
  await app.reader.openExternal({ url: 'https://harbour.example/' })
  await app.reader.openExternal({ url: 'mailto:ann@harbour.example' })
  expect(await app.desktop.openedLinks()).toEqual(['https://harbour.example/', 'mailto:ann@harbour.example'])

  web.serve({ '*': picture() })
  const page = app.page.url()
  const outcomes = await app.page.evaluate(async (url) => {
    const image = Object.assign(new Image(), { src: url })
    const socket = new Promise((opened, failed) =>
      Object.assign(new WebSocket(url), { onopen: opened, onerror: failed }),
    )
    const attempts = await Promise.allSettled([fetch(url, { mode: 'no-cors' }), image.decode(), socket])
    const popUp = window.open(url)
    location.href = url
    return [...attempts.map(({ status }) => status), popUp]
  }, 'http://outside.example/')
  expect(outcomes).toEqual(['rejected', 'rejected', 'rejected', null])

  // Once a later request from the engine has been answered, any from the window would have arrived too.
  await app.reader.subscribe({ url: 'http://later.example/' })
  expect(web.requests.filter(({ url }) => url.includes('outside'))).toEqual([])
  expect(await app.page.evaluate(() => location.href)).toBe(page)
})

test('the window streams media, but not by a redirect to a private address', async ({ app, web }) => {
  const privateUrl = `http://127.0.0.1:${web.port}/a.wav`
  web.serve({
    '*': sound(2),
    'http://radio.example/moved': redirect(302, '/a.wav'),
    'http://radio.example/inward': redirect(302, privateUrl),
  })
  expect(await audioDuration(app.page, 'http://radio.example/moved')).toBe(2)
  expect(await audioDuration(app.page, 'http://radio.example/inward')).toBe(null)
  expect(web.requestsFor(privateUrl)).toEqual([])
})

test('saved media plays and seeks with no network', async ({ app, web }) => {
  const url = 'http://harbour.example/episode.wav'
  serveBlog(web, { posts: 0 }).publish({ title: 'Episode', enclosure: { url, type: 'audio/wav' } })
  web.serve({ [url]: sound(3000) })
  await app.subscribe('harbour.example')
  const { id } = (await app.reader.listArticles({ limit: 1 })).articles[0]!
  await app.reader.saveEnclosure({ articleId: id, url })
  await web.stop()

  const { enclosures } = await app.reader.getArticle({ id })
  const position = await app.page.evaluate((source) => {
    const audio = new Audio(source)
    audio.currentTime = 2990
    return new Promise((done) =>
      Object.assign(audio, { onseeked: () => done(audio.currentTime), onerror: () => done(null) }),
    )
  }, enclosures[0]!.source)
  expect(position).toBe(2990)
})
