import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { limits } from '../../shared/limits'
import { scratchFolder } from '../testing/faulty-disk'
import { redirect } from '../testing/samples'
import { clientOnFakeWeb } from './client.test-data'
import type { WebRequest } from './model'

const A = 'https://a.example/'
const B = 'https://b.example/'

function setUp(spoolFolder?: string) {
  const { web, clock, http } = clientOnFakeWeb(spoolFolder)
  const fetch = (url: string, more: Partial<WebRequest> = {}) =>
    http.fetch({ url, from: null, requestOptions: { priority: 'user' }, accept: '*/*', maxBytes: 1000, ...more })
  return { web, clock, http, fetch }
}

test('a POST keeps its body and headers through a redirect within its origin', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: redirect(301, '/api'), [`${A}api`]: { body: 'OK' } })
  await fetch(A, { method: 'POST', body: 'a=1', headers: { authorization: 'secret' } })
  expect(web.requests[1]).toMatchObject({ method: 'POST', body: 'a=1', headers: { authorization: 'secret' } })
})

test('neither a body nor the caller’s headers reach another origin', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: redirect(307, B), [B]: { body: 'OK' } })
  expect(await fetch(A, { method: 'POST', body: 'a=1' })).toMatchObject({ failure: { status: 307 } })
  expect(web.hits(B)).toEqual([])
  await fetch(A, { headers: { authorization: 'secret' } })
  expect(web.hits(B).map(({ headers }) => headers.authorization)).toEqual([undefined])
})

test('the text of an error reply is returned on request', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: { status: 400, body: 'Already subscribed' } })
  expect(await fetch(A, { wantsErrorBody: true })).toMatchObject({ failure: { body: 'Already subscribed' } })
})

test('the status of a partial reply is reported before its body', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: { status: 206, body: 'rest' } })
  const seen: unknown[] = []
  await fetch(A, {
    range: { from: 5, ifRange: '"x"' },
    onHead: ({ status }) => void seen.push(status),
    sink: async (chunk) => void seen.push(chunk.length),
  })
  expect(seen).toEqual([206, 4])
  expect(web.requests[0]?.headers).toMatchObject({ range: 'bytes=5-', 'if-range': '"x"' })
})

test('a secure page is not named as the referer of an insecure address', async () => {
  const { web, fetch } = setUp()
  web.serve({ [B]: redirect(302, 'http://b.example/') })
  await fetch(B, { referer: A })
  expect(web.requests.map(({ headers }) => headers.referer)).toEqual([A, undefined])
})

test('a cookie lasts through one chain of redirects, for its own site alone', async () => {
  const { web, fetch } = setUp()
  const cookies = 'seen=1; Path=/; Expires=Wed, 01 Jan 2200 00:00:00 GMT\nalso=2'
  web.serve({
    [A]: ({ headers }) => (headers.cookie === 'seen=1; also=2' ? redirect(302, B) : redirect(301, '/gate')),
    [`${A}gate`]: { status: 302, headers: { location: A, 'set-cookie': cookies } },
    [B]: { body: 'OK' },
  })
  expect(await fetch(A)).toMatchObject({ kind: 'ok', permanentUrl: null })
  await fetch(A)
  const once = [undefined, undefined, 'seen=1; also=2', undefined]
  expect(web.requests.map(({ headers }) => headers.cookie)).toEqual([...once, ...once])
})

test('a 406 is retried with Accept: */*', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: ({ headers }) => (headers.accept === '*/*' ? { body: 'OK' } : { status: 406 }) })
  expect((await fetch(A, { accept: 'application/rss+xml' })).kind).toBe('ok')
})

test('after a 429 that names no time, background work waits for a minute', async () => {
  const { web, clock, fetch } = setUp()
  web.serve({ [A]: { status: 429 } })
  const background = { requestOptions: { priority: 'background' } } as const
  for (let n = 0; n < 3; n++) await fetch(A, background)
  expect(web.requests).toHaveLength(1)
  await clock.advance(60_000)
  await fetch(A, background)
  expect(web.requests).toHaveLength(2)
})

test('two episode downloads do not block polls and pictures on their host', async () => {
  const { web, http, fetch } = setUp()
  web.serve({ 'a.example': () => new Promise(() => {}), [A]: { body: 'OK' } })
  for (const name of ['1.mp3', '2.mp3']) void fetch(A + name, { sink: async () => {} })
  for (const priority of ['background', 'download'] as const) {
    expect((await fetch(A, { requestOptions: { priority } })).kind).toBe('ok')
  }
  http.close()
})

describe('large replies', () => {
  const MEGABYTE = 2 ** 20

  /** Five megabytes, each filled with another number. */
  async function* largeBody(site: number, breaksOff = false) {
    for (let n = 0; n < 5; n++) {
      await new Promise(setImmediate)
      yield new Uint8Array(MEGABYTE).fill(site + n)
    }
    if (breaksOff) throw new Error('net::ERR_CONNECTION_RESET')
  }

  const isIntact = (site: number, bytes: Uint8Array) =>
    Buffer.concat([0, 1, 2, 3, 4].map((n) => Buffer.alloc(MEGABYTE, site + n))).equals(bytes)

  function setUpLarge({ hasDisk = true } = {}) {
    const folder = scratchFolder()
    const { web, clock, http, fetch } = setUp(hasDisk ? folder : join(import.meta.filename, 'replies'))
    const fetchLarge = (site: number, options = {}, breaksOff = false) => {
      web.serve({ [`site${site}.example`]: { stream: largeBody(site, breaksOff) } })
      const requestOptions = { priority: 'refresh', ...options } as const
      return fetch(`https://site${site}.example/`, { requestOptions, maxBytes: 5e7, keepsPartial: true })
    }
    return { folder, clock, http, fetchLarge }
  }

  test('wait on disk while another is stored, without timing out, and leave no file', async () => {
    const { folder, clock, http, fetchLarge } = setUpLarge()
    const stores: (() => void)[] = []
    let fetchedCount = 0
    const outcomes = [0, 1, 2, 3].map(async (site) => {
      const { document } = await fetchLarge(site)
      fetchedCount += 1
      await http.queue.whenMemoryAllows(document.bytes.length, () => new Promise((done) => stores.push(done)))
      return isIntact(site, document.bytes)
    })
    await vi.waitUntil(() => http.queue.budget.backlog === 20 * MEGABYTE && stores.length === 1, { timeout: 10_000 })
    for (const turn of [1, 2, 3, 4]) {
      await vi.waitUntil(() => stores.length === turn, { timeout: 10_000 })
      await clock.advance(limits.requestMs)
      expect(fetchedCount).toBe(turn)
      stores.at(-1)()
    }
    expect(await Promise.all(outcomes)).toEqual([true, true, true, true])
    expect(readdirSync(folder)).toEqual([])
  })

  test('can be stopped while they wait, and never hold up the reader’s own request', async () => {
    const { http, fetchLarge } = setUpLarge()
    const stored = Promise.withResolvers()
    void http.queue.whenMemoryAllows(10 * MEGABYTE, () => stored.promise)
    const controller = new AbortController()
    const stopped = fetchLarge(1, { signal: controller.signal })
    await vi.waitUntil(() => http.queue.budget.backlog === 15 * MEGABYTE, { timeout: 10_000 })
    expect(await fetchLarge(2, { priority: 'user' })).toMatchObject({ kind: 'ok' })
    controller.abort()
    expect(await stopped).toMatchObject({ failure: { problem: 'stopped' } })
    stored.resolve()
    expect(isIntact(3, (await fetchLarge(3)).document.bytes)).toBe(true)
  })

  test('keep what came before the connection broke', async () => {
    const { document, cutShort } = await setUpLarge().fetchLarge(1, {}, true)
    expect([isIntact(1, document.bytes), cutShort]).toEqual([true, 'net::ERR_CONNECTION_RESET'])
  })

  test('stay in memory if the disk refuses them', async () => {
    const { document } = await setUpLarge({ hasDisk: false }).fetchLarge(1)
    expect(isIntact(1, document.bytes)).toBe(true)
  })
})

test('Chromium’s own upgrade to https hides no permanent redirect', async () => {
  const { web, fetch } = setUp()
  const hsts = { status: 307, headers: { location: A, 'non-authoritative-reason': 'HSTS' } }
  web.serve({ 'http://a.example/': hsts, [A]: redirect(301, B), [B]: { body: 'OK' } })
  expect(await fetch('http://a.example/')).toMatchObject({ permanentUrl: B })
  web.serve({ [A]: { body: 'OK' } })
  expect(await fetch('http://a.example/')).toMatchObject({ permanentUrl: A })
  web.serve({ 'http://a.example/': redirect(307, A) })
  expect(await fetch('http://a.example/')).toMatchObject({ permanentUrl: null })
})

test('a password goes to another origin only if the login allows that origin', async () => {
  const { web, fetch } = setUp()
  web.serve({ [A]: redirect(301, B), [B]: ({ headers }) => (headers.authorization ? { body: 'OK' } : { status: 401 }) })
  const login = { username: 'ada', password: 'pears', origin: 'https://a.example' }
  expect(await fetch(A, { login })).toMatchObject({ failure: { status: 401, askedBy: 'https://b.example' } })
  expect(await fetch(A, { login: { ...login, alsoAt: 'https://b.example' } })).toMatchObject({ kind: 'ok' })
})
