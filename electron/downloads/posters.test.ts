import { expect } from 'vitest'
import { pictureAddress } from '../../shared/local-addresses'
import { posterOf } from '../../shared/posters'
import { test } from '../testing/engine-test'
import { post, rss } from '../testing/samples'

const PICTURE = { body: Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(200)]) }

test('the posters of videos are saved with their post, and the first is its thumbnail', async ({ rig }) => {
  const [youtube, vimeo] = ['https://youtu.be/abcdefghijk', 'https://vimeo.com/12'].map(posterOf)
  const still = 'https://i.vimeocdn.com/video/1_960'
  rig.web.serve({ [youtube]: PICTURE, [still]: PICTURE, [vimeo]: { body: JSON.stringify({ thumbnail_url: still }) } })
  const videos = '<iframe src="https://www.youtube.com/embed/abcdefghijk"></iframe><p>https://vimeo.com/12</p>'
  await rig.subscribeToBlog(rss([{ ...post(1), html: post(1).html + videos }]))
  await rig.settle()
  rig.web.online = false
  for (const poster of [youtube, vimeo]) expect(await rig.engine.picture(poster)).toMatchObject({ type: 'image/png' })
  expect(await rig.articles()).toMatchObject([{ thumbnail: pictureAddress(youtube) }])
})
