import { expect, test } from 'vitest'
import { MINUTE, SECOND } from '../../shared/time'
import { redirect, START, status } from '../testing/samples'
import { clientOnFakeWeb } from './client.test-data'
import { SiteClient, type SiteRequest } from './site-client'

const OLD = 'http://orchard.example/'
const NEW = 'https://www.orchard.example/'

function setUp() {
  const { web, clock, http } = clientOnFakeWeb()
  const site = new SiteClient({ http, clock })
  const fetch = (url: string, more: Partial<SiteRequest> = {}) =>
    site.fetch({ url, from: null, requestOptions: { priority: 'backfill' }, expects: 'page', ...more })
  web.serve({ [`${OLD}post`]: redirect(301, `${NEW}post`), [`${NEW}post`]: { body: 'Pears' } })
  return { web, clock, fetch }
}

test('a redirect to another origin is followed, once that origin’s robots.txt has been read', async () => {
  const { web, fetch } = setUp()
  web.serve({ [`${OLD}robots.txt`]: { body: 'User-agent: *\nDisallow: /drafts' } })
  expect(await fetch(`${OLD}post`)).toMatchObject({ kind: 'page', answer: { permanentUrl: `${NEW}post` } })
  expect(web.requests.map(({ url }) => url)).toEqual([
    `${OLD}robots.txt`,
    `${OLD}post`,
    `${NEW}robots.txt`,
    `${NEW}post`,
  ])
})

test.each([
  ['forbids it', { body: 'User-agent: *\nDisallow: /post' }, 'forbidden'],
  ['fails to load', status(500), 'failed'],
  ['answers 429', status(429), 'wait'],
])('the target of a redirect is not requested if its own robots.txt %s', async (_, robots, kind) => {
  const { web, fetch } = setUp()
  web.serve({ [`${NEW}robots.txt`]: robots })
  expect(await fetch(`${OLD}post`)).toMatchObject({ kind })
  expect(web.hits(`${NEW}post`)).toEqual([])
})

test('the Crawl-delay of a redirect’s target is observed, except for the reader’s own request', async () => {
  const { web, clock, fetch } = setUp()
  web.serve({ [`${NEW}robots.txt`]: { body: 'User-agent: *\nCrawl-delay: 60' } })
  await fetch(`${OLD}post`, { requestOptions: { priority: 'user' } })
  expect(clock.now() - START).toBeLessThan(SECOND)
  await fetch(`${OLD}post`)
  expect(clock.now() - START).toBe(MINUTE)
})

test('a request that ignores robots.txt does not ask for it', async () => {
  const { web, fetch } = setUp()
  expect(await fetch(`${OLD}post`, { robots: 'ignore' })).toMatchObject({ kind: 'page' })
  expect(web.requests).toHaveLength(2)
})

test('a redirect into a private network is refused before its robots.txt is asked for', async () => {
  const { web, fetch } = setUp()
  web.dns.set('www.orchard.example', ['10.0.0.7'])
  expect(await fetch(`${OLD}post`)).toMatchObject({ kind: 'missing', failure: { problem: 'private' } })
  expect(web.requests.filter(({ url }) => url.startsWith(NEW))).toEqual([])
})
