import { describe, expect } from 'vitest'
import { HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import { HOME, posts, rss, status } from '../testing/samples'
import { Site } from '../testing/site'

const [POST] = posts(1, 1)
const prose = (fruit) =>
  `<p>I cut the ${fruit} scion in winter and keep it cold, until the sap rises in the stock.</p>`.repeat(6)
const page = (html, title = POST.title) => ({
  body: `<title>${title}</title><article><h1>${title}</h1>${html}</article>`,
})
const open = async (rig) => rig.reader.getArticle({ id: (await rig.articles())[0].id })

describe('an article of several pages', () => {
  const address = (n) => `${POST.link}?page=${n}`
  const part = (fruit, next?) => page(`${prose(fruit)}<nav>${next ? `<a href="${address(next)}">Next</a>` : ''}</nav>`)

  async function subscribe(rig, third) {
    rig.web.serve({ [POST.link]: part('apple', 2), [address(2)]: part('pear', 3), [address(3)]: third })
    await rig.subscribeToBlog(rss([{ ...POST, html: '<p>I cut the apple scion in winter and keep it cold […]</p>' }]))
    return open(rig)
  }

  test('is fetched whole', async ({ rig }) => {
    expect((await subscribe(rig, part('plum'))).html).toMatch(/apple.*pear.*plum(?!.*…)/s)
  })

  test('is fetched whole on a site with no feed', async ({ rig }) => {
    const { link, title } = Object.assign(new Site(rig.web), { hasFeed: false }).post(35)
    rig.web.serve({
      [link]: page(`${prose('apple')}<nav><a href="?page=2">Next</a></nav>`, title),
      [`${link}?page=2`]: page(prose('medlar'), title),
    })
    await rig.reader.subscribe({ url: HOME, source: 'page', homepage: HOME })
    await rig.settle()
    expect(await rig.titles({ search: 'medlar' })).toEqual([title])
  })

  test('is not stored in part while one page fails temporarily', async ({ rig }) => {
    expect((await subscribe(rig, status(503))).hasFullText).toBe(false)
  })

  test('ends in a link to a page that is gone', async ({ rig }) => {
    expect((await subscribe(rig, status(404))).html).toMatch(/pear.*page=3">\[…\]/s)
  })

  test('is not ready for offline without a page, and is completed once that is back', async ({ rig }) => {
    const { id, missingText } = await subscribe(rig, status(404))
    expect(missingText).not.toBeNull()
    await rig.settle()
    expect((await rig.reader.getStatus()).incomplete).toBe(1)
    await expect(rig.reader.fetchFullText({ id })).rejects.toThrow(/further pages/)

    rig.web.serve({ [address(2)]: status(404) })
    await expect(rig.reader.fetchFullText({ id })).rejects.toThrow(/further pages/)
    expect((await open(rig)).html).toContain('pear')

    rig.web.serve({ [address(2)]: part('pear', 3), [address(3)]: part('plum') })
    await rig.pass(2 * HOUR)
    await rig.settle()
    expect((await rig.reader.getStatus()).incomplete).toBe(0)
    expect(await open(rig)).toMatchObject({ html: expect.stringContaining('plum'), missingText: null, earlierTexts: 0 })
  })

  test('ends where a page repeats another', async ({ rig }) => {
    expect((await subscribe(rig, part('apple', 4))).html).toMatch(/pear(?!.*(?:apple|…))/s)
  })
})

describe('a post that is only a link', () => {
  const link = 'https://far.example/quince'
  async function opened(rig, reply) {
    rig.web.serve({ [link]: reply })
    await rig.subscribeToBlog(rss([{ ...POST, link, html: '<a href="/item?id=1">Comments</a>' }]))
    expect(rig.web.requests.filter(({ url }) => url === link)).toEqual([])
    expect((await open(rig)).missingText).toEqual({ isFetching: true, reason: null })
    await rig.settle()
    return open(rig)
  }

  test('gets its page when it is opened, whatever the page’s title, and keeps its link', async ({ rig }) => {
    expect((await opened(rig, page(prose('quince'), 'Far Orchard'))).html).toMatch(/Comments.*quince/s)
  })

  test('says so when it leads to a file', async ({ rig }) => {
    expect(
      (await opened(rig, { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.4' })).missingText.reason,
    ).toMatch(/to a file/)
  })
})
