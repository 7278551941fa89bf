import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { mediaFileOf } from '../../shared/local-addresses'
import { MINUTE } from '../../shared/time'
import { mediaFolder } from '../storage/library-files'
import { test } from '../testing/engine-test'
import { HOME, post, rss, status } from '../testing/samples'

const url = `${HOME}1.mp3`

async function subscribe(rig) {
  await rig.subscribeToBlog(rss([{ ...post(1), extra: `<enclosure url="${url}" type="audio/mpeg"/>` }]))
  return { articleId: (await rig.articles())[0].id, url }
}

/** Sends four of ten bytes, and then does `next`. */
function firstBytes(next: () => Promise<unknown>) {
  async function* stream() {
    yield Buffer.from('0123')
    await next()
  }
  return { headers: { 'content-length': '10', etag: '"1"' }, stream: stream() }
}
const reset = () => Promise.reject(new Error('net::ERR_CONNECTION_RESET'))
/** A partial reply, from the fifth byte on. */
const rest = (body, total = 10, etag = '"1"') => ({
  status: 206,
  headers: { etag, 'content-range': `bytes 4-${total - 1}/${total}` },
  body,
})
const files = ({ directory }) =>
  readdirSync(mediaFolder(directory)).map((name) => readFileSync(join(mediaFolder(directory), name), 'utf8'))
const episodes = async (rig) => (await rig.reader.getStatus()).episodes
const stateOf = async (rig, { articleId }) => (await rig.reader.getArticle({ id: articleId })).enclosures[0].saved

test('a download shows its progress, and after a restart fetches only the rest', async ({ rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: firstBytes(() => new Promise(() => {})) })
  const saving = rig.reader.saveEnclosure(episode).catch(() => {})
  await expect.poll(() => episodes(rig)).toEqual([{ ...episode, received: 4, total: 10, problem: null }])
  await rig.restart(() => rig.web.serve({ [url]: rest('456789') }))
  await saving
  expect(rig.web.hits(url).at(-1).headers).toMatchObject({ range: 'bytes=4-', 'if-range': '"1"' })
  expect([files(rig), await episodes(rig), await stateOf(rig, episode)]).toEqual([['0123456789'], [], 'yes'])
})

test('a download that breaks off waits, survives the clean-up of stray files, and resumes', async ({ rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: firstBytes(reset) })
  await expect(rig.reader.saveEnclosure(episode)).rejects.toThrow(/go on/)
  rig.web.serve({ [url]: status(503) })
  await rig.passDays(2)
  expect([await stateOf(rig, episode), await episodes(rig)]).toMatchObject([
    'saving',
    [{ problem: expect.any(String) }],
  ])
  rig.web.serve({ [url]: rest('456789') })
  await rig.reader.saveForOffline()
  await rig.settle()
  expect(files(rig)).toEqual(['0123456789'])
})

test.for([
  ['ignores ranges', { body: 'abcdefghijkl' }],
  ['has another length', rest('efghijkl', 12)],
  ['has another ETag', rest('efghij', 10, '"2"')],
  ['refuses the range', status(416)],
])('a download starts afresh from a server that %s', async ([, toRange], { rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: firstBytes(reset) })
  await rig.reader.saveEnclosure(episode).catch(() => {})
  rig.web.serve({ [url]: ({ headers }) => (headers.range ? toRange : { body: 'abcdefghijkl' }) })
  await rig.pass(MINUTE)
  expect(files(rig)).toEqual(['abcdefghijkl'])
})

test('a reply that ends early is not taken for the episode, and removing it leaves no file', async ({ rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: firstBytes(async () => {}) })
  await rig.reader.saveEnclosure(episode).catch(() => {})
  expect(await stateOf(rig, episode)).toBe('saving')
  await rig.reader.removeEnclosure(episode)
  await rig.restart()
  expect([files(rig), await episodes(rig), await stateOf(rig, episode)]).toEqual([[], [], 'no'])
})

test('a web page in place of an episode leaves no file', async ({ rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: { headers: { 'content-type': 'text/html' }, body: 'Sign in' } })
  await expect(rig.reader.saveEnclosure(episode)).rejects.toThrow(/page/)
  expect([files(rig), await episodes(rig)]).toEqual([[], []])
})

test.for([
  [{ headers: { 'content-type': 'application/json' }, body: '{"error":"expired"}' }, /not audio/],
  [
    { headers: { 'content-type': 'audio/mpeg' }, body: '<?xml version="1.0"?><Error>AccessDenied</Error>' },
    /not audio/,
  ],
  [{ headers: { 'content-type': 'text/plain' }, body: 'This link has expired.' }, /not audio/],
  [{ headers: { 'content-type': 'application/octet-stream' }, body: 'GIF89a\x01\0\x01\0' }, /not audio/],
  [{ headers: { 'content-type': 'audio/mpeg' }, body: '#EXTM3U\npart-1.ts' }, /not audio/],
  [{ headers: { 'content-type': 'audio/mpeg' }, body: '' }, /not audio/],
  [{ headers: { 'content-type': 'audio/mpeg' }, body: '<!doctype html><title>Gone</title>' }, /web page/],
])('a reply that is not audio is not saved: %j', async ([reply, words], { rig }) => {
  const episode = await subscribe(rig)
  rig.web.serve({ [url]: reply })
  await expect(rig.reader.saveEnclosure(episode)).rejects.toThrow(words)
  expect([files(rig), await episodes(rig), await stateOf(rig, episode)]).toEqual([[], [], 'no'])
})

test('audio that is labelled as text, behind twenty redirects, is saved', async ({ rig }) => {
  const episode = await subscribe(rig)
  const hop = (n: number) => (n === 0 ? url : `https://count${n}.example/1.mp3`)
  for (let n = 0; n < 20; n++) rig.web.serve({ [hop(n)]: status(302, { location: hop(n + 1) }) })
  rig.web.serve({ [hop(20)]: { headers: { 'content-type': 'text/plain' }, body: 'ID3\x04\0\0' } })
  await rig.reader.saveEnclosure(episode)
  expect(await stateOf(rig, episode)).toBe('yes')
})

test('an episode is saved for offline, remembers its position, and a failed save leaves nothing', async ({ rig }) => {
  const episode = await subscribe(rig)
  const enclosure = async () => (await rig.reader.getArticle({ id: episode.articleId })).enclosures[0]
  rig.web.serve({ [url]: status(500) })
  await expect(rig.reader.saveEnclosure(episode)).rejects.toThrow(/trouble/)
  expect(await enclosure()).toMatchObject({ saved: 'no', source: url })

  rig.web.serve({ [url]: { body: 'sound' } })
  await rig.reader.saveEnclosure(episode)
  await rig.reader.setPlaybackPosition({ ...episode, seconds: 42 })
  await rig.restart()
  await rig.pass(5 * MINUTE)
  const { source, ...state } = await enclosure()
  expect(state).toMatchObject({ saved: 'yes', position: 42 })
  expect(readFileSync((await rig.engine.mediaFile(mediaFileOf(source))).path, 'utf8')).toBe('sound')
  await rig.reader.removeEnclosure(episode)
  expect(await rig.engine.mediaFile(mediaFileOf(source))).toBeNull()
})
