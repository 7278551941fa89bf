import { expect, vi } from 'vitest'
import { HOUR, MINUTE, SECOND } from '../../shared/time'
import { test } from '../testing/engine-test'
import { opml, posts, redirect, rss, SVG } from '../testing/samples'

const waiting = async (rig) => (await rig.reader.getStatus()).downloads.waiting

/** Imports a feed of three illustrated posts for each host of pictures, with downloads paused. */
async function importBlogs(rig, pictureHosts: string[]) {
  await rig.reader.updateSettings({ downloadsPaused: true })
  const feeds = pictureHosts.map((host, n) => {
    const home = `http://site${n}.example/`
    const items = posts(1, 3, { home, at: rig.clock.now() - n * HOUR }).map((post, place) => {
      return { ...post, html: `${post.html}<img src="http://${host}/${n}-${place}.svg">` }
    })
    rig.web.serve({ [`${home}feed`]: rss(items, { home }) })
    return { url: `${home}feed` }
  })
  await rig.reader.importOpml(opml(...feeds))
  await rig.settle()
}

test.for([
  [1, 'in place'],
  [1, 'from a private address'],
  [4, 'in place'],
  [4, 'from a private address'],
])(
  'with %i feeds, pictures are still fetched after 40 hours behind a captive portal that answers %s',
  async ([count, how], { rig }) => {
    await importBlogs(rig, Array(count).fill('pictures.example'))
    rig.web.serve({ 'pictures.example': SVG })
    const { send } = rig.web
    const page = { status: 200, headers: {}, body: [Buffer.from('<html><title>Hotel</title>')] }
    rig.web.send = async () => (how === 'in place' ? page : { ...redirect(302, 'http://10.0.0.1/'), body: [] })
    await rig.reader.updateSettings({ downloadsPaused: false })
    for (let step = 0; step < 20; step++) await rig.sleep(2 * HOUR)
    rig.web.send = send
    await rig.pass(HOUR)
    expect(rig.web.requests.filter(({ url }) => url.endsWith('.svg'))).toHaveLength(3 * Number(count))
    expect(await waiting(rig)).toBe(0)
  },
)

test('a picture host that never answers holds up the others for one time-out', async ({ rig }) => {
  await importBlogs(rig, [...Array(5).fill('silent.example'), 'pictures.example'])
  rig.web.serve({ 'silent.example': () => new Promise(() => {}), 'pictures.example': SVG })
  const askedOf = (host: string) => rig.web.requests.filter(({ url }) => url.includes(host))
  await rig.reader.updateSettings({ downloadsPaused: false })
  await vi.waitFor(() => expect(askedOf('silent')).toHaveLength(1), 20 * SECOND)
  await rig.clock.advance(MINUTE / 2)
  await vi.waitFor(() => expect(askedOf('pictures')).toHaveLength(3), 20 * SECOND)
  expect(askedOf('silent')).toHaveLength(1)
})
