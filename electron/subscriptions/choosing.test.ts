import { describe, expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, status } from '../testing/samples'
import { behindPassword, LOGIN } from './passwords.test-data'

const OTHER = `${HOME}links.xml`

test('the address of a post on a subscribed blog finds that subscription, and not the feed of the post’s section', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  const section = `${HOME}grafting/`
  rig.web.serve({
    [`${section}3`]: homepage(),
    [section]: homepage('index.xml'),
    [`${section}index.xml`]: rss(posts(1, 4), { title: 'Posts' }),
  })
  expect(await rig.reader.subscribe({ url: `${section}3` })).toEqual({ status: 'already-subscribed', feedId })
  expect(await rig.reader.subscribe({ url: section })).toMatchObject({ status: 'subscribed' })
})

test('a post that has left the feed is not kept as the homepage', async ({ rig }) => {
  rig.web.serve({ [`${HOME}grafting/1`]: homepage(FEED), [FEED]: rss(posts(20, 25)) })
  expect((await rig.feed(await rig.subscribe(`${HOME}grafting/1`))).homepage).toBe(HOME)
})

test('the list of feeds marks the subscribed ones, and includes those for members', async ({ rig }) => {
  await rig.subscribeToBlog()
  const members = `${HOME}members/feed`
  rig.web.serve({
    [HOME]: homepage(FEED, members, { href: OTHER, title: 'Supporters' }),
    [members]: rss(posts(1, 5)),
    [OTHER]: status(401),
  })
  expect((await rig.reader.subscribe({ url: HOME })).candidates).toMatchObject([
    { url: FEED, followed: true },
    { url: members, followed: false },
    { url: OTHER, title: 'Supporters', needsPassword: true },
  ])
})

test('a search that is cancelled subscribes to nothing', async ({ rig }) => {
  const cancelling = async () => (await rig.reader.cancelSubscribe(), rss(posts(1, 5)))
  rig.web.serve({ [HOME]: homepage(FEED), [FEED]: cancelling })
  expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('cancelled'),
  })
  expect(await rig.reader.listFeeds()).toEqual([])
  await rig.subscribeToBlog()
})

test('adding an address while a poll moves a feed there leaves one subscription', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: redirect(301, OTHER), [OTHER]: rss(posts(1, 60)) })
  await Promise.all([rig.reader.subscribe({ url: OTHER }), rig.reader.refresh({ feedId })])
  expect(await rig.reader.listFeeds()).toMatchObject([{ url: OTHER }])
})

test('editing an address to another subscription’s says that they merged, and can be undone', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [OTHER]: rss(posts(1, 3, { topic: 'Links' }), { title: 'Links' }) })
  await rig.subscribe(OTHER)
  await rig.reader.updateFeed({ feedId, url: OTHER })
  const [move] = await rig.reader.listMoves()
  expect(move).toMatchObject({ dismissed: false, reason: expect.stringContaining('the two are now one') })
  await rig.reader.undoMove(move)
  expect((await rig.reader.listFeeds()).map(({ url }) => url)).toEqual([FEED, OTHER])
})

describe('a password', () => {
  const WWW = 'https://www.orchard.example'
  const WWW_FEED = `${WWW}/feed.xml`

  test.for([
    ['the address redirects', { [HOME]: redirect(301, WWW_FEED) }],
    ['a page with the same password lists the feed', { [HOME]: behindPassword(homepage(WWW_FEED)) }],
  ] as const)('is sent to another host only once the reader agrees, when %s', async ([, routes], { rig }) => {
    rig.web.serve({ ...routes, [WWW_FEED]: behindPassword(rss(posts(1, 5))) })
    const asked = await rig.reader.subscribe({ url: HOME, credentials: LOGIN })
    expect(asked).toMatchObject({ passwordOrigin: WWW, message: expect.stringContaining('www.orchard.example') })
    expect(rig.web.hits(WWW_FEED).filter(({ headers }) => headers.authorization)).toEqual([])
    const { feedId } = await rig.reader.subscribe({ url: HOME, credentials: { ...LOGIN, origin: WWW } })
    await rig.reader.refresh({ feedId })
    expect(await rig.feed(feedId)).toMatchObject({ url: WWW_FEED, error: null })
  })

  async function subscribeWithPassword(rig) {
    rig.web.serve({ [FEED]: behindPassword(rss(posts(1, 5))) })
    return (await rig.reader.subscribe({ url: FEED, credentials: LOGIN })).feedId
  }

  test('completes a move to another host once the reader gives it for that host', async ({ rig }) => {
    const feedId = await subscribeWithPassword(rig)
    rig.web.serve({ [FEED]: behindPassword(redirect(301, WWW_FEED)), [WWW_FEED]: behindPassword(rss(posts(1, 6))) })
    await rig.reader.refresh({ feedId })
    expect(await rig.feed(feedId)).toMatchObject({ needsPassword: true, passwordOrigin: WWW })
    await rig.reader.updateFeed({ feedId, credentials: { ...LOGIN, origin: WWW } })
    await rig.settle()
    await rig.reader.refresh({ feedId })
    expect(await rig.feed(feedId)).toMatchObject({ url: WWW_FEED, error: null, unread: 6 })
  })

  test.for([
    ['wrong', 'plums', /did not accept/],
    ['empty', '', /Type the password/],
  ] as const)('that is %s does not replace the working one', async ([, password, message], { rig }) => {
    const feedId = await subscribeWithPassword(rig)
    await expect(rig.reader.updateFeed({ feedId, credentials: { ...LOGIN, password } })).rejects.toThrow(message)
    await rig.reader.refresh({ feedId })
    expect((await rig.feed(feedId)).error).toBeNull()
  })
})
