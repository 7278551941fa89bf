import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { FEED, post, posts, rss, test } from '../testing/window-test'

const dated = (n: number, date: number) => ({ ...post(n), date })

test('a feed’s figures cover its last three months', async ({ rig }) => {
  const now = rig.clock.now()
  const feedId = await rig.subscribeToBlog(
    rss([dated(1, now - 200 * DAY), dated(2, now - 9 * DAY), dated(3, now - 2 * DAY)]),
  )
  await rig.reader.setRead({ ids: [(await rig.articles())[0].id], read: true })
  const [figures] = await rig.reader.listFeedFigures({ withSpace: true })
  expect(figures).toMatchObject({ feedId, postsAWeek: 2 / 13, shareRead: 0.5 })
  expect(figures.bytes).toBeGreaterThan(100)
})

test('an old blog is not flagged as silent when added, and is flagged later with its last post’s date', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog(rss([dated(1, rig.clock.now() - 500 * DAY)]))
  const [{ publishedAt }] = await rig.articles()
  expect((await rig.feed(feedId)).attention).toBeNull()
  await rig.sleep(400 * DAY)
  expect(await rig.feed(feedId)).toMatchObject({ attention: 'silent', silentSince: publishedAt })
})

test('unsaved articles are listed with a reason, and Save all can be limited to some feeds', async ({ rig }) => {
  const [item] = posts(1, 1)
  const feedId = await rig.subscribeToBlog(
    rss([{ ...item, html: `${item.html}<img src="${new URL('lost.png', FEED).href}">` }]),
  )
  await expect
    .poll(() => rig.reader.listUnsaved(), { timeout: 20_000 })
    .toMatchObject([{ title: item.title, lacks: 'picture' }])
  expect(await rig.reader.saveForOffline({ feedIds: [feedId + 1] })).toEqual({ count: 0 })
  expect(await rig.reader.saveForOffline({ feedIds: [feedId] })).toEqual({ count: 1 })
})

test('the offer after an import marks only posts older than a week', async ({ rig, launch }) => {
  await rig.sleep(Math.max(DAY, Date.now() - rig.clock.now()))
  const feedId = await rig.subscribeToBlog(rss([dated(1, Date.now() - 10 * DAY), dated(2, Date.now() - 2 * DAY)]))
  await launch()
  await (await import('../features/importing/mark-older')).markOlderPostsRead([feedId])
  expect(await rig.titles({ view: 'unread' })).toEqual(['Grafting 2'])
})

test.for([
  ['keeps a highlighted article open', true],
  ['closes an article that is not kept', false],
])('unsubscribing %s', async ([, isHighlighted], { rig, launch }) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 1)))
  const [{ id, excerpt }] = await rig.articles()
  if (isHighlighted) await rig.reader.addHighlight({ articleId: id, exact: excerpt.split(' ')[0] })
  const ui = await launch()
  const { useArticle, closeArticleOf } = await import('../state/articles/open-article')
  await ui.step(1, 'article')
  await expect.poll(() => useArticle.getState().article?.id).toBe(id)
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await closeArticleOf([feedId])
  expect(ui.useNavigation.getState().articleId).toBe(isHighlighted ? id : null)
})
