import { expect, vi } from 'vitest'
import { test } from '../testing/engine-test'
import { posts, rss } from '../testing/samples'

test('a long feed goes to the text store in parts, and each post keeps its own text', async ({ rig }) => {
  const adding = vi.spyOn(rig.workers.textStoreWrites, 'addArticles')
  await rig.subscribeToBlog(rss(posts(1, 520).map((post) => ({ ...post, html: `<p>About ${post.title}.</p>` }))))
  expect(adding.mock.calls.map(([articles]) => articles.length)).toEqual([200, 200, 120])
  const articles = await rig.articles()
  for (const { id, title } of [articles[0], articles.at(-1)])
    expect(JSON.stringify(await rig.reader.getArticle({ id }))).toContain(`About ${title}.`)
})
