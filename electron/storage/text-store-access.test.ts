import { expect, vi } from 'vitest'
import { test } from '../testing/engine-test'
import { diskError } from '../testing/faulty-disk'
import { FEED, posts, rss } from '../testing/samples'

test('a long feed goes to the text store in parts, and each post keeps its own text', async ({ rig }) => {
  const adding = vi.spyOn(rig.workers.textStoreWrites, 'addArticles')
  await rig.subscribeToBlog(rss(posts(1, 520).map((post) => ({ ...post, html: `<p>About ${post.title}.</p>` }))))
  expect(adding.mock.calls.map(([articles]) => articles.length)).toEqual([200, 200, 120])
  const articles = await rig.articles()
  for (const { id, title } of [articles[0], articles.at(-1)])
    expect(JSON.stringify(await rig.reader.getArticle({ id }))).toContain(`About ${title}.`)
})

test('if the disk fills between two parts, the next poll stores each post once', async ({ rig }) => {
  await rig.subscribeToBlog()
  const { textStoreReads, textStoreWrites } = rig.workers
  const { addArticles } = textStoreWrites
  vi.spyOn(textStoreWrites, 'addArticles')
    .mockImplementationOnce(addArticles)
    .mockRejectedValueOnce(diskError('ENOSPC'))
  rig.web.serve({ [FEED]: rss(posts(1, 210).map((post) => ({ ...post, html: '<p>Pears.</p>' }))) })
  await expect(rig.reader.refresh({})).rejects.toThrow(/disk/)
  expect(await rig.titles()).toHaveLength(5)
  await rig.reader.refresh({})
  expect((await rig.reader.getCounts()).unread).toBe(210)
  await rig.passDays(2)
  expect(await textStoreReads.articleIds()).toHaveLength(210)
})
