import { expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, post, redirect, rss, status, SVG } from '../testing/samples'
import { SENTENCE } from './samples.test-data'

const credentials = { username: 'ann', password: 'pippin' }
const behindPassword =
  (page, otherwise = status(401)) =>
  ({ headers }) =>
    headers.authorization === `Basic ${btoa('ann:pippin')}` ? page : otherwise

const OWN = `${HOME}scion.svg`
const ELSEWHERE = 'https://pictures.example/scion.svg'
const EPISODE = `${HOME}1.mp3`
const pageEnding = (words: string) => ({
  body: `<title>Grafting 1</title><article>${`<p>${SENTENCE}</p>`.repeat(20)}<p>${words}</p></article>`,
})

/** Subscribes, and locks the keyring before anything is downloaded. */
async function subscribeAndLock(rig: Rig, fields = {}) {
  await rig.reader.updateSettings({ downloadsPaused: true })
  rig.web.serve({ [FEED]: behindPassword(rss([{ ...post(1), ...fields }])) })
  const { feedId } = await rig.reader.subscribe({ url: FEED, credentials })
  await rig.settle()
  rig.isKeyringLocked = true
  await rig.reader.updateSettings({ downloadsPaused: false })
  await rig.settle()
  return { feedId, id: (await rig.articles())[0].id }
}

async function unlockAfterDays(rig: Rig) {
  for (let day = 0; day < 8; day++) await rig.sleep(DAY)
  rig.isKeyringLocked = false
  await rig.sleep(HOUR)
  await rig.pass(MINUTE)
}

test('a picture waits for the keyring, however long', async ({ rig }) => {
  rig.web.serve({ [OWN]: behindPassword(SVG) })
  await subscribeAndLock(rig, { html: `<p>Look.</p><img src="${OWN}">` })
  expect(rig.web.hits(OWN)).toEqual([])
  await unlockAfterDays(rig)
  expect(rig.web.hits(OWN)).toMatchObject([{ headers: { authorization: expect.any(String) } }])
})

test('a picture on another host does not wait', async ({ rig }) => {
  rig.web.serve({ [ELSEWHERE]: SVG })
  await subscribeAndLock(rig, { html: `<p>Look.</p><img src="${ELSEWHERE}">` })
  expect(rig.web.hits(ELSEWHERE)).toHaveLength(1)
})

test('a picture that redirects to the password-protected site waits for the keyring too', async ({ rig }) => {
  rig.web.serve({ [ELSEWHERE]: redirect(302, OWN), [OWN]: behindPassword(SVG) })
  await subscribeAndLock(rig, { html: `<p>Look.</p><img src="${ELSEWHERE}">` })
  await unlockAfterDays(rig)
  expect(rig.web.hits(OWN).at(-1).headers.authorization).toBeDefined()
})

test('a site’s icon waits for the keyring', async ({ rig }) => {
  const icon = `${HOME}favicon.ico`
  rig.web.serve({ [icon]: behindPassword(SVG) })
  await subscribeAndLock(rig)
  expect(rig.web.hits(icon)).toEqual([])
  await unlockAfterDays(rig)
  expect(rig.web.hits(icon)).toMatchObject([{ headers: { authorization: expect.any(String) } }])
})

test('a teaser is not stored as the full text, and the reader who asks is told why', async ({ rig }) => {
  rig.web.serve({ [post(1).link]: behindPassword(pageEnding('Seal with beeswax.'), pageEnding('Sign in for more.')) })
  const { id } = await subscribeAndLock(rig, { html: `<p>${SENTENCE} […]</p>` })
  await expect(rig.reader.fetchFullText({ id })).rejects.toThrow('keyring is locked')
  await unlockAfterDays(rig)
  expect(await rig.titles({ search: 'beeswax' })).toHaveLength(1)
})

test('a picture that keeps failing neither uses up nor delays the attempts at the full text', async ({ rig }) => {
  rig.web.serve({ [post(1).link]: behindPassword(pageEnding('Seal with beeswax.')), [ELSEWHERE]: status(500) })
  await subscribeAndLock(rig, { html: `<img src="${ELSEWHERE}"><p>${SENTENCE} […]</p>` })
  await rig.pass(14 * HOUR)
  expect(rig.web.hits(ELSEWHERE)).toHaveLength(1)
  rig.isKeyringLocked = false
  await rig.pass(6 * MINUTE)
  expect(await rig.titles({ search: 'beeswax' })).toHaveLength(1)
})

const withEpisode = { extra: `<enclosure url="${EPISODE}" type="audio/mpeg"/>` }

test('an episode that the reader asks for is refused because the keyring is locked', async ({ rig }) => {
  rig.web.serve({ [EPISODE]: behindPassword({ body: '0123456789' }) })
  const { id } = await subscribeAndLock(rig, withEpisode)
  await expect(rig.reader.saveEnclosure({ articleId: id, url: EPISODE })).rejects.toThrow('keyring is locked')
  expect([rig.web.hits(EPISODE), (await rig.reader.getStatus()).episodes]).toEqual([[], []])
})

test('an episode that has begun waits for the keyring, and goes on soon after', async ({ rig }) => {
  async function* stream() {
    yield Buffer.from('0123')
    throw new Error('net::ERR_CONNECTION_RESET')
  }
  const { id } = await subscribeAndLock(rig, withEpisode)
  const which = { articleId: id, url: EPISODE }
  rig.isKeyringLocked = false
  rig.web.serve({ [EPISODE]: { headers: { 'content-length': '10' }, stream: stream() } })
  await expect(rig.reader.saveEnclosure(which)).rejects.toThrow('go on')
  rig.web.serve({ [EPISODE]: behindPassword({ body: '0123456789' }) })
  await rig.restart(() => (rig.isKeyringLocked = true))
  await expect(rig.reader.saveEnclosure(which)).rejects.toThrow('keyring is locked')
  await unlockAfterDays(rig)
  expect((await rig.reader.getArticle({ id })).enclosures[0].saved).toBe('yes')
})

test('a picture that only the full text has gets the feed’s password, and another host’s does not', async ({ rig }) => {
  const page = pageEnding(`Seal with beeswax.<img src="${OWN}"><img src="${ELSEWHERE.replace('scion', 'stock')}">`)
  rig.web.serve({ [post(1).link]: behindPassword(page), [OWN]: behindPassword(SVG), 'pictures.example': SVG })
  rig.web.serve({ [FEED]: behindPassword(rss([{ ...post(1), html: `<p>${SENTENCE} […]</p>` }])) })
  await rig.reader.subscribe({ url: FEED, credentials })
  await rig.settle()
  expect((await rig.workers.textStoreReads.picture(OWN)).kind).toBe('stored')
  expect(rig.web.hits(ELSEWHERE.replace('scion', 'stock')).map(({ headers }) => headers.authorization)).toEqual([
    undefined,
  ])
})
