import { expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { anotherRig, test } from '../testing/engine-test'
import { FEED, HOME, opml, post, posts, redirect, rss, START } from '../testing/samples'

const firstArticle = async (rig) => rig.reader.getArticle({ id: (await rig.articles())[0].id })

test('undated posts take the time first seen, and keep the feed’s order', async ({ rig }) => {
  const undated = (...numbers) => rss(numbers.map((n) => ({ ...post(n), date: null })))
  await rig.subscribeToBlog(undated(2, 7, 4))
  rig.clock.jump(HOUR)
  await rig.publish(undated(1, 2, 7, 4))
  const articles = await rig.articles()
  expect(articles.map(({ title }) => title)).toEqual([1, 2, 7, 4].map((n) => `Grafting ${n}`))
  expect(articles.map(({ publishedAt }) => publishedAt)).toEqual([START + HOUR, START, START, START])
})

test('a date in the future does not pin a post to the top', async ({ rig }) => {
  const pinned = { ...post(1), date: START + 900 * DAY }
  await rig.subscribeToBlog(rss([pinned]))
  rig.clock.jump(2 * HOUR)
  await rig.publish(rss([pinned, post(101)]))
  expect(await rig.titles()).toEqual(['Grafting 101', 'Grafting 1'])
})

test('an edit updates the text and the search index, and keeps the id, the date and the marks', async ({ rig }) => {
  await rig.subscribeToBlog(rss([post(1)]))
  const { id, publishedAt } = await firstArticle(rig)
  await rig.reader.setRead({ ids: [id], read: true })
  await rig.publish(rss([{ ...post(1), title: 'Budding', html: '<p>Rewritten from the ground up.</p>' }]))
  expect(await firstArticle(rig)).toMatchObject({
    id,
    publishedAt,
    read: true,
    title: 'Budding',
    html: '<p>Rewritten from the ground up.</p>',
  })
  expect([await rig.titles({ search: 'rewritten' }), await rig.titles({ search: 'decent' })]).toEqual([['Budding'], []])
})

test('an excerpt never replaces the text that it was cut from', async ({ rig }) => {
  await rig.subscribeToBlog(rss([post(1)]))
  const { html } = await firstArticle(rig)
  await rig.publish(rss([{ ...post(1), html: `${post(1).html.slice(0, 150)} […]</p>` }]))
  expect((await firstArticle(rig)).html).toBe(html)
})

test('a feed that was cut short changes no stored post, shows an error, and is fetched again in full', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 2)))
  const whole = rss(posts(1, 3))
  await rig.publish({ body: whole.body.slice(0, whole.body.indexOf('week 2') + 200), headers: { etag: '"same"' } })
  expect((await rig.feed(feedId)).error).toMatch(/cut short/)
  expect((await rig.articles()).map(({ excerpt }) => /week \d/.exec(excerpt)[0])).toEqual([
    'week 3',
    'week 2',
    'week 1',
  ])
  await rig.publish({ ...whole, headers: { etag: '"same"' } })
  expect(rig.web.hits(FEED).at(-1).status).toBe(200)
  expect(await rig.feed(feedId)).toMatchObject({ error: null, unread: 3 })
})

test('posts that leave the feed stay in the library, and do not come again as new', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.publish(rss([]))
  const ids = await rig.ids()
  expect(ids).toHaveLength(5)
  await rig.publish(rss(posts(1, 5), { title: 'Renamed' }))
  expect(await rig.ids()).toEqual(ids)
})

test('a feed that is set to notify announces new posts, but not those of its first delivery', async ({ rig }) => {
  await rig.reader.importOpml(opml({ url: FEED }))
  await rig.settle()
  const [{ id: feedId }] = await rig.reader.listFeeds()
  await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
  await rig.publish(rss(posts(1, 5)))
  await rig.publish(rss(posts(1, 6)))
  expect(rig.announced).toMatchObject([{ feedId, feedTitle: 'Orchard Diary', title: 'Grafting 6' }])
})

test('SQL in a title stays text, also when the journal is replayed after a crash', async ({ rig }) => {
  const title = `'); DROP TABLE articles; -- "$.x" \\ 🍏`
  await rig.subscribeToBlog(rss([{ ...post(1), title }], { title }))
  for (const each of [rig, await anotherRig(rig.directory)])
    expect(await each.articles()).toMatchObject([{ title, feedTitle: title }])
})

test('long after a move, the posts that a truncated download left out are still news', async ({ rig }) => {
  const moved = `${FEED}?v=2`
  const feedId = await rig.subscribeToBlog(rss(posts(1, 2)))
  rig.web.serve({ [moved]: rss(posts(1, 2)) })
  await rig.publish(redirect(301, moved))
  rig.clock.jump(HOUR)
  await rig.reader.refresh({})
  const whole = rss(posts(1, 4))
  for (const body of [whole.body.slice(0, whole.body.indexOf('week 3')), whole.body]) {
    rig.web.serve({ [moved]: { body } })
    await rig.reader.refresh({})
  }
  expect(await rig.feed(feedId)).toMatchObject({ url: moved, error: null, unread: 4 })
})

test('when a feed switches to excerpts, the page of its next post is fetched', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 5)))
  const cut = posts(1, 6).map((each) => ({ ...each, html: `<p>Notes on ${each.title}, and then some more of…</p>` }))
  cut[0].html = '<p>A summary that reads as a whole post.</p>'
  await rig.publish(rss(cut))
  await rig.pass(MINUTE)
  expect(rig.web.hits(post(6).link)).toHaveLength(1)
})

test('an undated About page sorts below the oldest post, and does not count as the newest', async ({ rig }) => {
  const about = { ...post(9), title: 'About', link: `${HOME}about/`, date: null }
  const feedId = await rig.subscribeToBlog(rss([...posts(1, 3), about]))
  expect(await rig.titles()).toEqual(['Grafting 3', 'Grafting 2', 'Grafting 1', 'About'])
  expect((await rig.feed(feedId)).newestPostAt).toBe(post(3).date)
})
