import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, rss, START } from '../testing/samples'
import { deadBlog, from, PARKED } from './scenes.test-data'

const NEW = 'https://grove.example/'
const NEW_FEED = `${NEW}feed.xml`
const redirect = { status: 301, headers: { location: NEW } }

test.for([
  ['a redirect', HOME, redirect],
  [
    'a note',
    HOME,
    { body: `<title>Orchard Diary</title><p>This blog has moved to <a href="${NEW}">grove.example</a>.` },
  ],
  ['a feed’s new address', FEED, rss([], { head: `<itunes:new-feed-url>${NEW_FEED}</itunes:new-feed-url>` })],
] as const)(
  '%s that survives only in the Wayback Machine leads to the blog, and the move can be undone',
  async ([, url, page], { rig }) => {
    const { archive, run, feedId } = await deadBlog(rig)
    rig.web.serve({ [NEW]: homepage(NEW_FEED), [NEW_FEED]: rss(run(10, 17), { home: NEW }) })
    archive.locationPrefix = '//archive.example'
    archive.capture(url, START - 200 * DAY, page)
    for (let day = 1; day < 40; day++) archive.capture(url, START - day * DAY, { body: `${PARKED.body} ${day}` })
    await rig.reader.rediscover({ feedId, from })
    const moves = await rig.reader.listMoves()
    expect(moves).toMatchObject([{ status: 'applied', to: NEW_FEED }])
    expect(moves[0].reason).toContain('Wayback Machine')
    await rig.reader.undoMove(moves[0])
    await rig.reader.rediscover({ feedId, from })
    expect((await rig.feed(feedId)).url).toBe(FEED)
  },
)

test.for([
  ['Lucky Spins', []],
  ['Orchard Diary', [{ status: 'suggested' }]],
] as const)('a site with none of the posts, called %s, is at most suggested', async ([title, moves], { rig }) => {
  const { archive, feedId } = await deadBlog(rig)
  rig.web.serve({
    [NEW]: homepage(NEW_FEED),
    [NEW_FEED]: rss(posts(1, 5, { topic: 'Casino', home: NEW }), { title, home: NEW }),
  })
  archive.capture(HOME, START - DAY, redirect)
  await rig.reader.rediscover({ feedId, from })
  expect(await rig.reader.listMoves()).toMatchObject(moves)
})
