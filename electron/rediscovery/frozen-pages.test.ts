import { describe, expect } from 'vitest'
import { DAY, HOUR, WEEK } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, rss, status } from '../testing/samples'
import { Site } from '../testing/site'
import { NEW } from './scenes.test-data'

const withFixedEtag = (page) => ({ ...page, headers: { ...page.headers, etag: '"frozen"' } })

/** The homepage has been looked at once, and then lists another feed under the same ETag. */
async function relistUnderSameEtag(rig) {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [HOME]: withFixedEtag(homepage(FEED)) })
  await rig.reader.rediscover({ feedId })
  rig.web.serve({ [HOME]: withFixedEtag(homepage(NEW)), [NEW]: rss(posts(1, 6)) })
  return feedId
}

describe('a homepage that always answers 304', () => {
  test('is read again once its feed breaks', async ({ rig }) => {
    const feedId = await relistUnderSameEtag(rig)
    await rig.sleep(DAY)
    rig.web.serve({ [FEED]: status(404) })
    await rig.sleep(2 * HOUR)
    expect((await rig.feed(feedId)).url).toBe(NEW)
  })

  test('is read again when the reader asks for a look', async ({ rig }) => {
    const feedId = await relistUnderSameEtag(rig)
    await rig.sleep(HOUR)
    await rig.reader.rediscover({ feedId })
    expect(rig.web.hits(NEW)).not.toEqual([])
  })

  test('is fetched in full only every four weeks while its feed works', async ({ rig }) => {
    await relistUnderSameEtag(rig)
    rig.web.requests = []
    for (let look = 0; look < 4; look++) await rig.sleep(WEEK + DAY)
    expect(rig.web.hits(HOME).map((hit) => hit.status)).toEqual([304, 304, 304, 200])
  })
})

test('a followed page that always answers 304 is fetched in full after a day', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasFeed: false })
  const send = rig.web.send.bind(rig.web)
  rig.web.send = async (request) =>
    request.url === HOME && request.headers['if-none-match'] ? { status: 304, headers: {}, body: [] } : send(request)
  await rig.reader.subscribe({ url: HOME, source: 'page', homepage: HOME })
  await rig.settle()
  site.count += 1
  await rig.sleep(DAY + HOUR)
  await rig.reader.refresh({})
  await rig.settle()
  expect(await rig.titles()).toContain('Grafting 36')
})
