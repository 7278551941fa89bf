import { describe, expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, homepage, posts, redirect, rss, status } from '../testing/samples'
import { feedAt, importFeeds } from './imported-feeds.test-data'

const errors = async (rig) => (await rig.reader.listFeeds()).flatMap(({ error }) => error ?? [])

/** Answers every request with `answer`, until the returned function is called. */
function intercept(rig, answer: (url: string) => { error?: string; status?: number; headers?: object; body?: string }) {
  const { send } = rig.web
  rig.web.send = async ({ url }) => {
    const { error, status = 200, headers = {}, body = '' } = answer(url)
    if (error) throw new Error(error)
    return { status, headers, body: [Buffer.from(body)] }
  }
  return () => (rig.web.send = send)
}

describe('sites that fail at the same time', () => {
  test.for(['no longer resolve', 'refuse connections'])(
    'seven that %s do not stop the others from being polled',
    async (how, { rig }) => {
      const urls = await importFeeds(rig, 30)
      for (const { hostname, href } of urls.slice(0, 7).map((url) => new URL(url))) {
        if (how === 'no longer resolve') rig.web.dns.set(hostname, [])
        else rig.web.serve({ [href]: { error: 'net::ERR_CONNECTION_REFUSED' } })
      }
      for (const url of urls.slice(7)) rig.web.serve({ [url]: feedAt(url, 3) })
      await rig.sleep(2 * HOUR)
      expect((await rig.reader.getStatus()).online).toBe(true)
      expect(await errors(rig)).toHaveLength(7)
      expect((await rig.reader.getCounts()).unread).toBe(7 * 2 + 23 * 3)
    },
  )

  test('that each answer with a different HTML page are not mistaken for a captive portal', async ({ rig }) => {
    const urls = await importFeeds(rig, 4, (n) => `http://site${n}.example/feed`)
    for (const url of urls) rig.web.serve({ [url]: { body: `<html><title>${url} is for sale</title>` } })
    await rig.sleep(2 * HOUR)
    expect([(await rig.reader.getStatus()).online, (await errors(rig)).length]).toEqual([true, 4])
  })
})

describe('a captive portal', () => {
  const page = { body: '<!doctype html><title>Hotel Wi-Fi</title>Sign in' }
  const portals = {
    'that redirects': (url) => (url.includes('hotel') ? page : redirect(302, 'http://hotel.example/')),
    'that answers with its own page': () => page,
    'that answers 511': () => status(511),
    'that lets no connection through': () => ({ error: 'net::ERR_CONNECTION_TIMED_OUT' }),
  }
  test.for(Object.keys(portals))(
    '%s is reported as an outage, and marks no feed as failing, even after 40 hours',
    async (kind, { rig }) => {
      const urls = await importFeeds(rig, 6, (n) => `${n % 2 ? 'http' : 'https'}://site${n}.example/feed`)
      await rig.reader.refresh({})
      const signIn = intercept(rig, (url) =>
        url.startsWith('https:') && !kind.includes('no connection')
          ? { error: 'net::ERR_CERT_COMMON_NAME_INVALID' }
          : portals[kind](url),
      )
      await rig.reader.refresh({})
      for (let step = 0; step < 10; step++) await rig.sleep(4 * HOUR)
      const outage = kind.includes('no connection') ? null : expect.stringContaining('sign in')
      expect(await rig.reader.getStatus()).toMatchObject({ online: false, outage })
      expect(await errors(rig)).toEqual([])
      for (const url of urls) rig.web.serve({ [url]: feedAt(url, 3) })
      signIn()
      await rig.pass(MINUTE)
      expect([(await rig.reader.getStatus()).online, (await rig.reader.getCounts()).unread]).toEqual([true, 18])
    },
  )

  test('in a library too small to test the network, all feeds are tried again once one answers', async ({ rig }) => {
    await importFeeds(rig, 2)
    const signIn = intercept(rig, () => ({ error: 'net::ERR_CERT_COMMON_NAME_INVALID' }))
    for (let step = 0; step < 10; step++) await rig.sleep(4 * HOUR)
    signIn()
    await rig.reader.refresh({ feedId: (await rig.reader.listFeeds())[0].id })
    await rig.pass(MINUTE)
    expect(await errors(rig)).toEqual([])
  })
})

describe('a proxy', () => {
  test.for([
    [status(407), 'asks for a user name and password'],
    [{ error: 'net::ERR_PROXY_CONNECTION_FAILED' }, 'cannot be reached'],
    [{ error: 'net::ERR_SOCKS_CONNECTION_FAILED' }, 'did not make the connection'],
    [{ error: 'net::ERR_TUNNEL_CONNECTION_FAILED' }, 'did not make the connection'],
  ])('that gives %o is named in the status, and no feed is marked as failing', async ([answer, words], { rig }) => {
    await importFeeds(rig, 4)
    rig.web.proxyFor = async () => 'proxy.example:3128'
    const restore = intercept(rig, () => answer)
    await rig.sleep(2 * HOUR)
    const message = expect.stringContaining(`The proxy at proxy.example:3128 ${words as string}`)
    expect([(await rig.reader.getStatus()).outage, await errors(rig)]).toEqual([message, []])
    expect(await rig.reader.subscribe({ url: FEED })).toMatchObject({ message: message })
    restore()
    await rig.pass(MINUTE)
    expect(await rig.reader.getStatus()).toMatchObject({ online: true, outage: null })
  })

  test('that answers 502 for every http site is named in the status, and no feed is marked as failing', async ({
    rig,
  }) => {
    await importFeeds(rig, 4, (n) => `http://site${n}.example/feed`)
    rig.web.proxyFor = async () => 'proxy.example:3128'
    const restore = intercept(rig, () => status(502))
    await rig.sleep(2 * HOUR)
    const message = expect.stringContaining('The proxy at proxy.example:3128 did not make the connection')
    expect([(await rig.reader.getStatus()).outage, await errors(rig)]).toEqual([message, []])
    restore()
    await rig.pass(MINUTE)
    expect(await rig.reader.getStatus()).toMatchObject({ online: true, outage: null })
  })

  test('is not blamed for the 502 of one site', async ({ rig }) => {
    const [first] = await importFeeds(rig, 4, (n) => `http://site${n}.example/feed`)
    rig.web.proxyFor = async () => 'proxy.example:3128'
    rig.web.serve({ [first]: status(502) })
    await rig.sleep(2 * HOUR)
    expect([(await rig.reader.getStatus()).online, (await errors(rig)).length]).toEqual([true, 1])
  })

  test('that answers 407 for one site does not stop the others', async ({ rig }) => {
    const [first] = await importFeeds(rig, 4)
    rig.web.serve({ [first]: status(407) })
    await rig.sleep(2 * HOUR)
    expect([(await rig.reader.getStatus()).online, (await errors(rig)).length]).toEqual([true, 1])
  })
})

describe('a truncated reply', () => {
  const { body } = rss(posts(1, 8))
  async function* upTo(length: number) {
    yield Buffer.from(body.slice(0, length))
    throw new Error('net::ERR_CONTENT_LENGTH_MISMATCH')
  }
  test.for([
    ['after its last byte', body.length, 8, null],
    ['in its closing tags', body.length - 12, 8, expect.stringContaining('cut short')],
    ['before its first post', 30, 5, expect.stringContaining('broke off')],
  ])(
    'cut %s has its complete posts stored, and starts no search for the feed',
    async ([, length, unread, error], { rig }) => {
      const feedId = await rig.subscribeToBlog()
      rig.web.serve({ [FEED]: { stream: upTo(length) } })
      await rig.reader.refresh({ feedId })
      expect(await rig.feed(feedId)).toMatchObject({ unread, error, lastLookAt: null })
    },
  )
})

describe('a feed that answers 404', () => {
  test('shows its error at once, but needs attention only after half a day', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    rig.web.serve({ [FEED]: status(404) })
    await rig.pass(10 * HOUR)
    expect(await rig.feed(feedId)).toMatchObject({ attention: null, errorDetail: 'HTTP 404' })
    await rig.pass(10 * HOUR)
    expect((await rig.feed(feedId)).attention).toBe('failing')
  })

  test('on YouTube for some hours causes no request other than its polls', async ({ rig }) => {
    const urls = await importFeeds(rig, 5, (n) => `https://www.youtube.com/feeds/videos.xml?channel_id=UC${n}`)
    rig.web.serve({
      'https://www.youtube.com/': homepage(),
      ...Object.fromEntries(urls.map((url) => [url, status(404)])),
    })
    // The site's icon is fetched once, soon after subscribing.
    await rig.pass(MINUTE)
    rig.web.requests = []
    await rig.pass(4 * HOUR)
    expect(new Set(rig.web.requests.map(({ url }) => url))).toEqual(new Set(urls))
    expect((await rig.reader.listFeeds()).filter(({ attention }) => attention)).toEqual([])
  })
})

describe('a host that sends Retry-After', () => {
  const onOneHost = (n: number) => `https://host.example/${n}.xml`

  test('gets no request for any of its feeds until then, even after a restart, and the unpolled feeds show no error', async ({
    rig,
  }) => {
    const urls = await importFeeds(rig, 20, onOneHost)
    for (const url of urls) rig.web.serve({ [url]: status(429, { 'retry-after': '7200' }) })
    rig.web.requests = []
    await rig.reader.refresh({})
    await rig.restart()
    await rig.reader.refresh({})
    await rig.pass(119 * MINUTE)
    expect([rig.web.requests.length, (await errors(rig)).length]).toEqual([2, 2])
    for (const url of urls) rig.web.serve({ [url]: feedAt(url, 3) })
    await rig.pass(2 * MINUTE)
    expect((await rig.reader.getCounts()).unread).toBe(60)
  })

  test('after every few requests, still has each feed polled in turn', async ({ rig }) => {
    const urls = await importFeeds(rig, 12, onOneHost)
    const times: number[] = []
    const isOverLimit = () => {
      times.push(rig.clock.now())
      return times.filter((at) => at > rig.clock.now() - HOUR).length > 4
    }
    for (const url of urls)
      rig.web.serve({ [url]: () => (isOverLimit() ? status(429, { 'retry-after': '7200' }) : feedAt(url, 3)) })
    await rig.pass(DAY / 2)
    expect((await rig.reader.getCounts()).unread).toBe(36)
  })
})
