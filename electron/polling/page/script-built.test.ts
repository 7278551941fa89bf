import { expect } from 'vitest'
import { DAY } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { FEED, HOME, rss, START, status } from '../../testing/samples'

const NAMES = 'quince apple medlar pear damson cherry sloe fig walnut bramble gage hazel'.split(' ')
const postOf = (name: string, place: number) => ({
  title: `The ${name} harvest`,
  link: `${HOME}blog/${name}`,
  date: START - (30 - place) * DAY,
  html: `<p>${`We picked every ${name} before the rain came. `.repeat(12)}</p>`,
})
const newestFirst = (names: string[]) => names.map((name) => `The ${name} harvest`).toReversed()
const shell = (body: string) => ({
  body: `<title>Orchard Diary</title>${body}<script src="/_next/static/a.js"></script>`,
})

/** Its sitemap is in alphabetical order, and gives every page the time of the build. */
function serve(rig: Rig, names: string[]) {
  const posts = names.map(postOf)
  const urls = [`${HOME}about`, `${HOME}shop/jam`, ...posts.map(({ link }) => link).toSorted()]
  const entries = urls.map((url) => `<url><loc>${url}</loc><lastmod>2026-01-01</lastmod></url>`)
  rig.web.serve({
    [HOME]: shell(`<a href="/blog">Blog</a><p>${'A farm on a hill. '.repeat(30)}</p>`),
    [`${HOME}blog`]: shell(`<p>${'Notes from the farm. '.repeat(30)}</p><div id="posts"></div>`),
    [`${HOME}sitemap-index.xml`]: { body: `<sitemapindex><sitemap><loc>${HOME}0.xml</loc></sitemap></sitemapindex>` },
    [`${HOME}0.xml`]: { body: `<urlset>${entries.join('')}</urlset>` },
  })
  for (const { link, title, date, html } of posts)
    rig.web.serve({
      [link]: { body: `<title>${title}</title><h1>${title}</h1><p>${new Date(date).toDateString()}</p>${html}` },
    })
}

async function follow(rig: Rig) {
  const offer = await rig.reader.subscribe({ url: HOME })
  if (offer.status !== 'choose') throw new Error(JSON.stringify(offer))
  const result = await rig.reader.subscribe({ url: offer.candidates[0].url, source: 'page' })
  if (result.status !== 'subscribed') throw new Error(JSON.stringify(result))
  await rig.settle()
  return result.feedId
}

test('a list that scripts build is followed through the sitemap: its latest ten posts, new posts and archive', async ({
  rig,
}) => {
  serve(rig, NAMES)
  const feedId = await follow(rig)
  expect(await rig.titles()).toEqual(newestFirst(NAMES).slice(0, 10))

  serve(rig, [...NAMES, 'mulberry'])
  rig.web.requests = []
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect(await rig.titles()).toEqual(newestFirst([...NAMES, 'mulberry']).slice(0, 11))
  expect(rig.web.requests.filter(({ url }) => url.includes('/blog/')).map(({ url }) => url)).toEqual([
    `${HOME}blog/mulberry`,
  ])
  expect(await rig.feed(feedId)).toMatchObject({ title: 'Orchard Diary', error: null, gaps: [] })

  await rig.reader.fetchArchive({ feedId })
  await rig.settle()
  expect(await rig.titles()).toEqual(newestFirst([...NAMES, 'mulberry']))
})

test('the sitemap of a rebuilt site stands in for its lost feed', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(rss(NAMES.map(postOf).slice(6, 11).toReversed()))
  await rig.reader.setRead({ ids: (await rig.articles()).map(({ id }) => id), read: true })
  serve(rig, NAMES)
  rig.web.serve({ [FEED]: status(404) })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect(await rig.titles({ unreadOnly: true })).toEqual(['The hazel harvest'])
  expect(await rig.feed(feedId)).toMatchObject({ error: null, standIn: { url: `${HOME}blog` } })
})

test('a site whose posts need scripts too is refused, with that reason', async ({ rig }) => {
  serve(rig, NAMES)
  for (const { link } of NAMES.map(postOf)) rig.web.serve({ [link]: shell('<div id="root">Loading…</div>') })
  expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ message: t('pageProblem.scripts') })
})

test('a list whose links lead to no posts is an error', async ({ rig }) => {
  rig.web.serve({ [HOME]: shell(NAMES.map((name) => `<h2><a href="/${name}">The ${name} app</a></h2>`).join('')) })
  expect(await rig.feed(await follow(rig))).toMatchObject({ error: t('pageProblem.no-posts') })
})
