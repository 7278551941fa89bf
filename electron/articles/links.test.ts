import { DatabaseSync } from 'node:sqlite'
import { expect } from 'vitest'
import { MINUTE } from '../../shared/time'
import { textStorePath, articlesPath } from '../storage/library-files'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, post, posts, redirect, rss } from '../testing/samples'

const NEW_HOME = 'https://cider.example/'
const PEARS = 'https://pears.example/'

const titlesAt = async (rig: Rig, ...urls: string[]) =>
  (await rig.reader.findHeldPosts({ urls })).map((stored) => stored?.title ?? null)
const idOf = async (rig: Rig, title: string) => (await rig.articles()).find((each) => each.title === title)!.id
const linkingTo = async (rig: Rig, title: string) =>
  (await rig.reader.listLinkingPosts({ id: await idOf(rig, title) })).map((each) => each.title)

function pears(n: number, href: string) {
  const item = post(n, { home: PEARS, topic: 'Pears' })
  return { ...item, html: `${item.html}<p><a title="See" href="${href}">this</a></p>` }
}
const servePears = (rig: Rig, ...items: ReturnType<typeof post>[]) =>
  rig.web.serve({ [`${PEARS}feed`]: rss(items, { title: 'Pears', home: PEARS }) })

test('a link finds its post however it is spelt, and no post on another site', async ({ rig }) => {
  await rig.subscribeToBlog()
  const spellings = ['http://www.orchard.example/grafting/2/', `${HOME}grafting/2?utm_source=mail#cuts`]
  const others = [`${PEARS}grafting/2`, `${HOME}grafting/2?page=2`, `${HOME}grafting`, HOME, 'mailto:a@b.example', '']
  expect(await titlesAt(rig, ...spellings, ...others)).toEqual(['Grafting 2', 'Grafting 2', ...others.map(() => null)])
})

test('posts that share a page are told apart by the fragment', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 2).map((each, at) => ({ ...each, link: `${HOME}june#a${2 - at}` }))))
  expect(await titlesAt(rig, `${HOME}june#a1`, `${HOME}june#a2`, `${HOME}june`)).toEqual([
    'Grafting 1',
    'Grafting 2',
    null,
  ])
})

test('after a move, old and new addresses lead to a post, and links by either are listed', async ({ rig }) => {
  await rig.subscribeToBlog()
  servePears(rig, pears(2, `${NEW_HOME}notes/4?a=1&amp;b=2`), pears(1, `${HOME}grafting/4#cuts`))
  await rig.subscribe(`${PEARS}feed`)
  const moved = [5, 4, 3].map((n) => ({ ...post(n), link: `${NEW_HOME}notes/${n}?a=1&b=2` }))
  rig.web.serve({ [`${NEW_HOME}feed`]: rss(moved, { home: NEW_HOME }), [FEED]: redirect(301, `${NEW_HOME}feed`) })
  const feedId = (await rig.articles())[0]!.feedId
  await rig.reader.updateFeed({ feedId, url: `${NEW_HOME}feed` })
  await rig.reader.refresh({ feedId })
  await rig.restart()
  // The new feed no longer lists the first post, so its path is assumed to be the same on the new host.
  const urls = [`${HOME}grafting/4`, `${NEW_HOME}notes/4?b=2&a=1`, `${NEW_HOME}grafting/1`]
  expect(await titlesAt(rig, ...urls)).toEqual(['Grafting 4', 'Grafting 4', 'Grafting 1'])
  expect(await linkingTo(rig, 'Grafting 4')).toEqual(['Pears 2', 'Pears 1'])
})

test('the list of linking posts follows an edit and unsubscribing, and leaves out the post itself', async ({ rig }) => {
  const own = post(1)
  await rig.subscribeToBlog(rss([{ ...own, html: `${own.html}<a href="${own.link}">Permalink</a>` }]))
  servePears(rig, pears(2, own.link), pears(1, own.link))
  const feedId = await rig.subscribe(`${PEARS}feed`)
  servePears(rig, pears(2, `${HOME}about`), pears(1, own.link))
  await rig.reader.refresh({ feedId })
  expect(await linkingTo(rig, 'Grafting 1')).toEqual(['Pears 1'])
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  expect([await linkingTo(rig, 'Grafting 1'), await titlesAt(rig, `${PEARS}pears/1`)]).toEqual([[], [null]])
})

test('a link to a page does not lead to a link blog’s post about that page', async ({ rig }) => {
  const comments = posts(1, 5).map((each, at) => ({
    ...each,
    guid: each.link,
    link: `https://site${at}.example/story`,
  }))
  await rig.subscribeToBlog(rss(comments))
  expect(await titlesAt(rig, 'https://site0.example/story', `${HOME}grafting/5`)).toEqual([null, 'Grafting 5'])
})

test('upkeep indexes the posts of a library that predates the link index', async ({ rig }) => {
  await rig.subscribeToBlog()
  servePears(rig, pears(1, `${HOME}grafting/4`))
  await rig.subscribe(`${PEARS}feed`)
  await rig.restart(() => {
    using articles = new DatabaseSync(articlesPath(rig.directory))
    using textStore = new DatabaseSync(textStorePath(rig.directory))
    articles.exec('DELETE FROM addresses; UPDATE unindexed_addresses SET last_id = 6')
    textStore.exec("INSERT INTO links (links) VALUES ('delete-all'); UPDATE unindexed_links SET last_id = 6")
  })
  expect(await linkingTo(rig, 'Grafting 4')).toEqual([])
  await rig.pass(6 * MINUTE)
  expect(await linkingTo(rig, 'Grafting 4')).toEqual(['Pears 1'])
})
