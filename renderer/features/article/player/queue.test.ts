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
