import { test as base, expect } from './support/app'
import { htmlPage, postEntry, rss, samplePosts } from './support/samples'
import { startTls } from './support/tls'
import { behindPassword, redirect } from './support/web'

const test = base.extend({
  launchArgs: async ({ web }, provide) => {
    const tls = await startTls(web)
    await provide(tls.args)
    tls.stop()
  },
})

const feedOf = (host: string, count = 3) =>
  rss({ title: host, home: `https://${host}/`, posts: samplePosts(`https://${host}/`, count, host, 1.7e12) })

test('a feed moves to https after a redirect, or after an HSTS header alone', async ({ app, web }) => {
  for (const host of ['harbour.example', 'strict.example']) {
    const [plain, secure] = [`http://${host}/feed`, `https://${host}/feed`]
    web.serve({ [plain]: feedOf(host), [secure]: feedOf(host) })
    const feedId = await app.subscribe(plain)
    if (host === 'harbour.example') web.serve({ [plain]: redirect(301, secure) })
    else {
      web.serve({ [`https://${host}/about`]: { status: 410, headers: { 'strict-transport-security': 'max-age=600' } } })
      await app.reader.subscribe({ url: `https://${host}/about` })
    }
    await app.reader.refresh({ feedId })
    expect(await app.reader.getFeed({ feedId })).toMatchObject({ url: secure, unread: 3, error: null })
  }
  expect(web.requestsFor('http://strict.example/feed')).toHaveLength(1)
})

test('no request is sent to a site with a bad certificate, and a password is not sent on a redirect to http', async ({
  app,
  web,
}) => {
  web.serve({ 'forged.example': feedOf('forged.example') })
  expect(await app.reader.subscribe({ url: 'https://ann:secret@forged.example/feed' })).toMatchObject({
    message: expect.stringContaining('cannot be trusted'),
  })
  expect(web.requests).toEqual([])

  const [plain, secure] = ['http://harbour.example/feed', 'https://harbour.example/feed']
  web.serve({ [secure]: behindPassword('ann', 'secret', feedOf('harbour.example')) })
  expect(await app.reader.subscribe({ url: secure })).toMatchObject({ needsPassword: true })
  const feedId = await app.subscribe('https://ann:secret@harbour.example/feed')
  web.serve({ [secure]: redirect(302, plain), [plain]: feedOf('harbour.example') })
  await app.reader.refresh({ feedId })
  expect(web.requestsFor(plain).map(({ headers }) => headers.authorization)).toEqual([undefined])
})

test('a site that asks for an optional client certificate can be read', async ({ app, web }) => {
  web.serve({ 'https://client-cert.example/feed': feedOf('client-cert.example') })
  await app.subscribe('https://client-cert.example/feed')
  expect((await app.reader.getCounts()).unread).toBe(3)
})

test('a site that redirects to https and www is followed, under the final host’s robots.txt', async ({ app, web }) => {
  const home = 'https://www.harbour.example/'
  const posts = samplePosts(home, 4)
  const entries = posts.map((post) => postEntry(post))
  web.serve({
    'http://harbour.example/': redirect(301, 'https://harbour.example/'),
    'https://harbour.example/': redirect(301, home),
    'https://harbour.example/robots.txt': { type: 'text/plain', body: 'User-agent: *\nDisallow: /note-' },
    [`${home}robots.txt`]: { type: 'text/plain', body: 'User-agent: *\nDisallow: /secret' },
    [home]: htmlPage('Harbour Log', entries.join('')),
    ...Object.fromEntries(posts.map(({ url, title, html }) => [url, htmlPage(title, `<h1>${title}</h1>${html}`)])),
    [`${home}note-2`]: redirect(302, '/secret'),
  })
  await app.reader.subscribe({ url: 'http://harbour.example/', source: 'page' })
  const found = async (search: string) =>
    (await app.reader.listArticles({ search, limit: 10 })).articles.map(({ title }) => title)
  await expect.poll(() => found('tide')).toEqual(['Note 4', 'Note 3', 'Note 1'])
  expect(await found('Note')).toContain('Note 2')
  expect(web.requestsFor(`${home}secret`)).toEqual([])
})
