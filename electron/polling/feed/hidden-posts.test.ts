import { expect } from 'vitest'
import { DAY } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { countDown, FEED, HOME, homepage, post, rss, START, timeElement } from '../../testing/samples'
import { Site, titles } from '../../testing/site'

const withFixedEtag = (items) => ({ ...rss(items), headers: { etag: '"frozen"' } })

async function sleepDays(rig: Rig, days: number) {
  for (let day = 0; day < days; day++) await rig.sleep(DAY)
}

test.for([10, 1])(
  'posts that left a feed of %i while it wrongly answered 304 are fetched from the site',
  async (size, { rig }) => {
    const site = Object.assign(new Site(rig.web), { count: 270 })
    site.overrides.set('/feed.xml', () => withFixedEtag(countDown(site.count, site.count - size + 1).map(site.post)))
    const feedId = await rig.subscribe(HOME)
    await rig.reader.setRead({ ids: (await rig.articles()).map(({ id }) => id), read: true })
    await sleepDays(rig, 1)
    site.count = 300
    await sleepDays(rig, 30)
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(271, 300))
    expect((await rig.feed(feedId)).gaps).toEqual([])
  },
)

const monthly = [0, 1, 2].map((age) => ({ ...post(3 - age), date: START - age * 30 * DAY }))
const homepageWith = (markup: string) => ({ body: (homepage(FEED).body as string) + markup })

test.for([
  ['a time element', timeElement(START + 2 * DAY)],
  ['a dated link', '<a href="/2026/06/05/news">News</a>'],
])(
  'a post hidden by wrong 304s is fetched within nine days if the homepage has %s for it',
  async ([, markup], { rig }) => {
    const feedId = await rig.subscribeToBlog(withFixedEtag(monthly))
    await sleepDays(rig, 2)
    rig.web.serve({
      [FEED]: withFixedEtag([{ ...post(4), date: START + 2 * DAY }, ...monthly]),
      [HOME]: homepageWith(markup),
    })
    await sleepDays(rig, 9)
    expect((await rig.feed(feedId)).unread).toBe(4)
  },
)

test('a homepage that always shows today’s date costs one extra download of the feed', async ({ rig }) => {
  await rig.subscribeToBlog(rss(monthly))
  rig.web.serve({ [HOME]: () => homepageWith(timeElement(rig.clock.now())) })
  rig.web.requests = []
  await sleepDays(rig, 27)
  expect(rig.web.hits(FEED).filter(({ status }) => status === 200)).toHaveLength(1)
})
