import { expect } from 'vitest'
import { TICK } from '../engine/engine'
import { test } from '../testing/engine-test'
import { FEED } from '../testing/samples'

const at = (name: string) => new URL(name, FEED).href
const episode = (n: number, extra = '') =>
  `<item><guid>e${n}</guid><title>Episode ${n}</title><pubDate>0${n} Jan 2024 10:00:00 GMT</pubDate>
  <enclosure url="${at(`${n}.mp3`)}" type="audio/mpeg"/><itunes:duration>2:00:00</itunes:duration>${extra}</item>`
const show = (...items: string[]) => ({
  headers: { 'content-type': 'application/rss+xml' },
  body: `<rss version="2.0" xmlns:c="http://podlove.org/simple-chapters"><channel><title>Show</title>${items.join('')}</channel></rss>`,
})
const sound = { headers: { 'content-type': 'audio/mpeg' }, body: `ID3${'\0'.repeat(50_000)}` }

test('chapters come from the feed, or from the file that it names', async ({ rig }) => {
  const listed =
    '<c:chapters><c:chapter start="1:30.5" title="Two"/><c:chapter start="0" title="One"/><c:chapter start="soon" title="?"/></c:chapters>'
  const chapters = [{ startTime: 5, title: 'Hello' }, { startTime: 9, title: 'Art', toc: false }, null]
  rig.web.serve({ [at('2.json')]: { body: JSON.stringify({ chapters }) }, [at('3.json')]: { body: '{"chapters": [' } })
  await rig.subscribeToBlog(
    show(episode(1, listed), ...[2, 3].map((n) => episode(n, `<podcast:chapters url="${at(`${n}.json`)}"/>`))),
  )
  const ids = (await rig.ids()).toReversed()
  const found = await Promise.all(
    ids.map((articleId, index) => rig.reader.listChapters({ articleId, url: at(`${index + 1}.mp3`) })),
  )
  expect(found).toEqual([
    [
      { start: 0, title: 'One' },
      { start: 90.5, title: 'Two' },
    ],
    [{ start: 5, title: 'Hello' }],
    [],
  ])
})

test('a row has its episode’s length, and how far it has played', async ({ rig }) => {
  await rig.subscribeToBlog(show(episode(1)))
  const [{ id }] = await rig.articles()
  await rig.reader.setPlaybackPosition({ articleId: id, url: at('1.mp3'), seconds: 600 })
  expect((await rig.articles())[0].episode).toEqual({ seconds: 7200, position: 600 })
})

test('the newest episode is saved, and replaces the previous one unless the reader saved that', async ({ rig }) => {
  rig.web.serve(Object.fromEntries([1, 2, 3].map((n) => [at(`${n}.mp3`), sound])))
  const feedId = await rig.subscribeToBlog(show(episode(1), episode(2)))
  await rig.reader.saveEnclosure({ articleId: (await rig.articles())[1].id, url: at('1.mp3') })
  await rig.reader.updateFeeds({ feedIds: [feedId], keepEpisodes: 1 })
  const savedAfterTick = async () => {
    await rig.pass(TICK)
    const articles = await Promise.all((await rig.articles()).map(({ id }) => rig.reader.getArticle({ id })))
    return articles.map(({ enclosures }) => enclosures[0].saved)
  }
  expect(await savedAfterTick()).toEqual(['yes', 'yes'])
  await rig.publish(show(episode(1), episode(2), episode(3)))
  expect(await savedAfterTick()).toEqual(['yes', 'no', 'yes'])
})

test('a saved episode has its chapters when their file has gone, even after an edit', async ({ rig }) => {
  const named = `<podcast:chapters url="${at('1.json')}"/>`
  rig.web.serve({ [at('1.mp3')]: sound, [at('1.json')]: { body: '{"chapters":[{"startTime":5,"title":"Hello"}]}' } })
  await rig.subscribeToBlog(show(episode(1, named)))
  const which = { articleId: (await rig.articles())[0].id, url: at('1.mp3') }
  await rig.reader.saveEnclosure(which)
  await rig.settle()
  rig.web.serve({
    [at('1.json')]: { status: 404 },
    [FEED]: show(episode(1, `${named}<description>Notes</description>`)),
  })
  await rig.reader.refresh({})
  await rig.restart()
  expect(await rig.reader.listChapters(which)).toEqual([{ start: 5, title: 'Hello' }])
})

/** ID3v2.3, with a CHAP frame for each title, a minute apart. Each size here is below 128, and so needs no sync-safe encoding. */
function taggedSound(...titles: string[]) {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex')
  const frame = (name: string, ...parts: Buffer[]) =>
    Buffer.concat([Buffer.from(name), number(Buffer.concat(parts).length), Buffer.alloc(2), ...parts])
  const frames = titles.map((title, index) => {
    const times = [index * 60_000, (index + 1) * 60_000, 0xffffffff, 0xffffffff].map(number)
    return frame('CHAP', Buffer.from(`c${index}\0`), ...times, frame('TIT2', Buffer.from(`\0${title}`)))
  })
  const silence = Buffer.concat([Buffer.from('fffb9000', 'hex'), Buffer.alloc(413)])
  const tag = [Buffer.from('ID3\x03\0\0'), number(Buffer.concat(frames).length), ...frames]
  return { ...sound, body: Buffer.concat([...tag, ...Array.from({ length: 120 }, () => silence)]) }
}

test.for(['saved', 'streamed'])(
  'a %s episode whose feed has no chapters has those of its tags',
  async (how, { rig }) => {
    rig.web.serve({ [at('1.mp3')]: taggedSound('Hello', 'Ropes'), [at('2.mp3')]: sound })
    await rig.subscribeToBlog(show(episode(1), episode(2)))
    const found = []
    for (const [index, { id }] of (await rig.articles()).toReversed().entries()) {
      const which = { articleId: id, url: at(`${index + 1}.mp3`) }
      if (how === 'saved') await rig.reader.saveEnclosure(which)
      found.push(await rig.reader.listChapters(which))
    }
    expect(found).toEqual([
      [
        { start: 0, title: 'Hello' },
        { start: 60, title: 'Ropes' },
      ],
      [],
    ])
  },
)

test('the play queue keeps its order through a restart, and retention spares what is on it', async ({ rig }) => {
  await rig.subscribeToBlog(show(episode(1), episode(2), episode(3)))
  const ids = (await rig.ids()).toReversed()
  const change = (n, how) => rig.reader.changePlayQueue({ articleId: ids[n - 1], url: at(`${n}.mp3`), change: how })
  for (const n of [1, 2, 3, 1]) await change(n, 'add')
  await change(2, 'remove')
  for (const n of [3, 3, 2]) await change(n, 'moveUp')
  await rig.reader.setRead({ ids, read: true })
  await rig.reader.updateSettings({ keepReadDays: 1 })
  await rig.restart()
  await rig.passDays(2)
  expect((await rig.reader.getPlayQueue()).map(({ title }) => title)).toEqual(['Episode 3', 'Episode 1'])
  expect(await rig.titles()).toEqual(['Episode 3', 'Episode 1'])
})
