import { describe, expect } from 'vitest'
import { test } from '../testing/engine-test'
import { atom, FEED, HOME, homepage, posts, redirect, rss, status } from '../testing/samples'
import { behindPassword, LOGIN } from './passwords.test-data'

const blog = rss(posts(1, 5))
const OTHER = `${HOME}other.xml`
const withBody = (page, html) => ({ body: page.body.replace('Hello', html) })

async function subscribed(rig, url, routes) {
  rig.web.serve(routes)
  return rig.feed(await rig.subscribe(url))
}

describe('finding the feed', () => {
  test('a page gives its feed, which is fetched once, and is kept as the homepage', async ({ rig }) => {
    const feed = await subscribed(rig, `${HOME}diary`, { [`${HOME}diary`]: homepage('/feed.xml'), [FEED]: blog })
    expect(feed).toMatchObject({ url: FEED, homepage: `${HOME}diary`, title: 'Orchard Diary', unread: 5 })
    expect(rig.web.hits(FEED)).toHaveLength(1)
  })

  test.for([
    ['its own link', 'https://cider.example/', 'https://cider.example/'],
    ['the site’s root, if its link is the feed itself', FEED, HOME],
    ['the site’s root, if its link is a private host', 'http://10.0.0.9/', HOME],
  ])('a feed’s homepage is %s', async ([, home, expected], { rig }) => {
    expect(await subscribed(rig, FEED, { [FEED]: rss(posts(1, 5), { home }) })).toMatchObject({ homepage: expected })
  })

  test('an address with no scheme falls back to http', async ({ rig }) => {
    const routes = { [FEED]: { error: 'net::ERR_CONNECTION_REFUSED' }, 'http://orchard.example/feed.xml': blog }
    expect(await subscribed(rig, 'orchard.example/feed.xml', routes)).toMatchObject({
      url: 'http://orchard.example/feed.xml',
    })
  })

  test.for([
    ['the end of a permanent redirect', 301, OTHER, OTHER],
    ['the typed one if its redirect is temporary', 302, OTHER, FEED],
    ['the typed one if it redirects to http', 301, 'http://orchard.example/plain', FEED],
  ])('the address kept is %s', async ([, code, target, url], { rig }) => {
    expect(await subscribed(rig, FEED, { [FEED]: redirect(code, target), [target]: blog })).toMatchObject({ url })
  })

  test.for([
    ['an anchor', withBody(homepage(), '<a href="/other.xml">RSS</a>'), OTHER],
    [
      'the Link header',
      { ...homepage(), headers: { link: '</other.xml>; rel=alternate; type="application/rss+xml"' } },
      OTHER,
    ],
    ['a usual path', homepage(), `${HOME}atom.xml`],
  ])('%s finds a feed that no tag declares', async ([, page, url], { rig }) => {
    expect(await subscribed(rig, HOME, { [HOME]: page, [url]: blog })).toMatchObject({ url, homepage: HOME })
  })

  test.for([
    ['lists the feed', homepage(FEED)],
    ['lists nothing', homepage()],
  ])('a post that %s gives its blog, and is not the homepage', async ([, page], { rig }) => {
    const { link } = posts(3, 3)[0]
    expect(await subscribed(rig, link, { [link]: page, [HOME]: homepage(FEED), [FEED]: blog })).toMatchObject({
      url: FEED,
      homepage: HOME,
    })
  })

  test('a category’s page stays the homepage, though it names the front page', async ({ rig }) => {
    const page = `${HOME}pears/`
    const routes = { [page]: withBody(homepage('feed'), '<a rel="home" href="/">Home</a>'), [`${page}feed`]: blog }
    expect(await subscribed(rig, page, routes)).toMatchObject({ homepage: page })
  })

  test('a feed at a known pattern of address is found even if its page cannot be read', async ({ rig }) => {
    const [page, url] = ['https://social.example/@ann', 'https://social.example/@ann.rss']
    expect(await subscribed(rig, page, { [page]: status(403), [url]: blog })).toMatchObject({ url, homepage: page })
  })
})

describe('a page with several feeds', () => {
  const both = (first) => ({ [HOME]: homepage(OTHER, FEED), [OTHER]: first, [FEED]: blog })

  test('lets the user choose, and stores nothing until then', async ({ rig }) => {
    rig.web.serve(both(rss(posts(1, 2, { topic: 'Links' }), { title: 'Links' })))
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({
      status: 'choose',
      candidates: [{ url: OTHER, title: 'Links', posts: [{ title: 'Links 2' }, { title: 'Links 1' }] }, { url: FEED }],
    })
    expect(await rig.reader.listFeeds()).toEqual([])
    expect(await rig.feed(await rig.subscribe(FEED))).toMatchObject({ homepage: HOME, unread: 5 })
    expect(rig.web.hits(FEED)).toHaveLength(1)
  })

  test('does not mistake a category that has just the latest post for the same feed', async ({ rig }) => {
    rig.web.serve(both(rss(posts(5, 5), { title: 'Pears' })))
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
  })

  test('takes the first of two formats of the same feed without asking', async ({ rig }) => {
    expect(await subscribed(rig, HOME, both(atom(posts(3, 5))))).toMatchObject({ url: OTHER })
  })

  test.for([
    ['comments', rss(posts(1, 3, { topic: 'Reply' }).map((post, n) => ({ ...post, link: `${HOME}a#comment-${n}` })))],
    ['a dead link', status(404)],
    ['an empty feed', rss([], { title: 'Drafts' })],
  ])('skips %s', async ([, first], { rig }) => {
    expect(await subscribed(rig, HOME, both(first))).toMatchObject({ url: FEED })
  })
})

test('an address that cannot be subscribed to gets a message that says what to try, and nothing is stored', async ({
  rig,
}) => {
  for (const [reply, words] of [
    [homepage(), /names no feed.*paste the address of its feed/],
    [homepage(OTHER), /names a feed, but it does not work/],
    [homepage('http://10.0.0.9/feed'), /private network/],
    [status(404), /nothing at this address\. Check the address/],
    [status(503), /having trouble\. Try again later/],
    [{ error: 'net::ERR_CERT_DATE_INVALID' }, /cannot be trusted/],
    [{ error: 'net::ERR_INTERNET_DISCONNECTED' }, /offline\. Try again once/],
  ]) {
    rig.web.serve({ [HOME]: reply })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(words),
    })
  }
  expect([await rig.reader.listFeeds(), await rig.articles()]).toEqual([[], []])
})

describe('Basic authentication', () => {
  test('asks for a password, refuses a wrong one, and polls with the right one', async ({ rig }) => {
    rig.web.serve({ [HOME]: homepage(FEED), [FEED]: behindPassword(blog) })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'failed', needsPassword: true })
    const wrong = await rig.reader.subscribe({ url: HOME, credentials: { ...LOGIN, password: 'russet' } })
    expect(wrong).toMatchObject({ needsPassword: true, message: expect.stringContaining('did not accept') })
    const { feedId } = await rig.reader.subscribe({ url: HOME, credentials: LOGIN })
    await rig.restart()
    await rig.reader.refresh({ feedId })
    expect(await rig.feed(feedId)).toMatchObject({ error: null, username: 'ann' })
  })

  test('a password in the address is taken out of it', async ({ rig }) => {
    expect(await subscribed(rig, FEED.replace('//', '//ann:pippin@'), { [FEED]: behindPassword(blog) })).toMatchObject({
      url: FEED,
    })
    expect(await rig.reader.exportOpml()).not.toContain('pippin')
  })

  test('a page’s password is neither sent to nor kept for a feed on another origin', async ({ rig }) => {
    const url = 'https://press.example/orchard'
    const feed = await subscribed(rig, HOME.replace('//', '//ann:pippin@'), {
      [HOME]: behindPassword(homepage(url)),
      [url]: blog,
    })
    expect(feed.username).toBeNull()
    expect(rig.web.hits(url)[0].headers).not.toHaveProperty('authorization')
  })
})

describe('subscribing again', () => {
  test.for([
    ['its address', FEED, {}],
    ['its page', HOME, {}],
    ['an address that redirects to it', OTHER, { [OTHER]: redirect(302, FEED) }],
    ['a www variant', 'https://www.orchard.example/feed.xml', { 'www.orchard.example': blog }],
    [
      'a page that lists the same posts in Atom first',
      HOME,
      { [HOME]: homepage(OTHER, FEED), [OTHER]: atom(posts(1, 5)) },
    ],
  ])('by %s finds the subscription', async ([, url, routes], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    rig.web.serve(routes)
    expect(await rig.reader.subscribe({ url })).toEqual({ status: 'already-subscribed', feedId })
  })

  test('by the dead address that it moved from finds the subscription', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    rig.web.serve({ [FEED]: status(410), [HOME]: homepage(OTHER), [OTHER]: blog })
    await rig.reader.refresh({ feedId })
    expect(await rig.reader.subscribe({ url: FEED })).toEqual({ status: 'already-subscribed', feedId })
  })

  test('twice at once makes one subscription', async ({ rig }) => {
    rig.web.serve({ [HOME]: homepage(FEED), [FEED]: blog })
    const results = await Promise.all([HOME, FEED].map((url) => rig.reader.subscribe({ url })))
    expect(results.map((result) => result.status).toSorted()).toEqual(['already-subscribed', 'subscribed'])
  })

  test('after unsubscribing brings the articles back with their marks', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rig.reader.setRead({ ids: [(await rig.articles())[0].id], read: true })
    await rig.reader.unsubscribe({ feedIds: [feedId] })
    expect(await rig.subscribeToBlog(rss(posts(2, 6)))).toBe(feedId)
    expect((await rig.articles()).map(({ read }) => read)).toEqual([false, true, false, false, false, false])
  })
})
