import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { HOME, homepage, status } from '../testing/samples'

// The feeds are real engines' output, made by scripts/make-engine-feeds.mjs.
const PATHS = { hugo: 'index.xml', jekyll: 'feed.xml', pelican: 'feeds/all.atom.xml', wordpress: 'feed/' }
const feedOf = (engine, count) => ({
  body: readFileSync(join(import.meta.dirname, `engine-feeds/${engine}-${count}.xml`)),
})
const engines = Object.keys(PATHS)
const engineChanges = engines.flatMap((from) => engines.filter((to) => to !== from).map((to) => [from, to]))

async function followAndRead(rig, engine) {
  const feedId = await rig.subscribeToBlog(feedOf(engine, 8), HOME + PATHS[engine])
  await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
  const ids = (await rig.articles()).map(({ id }) => id)
  await rig.reader.setRead({ ids, read: true })
  await rig.reader.setStarred({ ids: ids.slice(1, 3), starred: true })
  return { feedId, starred: ids.slice(1, 3) }
}

async function expectOnlyNewPostsUnread(rig, starred) {
  const newPosts = ['Blossom at last', 'Weeknotes']
  expect((await rig.titles()).filter((title) => title !== 'About')).toHaveLength(10)
  expect(await rig.titles({ view: 'unread' })).toEqual(newPosts)
  expect(rig.announced.map(({ title }) => title)).toEqual(newPosts)
  expect((await rig.articles({ view: 'starred' })).map(({ id }) => id)).toEqual(starred)
}

test.for(engineChanges)(
  'a blog that changes from %s to %s is followed to its new feed, and only its new posts are unread',
  async ([from, to], { rig }) => {
    const { feedId, starred } = await followAndRead(rig, from)
    rig.web.serve({
      [HOME + PATHS[from]]: status(404),
      [HOME]: homepage(PATHS[to]),
      [HOME + PATHS[to]]: feedOf(to, 10),
    })
    await rig.reader.refresh({ feedId })
    expect(await rig.reader.listMoves()).toMatchObject([{ status: 'applied', to: HOME + PATHS[to] }])
    await expectOnlyNewPostsUnread(rig, starred)
  },
)

test.for(engineChanges)(
  'a blog that changes from %s to %s at the same address has only its new posts unread',
  async ([from, to], { rig }) => {
    const { feedId, starred } = await followAndRead(rig, from)
    rig.web.serve({ [HOME + PATHS[from]]: feedOf(to, 10) })
    await rig.reader.refresh({ feedId })
    await expectOnlyNewPostsUnread(rig, starred)
  },
)

test('Hugo’s undated About page arrives read, and is listed just below the oldest post', async ({ rig }) => {
  await rig.subscribeToBlog(feedOf('hugo', 8))
  const [oldestPost, about] = (await rig.articles()).slice(-2)
  expect(about).toMatchObject({ title: 'About', read: true, publishedAt: oldestPost.publishedAt - 1 })
})
