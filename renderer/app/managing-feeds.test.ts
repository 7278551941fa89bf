import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { post, posts, rss, test } from '../testing/store-test'

const dated = (n: number, date: number) => ({ ...post(n), date })

test('after an import, marking older posts read spares those of the last week', async ({ rig, launch }) => {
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
