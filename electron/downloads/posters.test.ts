import { expect } from 'vitest'
import { pictureAddress } from '../../shared/local-addresses'
import { posterOf } from '../../shared/posters'
import { test } from '../testing/engine-test'
import { FEED, png, post, rss } from '../testing/samples'

const LOCKED = { status: 401, headers: { 'www-authenticate': 'Basic' } }

test('the posters of videos are saved with their post, and the first is its thumbnail', async ({ rig }) => {
  const [youtube, vimeo] = ['https://youtu.be/abcdefghijk', 'https://vimeo.com/12'].map(posterOf)
  const still = 'https://i.vimeocdn.com/video/1_960'
  rig.web.serve({ [youtube]: png(200), [still]: png(200), [vimeo]: { body: JSON.stringify({ thumbnail_url: still }) } })
  const videos = '<iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe><p>https://vimeo.com/12</p>'
  await rig.subscribeToBlog(rss([{ ...post(1), html: post(1).html + videos }]))
  await rig.settle()
  rig.web.online = false
  for (const poster of [youtube, vimeo]) expect(await rig.engine.picture(poster)).toMatchObject({ type: 'image/png' })
  expect(await rig.articles()).toMatchObject([{ thumbnail: pictureAddress(youtube) }])
})

const VIMEO = posterOf('https://vimeo.com/12')
const withVideo = rss([{ ...post(1), html: `${post(1).html}<p>https://vimeo.com/12</p>` }])

test("a video's site is told neither the password nor the address of a private feed", async ({ rig }) => {
  rig.web.serve({ [VIMEO]: { status: 403 }, [FEED]: ({ headers }) => (headers.authorization ? withVideo : LOCKED) })
  await rig.subscribe(FEED.replace('://', '://ann:secret@'))
  await rig.settle()
  const sent = rig.web.hits(VIMEO).map(({ headers }) => [headers.authorization, headers.referer])
  expect(sent).toEqual([[undefined, undefined]])
})

test("a video's site cannot name a private address, though the feed is on one", async ({ rig }) => {
  const still = 'https://nas.example/still.png'
  for (const url of [FEED, still]) rig.web.dns.set(new URL(url).hostname, ['192.168.1.9'])
  rig.web.serve({ [FEED]: withVideo, [still]: png(200), [VIMEO]: { body: JSON.stringify({ thumbnail_url: still }) } })
  await rig.subscribe(FEED)
  await rig.settle()
  expect([rig.web.hits(VIMEO).length, rig.web.hits(still).length]).toEqual([1, 0])
})

test('no poster is saved while downloads are paused', async ({ rig }) => {
  await rig.reader.updateSettings({ downloadsPaused: true })
  await rig.subscribeToBlog(withVideo)
  await rig.settle()
  expect(rig.web.hits(VIMEO)).toHaveLength(0)
  await rig.reader.updateSettings({ downloadsPaused: false })
  await rig.settle()
  expect(rig.web.hits(VIMEO)).toHaveLength(1)
})
