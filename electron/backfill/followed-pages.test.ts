import { describe, expect } from 'vitest'
import { HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { countDown, HOME, status } from '../testing/samples'
import { Site } from '../testing/site'

async function unreadAfterRefresh(rig: Rig, feedId: number) {
  await rig.reader.refresh({ feedId })
  await rig.settle()
  return rig.titles({ unreadOnly: true })
}

async function follow(rig: Rig) {
  const { feedId } = await rig.reader.subscribe({ url: HOME, source: 'page' })
  await rig.settle()
  await rig.readAll()
  return feedId
}

describe('a followed page', () => {
  const feedless = (rig: Rig) => Object.assign(new Site(rig.web), { hasFeed: false })

  test('is the list of all posts, and not a front page of favourites', async ({ rig }) => {
    const site = feedless(rig)
    site.overrides.set('/', site.listOf([30, 3, 9, 14, 5, 20], { more: '<nav><a href="/blog/">Blog</a></nav>' }))
    site.overrides.set('/blog/', () => site.listOf(countDown(site.count, 20)))
    const feedId = await follow(rig)
    site.count = 36
    expect(await unreadAfterRefresh(rig, feedId)).toEqual(['Grafting 36'])
  })

  test('is offered at once, however long the Crawl-delay', async ({ rig }) => {
    feedless(rig).overrides.set('/robots.txt', { body: 'User-agent: *\nCrawl-delay: 600' })
    const began = rig.clock.now()
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
    expect(rig.clock.now() - began).toBeLessThan(MINUTE)
  })

  test('lists a post whose own page answers 403', async ({ rig }) => {
    const site = feedless(rig)
    const feedId = await follow(rig)
    site.count = 36
    site.overrides.set('/posts/grafting-36/', status(403))
    expect(await unreadAfterRefresh(rig, feedId)).toEqual(['Grafting 36'])
  })

  test('may be a plain list of titles', async ({ rig }) => {
    const site = feedless(rig)
    const trees = ['pear', 'plum', 'quince', 'medlar', 'apple', 'cherry', 'damson', 'walnut']
    const items = trees.map((tree) => `<li><a href="/how-to-graft-a-${tree}/">How to graft a ${tree}</a></li>`)
    site.overrides.set('/', { body: `<title>Orchard</title><ul>${items.join('')}</ul>` })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
  })

  test('may be a short list with dates that have no year', async ({ rig }) => {
    const site = feedless(rig)
    const items = [3, 2, 1].map(
      (n) => `<li><span>Jun 0${n}</span> <a href="/${n}a.html">Notes on grafting, part ${n}</a></li>`,
    )
    site.overrides.set('/', { body: `<title>Orchard</title><h2>2026</h2><ul>${items.join('')}</ul>` })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
  })
})

describe('a page that stands in for a lost feed', () => {
  async function standIn(rig: Rig) {
    const site = new Site(rig.web)
    const feedId = await rig.subscribe(HOME)
    await rig.readAll()
    site.hasFeed = false
    await unreadAfterRefresh(rig, feedId)
    expect((await rig.feed(feedId)).standIn).not.toBeNull()
    return { site, feedId }
  }

  test('is dropped when a stranger takes over the site, even under the same name', async ({ rig }) => {
    const { site, feedId } = await standIn(rig)
    const bonus = (n: number) => `<article><h2><a href="/bonus-${n}/">A bonus for you, part ${n}</a></h2></article>`
    site.overrides.set('/', { body: `<title>${site.title}</title>${[1, 2, 3].map(bonus).join('')}` })
    for (const n of [1, 2, 3]) site.overrides.set(`/bonus-${n}/`, { body: `<h1>Bonus ${n}</h1><p>Win ${n} times.</p>` })
    expect(await unreadAfterRefresh(rig, feedId)).toEqual([])
    expect(await rig.feed(feedId)).toMatchObject({ standIn: null, error: expect.any(String) })
  })

  test('comes back at the next check after an outage, with its notice still dismissed', async ({ rig }) => {
    const { site, feedId } = await standIn(rig)
    await rig.reader.dismissStandIn({ feedId })
    await rig.passDays(10)
    site.overrides.set('/', status(500))
    await unreadAfterRefresh(rig, feedId)
    expect((await rig.feed(feedId)).error).not.toBeNull()
    site.overrides.clear()
    site.count = 36
    await rig.sleep(27 * HOUR)
    expect(await rig.feed(feedId)).toMatchObject({ unread: 1, error: null, standIn: { dismissed: true } })
  })
})
