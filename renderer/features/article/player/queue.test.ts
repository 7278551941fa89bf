import { expect } from 'vitest'
import { FEED, test } from '../../../testing/store-test'

const recordingUrl = (n: number) => new URL(`${n}.mp3`, FEED).href
const item = (n: number, enclosure = '') => `<item><guid>e${n}</guid><title>Episode ${n}</title>
  <pubDate>0${n} Jan 2024 10:00:00 GMT</pubDate>${enclosure}</item>`

test('the queue survives a restart, and skips a post that has no recording', async ({ rig, launch }) => {
  const items = item(1) + item(2, `<enclosure url="${recordingUrl(2)}" type="audio/mpeg"/>`)
  await rig.subscribeToBlog({
    headers: { 'content-type': 'application/rss+xml' },
    body: `<rss version="2.0"><channel><title>Show</title>${items}</channel></rss>`,
  })
  const [second, first] = await rig.articles()
  await launch()
  const { changeQueue } = await import('./queue')
  await changeQueue({ articleId: first.id, url: recordingUrl(1) }, 'add')
  await changeQueue({ articleId: second.id, url: recordingUrl(2) }, 'add')
  const ui = await launch()
  const { loadQueue, playNext, useQueue } = await import('./queue')
  await loadQueue()
  await playNext()
  expect((await import('./store')).usePlayer.getState().track?.title).toBe('Episode 2')
  expect(ui.message()).toContain('Episode 1')
  expect([useQueue.getState().entries, await rig.reader.getPlayQueue()]).toEqual([[], []])
})

/** A post with three files, whose addresses differ only in their queries. */
const audiobook = (token: string) => ({
  headers: { 'content-type': 'application/rss+xml' },
  body: `<rss version="2.0"><channel><title>Show</title>${item(
    1,
    [1, 2, 3].map((n) => `<enclosure url="/get.php?id=${n}&amp;token=${token}" type="audio/mpeg"/>`).join(''),
  )}</channel></rss>`,
})

test.for(['new', 'old'])(
  'of files that differ only in their queries, the queued one plays: %s token',
  async (token, { rig, launch }) => {
    await rig.subscribeToBlog(audiobook('new'))
    const [{ id }] = await rig.articles()
    await launch()
    const { changeQueue, playNext, useQueue } = await import('./queue')
    for (const n of [3, 2])
      await changeQueue({ articleId: id, url: new URL(`/get.php?id=${n}&token=${token}`, FEED).href }, 'add')
    await playNext()
    expect((await import('./store')).usePlayer.getState().track?.enclosure.url).toContain('id=3&token=new')
    expect(useQueue.getState().entries).toMatchObject([{ url: expect.stringContaining('id=2') }])
  },
)

test.for([
  [
    'another host',
    ['https://cdn.example/v2/one.mp3', 'https://cdn.example/v2/two.mp3'],
    'https://cdn.example/v2/two.mp3',
  ],
  ['names that cannot be matched', ['https://cdn.example/a.mp3', 'https://cdn.example/b.mp3'], undefined],
  ['a single file of another name', ['https://cdn.example/a.mp3'], 'https://cdn.example/a.mp3'],
] as const)(
  'a queued file is not mixed up with its siblings after a move to %s',
  async ([, urls, played], { rig, launch }) => {
    const files = urls.map((url) => `<enclosure url="${url}" type="audio/mpeg"/>`).join('')
    await rig.subscribeToBlog({
      body: `<rss version="2.0"><channel><title>Show</title>${item(1, files)}</channel></rss>`,
    })
    const [{ id }] = await rig.articles()
    await launch()
    const { changeQueue, playNext } = await import('./queue')
    await changeQueue({ articleId: id, url: new URL('/two.mp3', FEED).href }, 'add')
    await playNext()
    expect((await import('./store')).usePlayer.getState().track?.enclosure.url).toBe(played)
  },
)

test('the play key resumes the file that was paused or begun, not the first of the post', async ({ rig, launch }) => {
  await rig.subscribeToBlog(audiobook('new'))
  const [{ id }] = await rig.articles()
  await launch()
  const article = await rig.reader.getArticle({ id })
  const { url } = article.enclosures[1]!
  const { playOrPause, savePosition, togglePlayback, usePlayer } = await import('./store')
  await playOrPause(id, url)
  await togglePlayback(article)
  await togglePlayback(article)
  expect(usePlayer.getState()).toMatchObject({ playing: true, track: { enclosure: { url } } })

  await savePosition(id, url, 60)
  usePlayer.setState({ track: null, playing: false })
  await togglePlayback(article)
  expect(usePlayer.getState().track?.enclosure).toMatchObject({ url, position: 60 })
})
