import { PassThrough } from 'node:stream'
import { expect, test } from 'vitest'
import { limits } from '../../shared/limits'
import { SECOND } from '../../shared/time'
import { FakeClock } from '../testing/fake-clock'
import { exchange } from './exchange'
import type { Exchange, WebRequest } from './model'
import type { Transport, TransportReply } from './transport'

const nextTurn = () => new Promise(setImmediate)

/** Starts an exchange in which the test acts as the server. */
function startExchange(options: Partial<Pick<WebRequest, 'maxBytes' | 'sink'>> = {}) {
  const clock = new FakeClock(0)
  const reply = Promise.withResolvers<TransportReply>()
  const body = new PassThrough({ objectMode: true })
  const user = new AbortController()
  const state: { result?: Exchange; signal?: AbortSignal } = {}
  const transport: Transport = {
    send: ({ signal }) => ((state.signal = signal), reply.promise),
    resolve: async () => [],
    isOnline: () => true,
  }
  const request = { url: 'https://orchard.example/', headers: {}, signal: user.signal }
  const ended = exchange({ transport, clock }, request, { maxBytes: 100, ...options }, limits.requestMs)
  ended.then((result) => (state.result = result)).catch(() => {})
  return {
    ended,
    body,
    user,
    state,
    answer: (status = 200, headers = {}) => reply.resolve({ status, headers, body }),
    refuse: (name: string) => reply.reject(new Error(name)),
    send: (text: string) => body.write(Buffer.from(text)),
    wait: (seconds: number) => nextTurn().then(() => clock.advance(seconds * SECOND)),
    isAborted: () => state.signal?.aborted,
  }
}

const failed = (problem: string) => ({ kind: 'failed', failure: { problem } })

test.for(['the headers', 'the body', 'the rest of the body'])(
  'a request fails after 30 seconds without %s',
  async (awaited) => {
    const { answer, send, wait, state, isAborted } = startExchange()
    if (awaited !== 'the headers') await wait(20).then(() => answer())
    if (awaited === 'the rest of the body') await wait(20).then(() => send('<rss'))
    await wait(29)
    expect(state.result).toBeUndefined()
    await wait(1)
    expect([state.result, isAborted()]).toEqual([failed('silent'), true])
  },
)

test('a reply that trickles is ended after two minutes', async () => {
  const { answer, send, wait, state, isAborted } = startExchange()
  answer()
  for (let step = 0; step < 7; step++) await wait(17).then(() => send('.'))
  expect(state.result).toBeUndefined()
  await wait(1)
  expect([state.result, isAborted()]).toEqual([failed('too-slow'), true])
})

test('a download into a sink may take longer', async () => {
  const chunks: Uint8Array[] = []
  const { answer, send, wait, body, ended } = startExchange({ sink: async (chunk) => void chunks.push(chunk) })
  answer()
  for (let step = 0; step < 10; step++) await wait(25).then(() => send('.'))
  body.end()
  expect([(await ended).kind, chunks.length]).toEqual(['reply', 10])
})

test('the sink’s error is not taken for the network’s', async () => {
  const { answer, send, ended, isAborted } = startExchange({ sink: () => Promise.reject(new Error('ENOSPC')) })
  answer()
  send('.')
  await expect(ended).rejects.toThrow('ENOSPC')
  expect(isAborted()).toBe(true)
})

test('a body may be as large as the limit, and no larger', async () => {
  const [fits, endless, declared] = [4, 4, 4].map((maxBytes) => startExchange({ maxBytes }))
  for (const { answer, send } of [fits, endless]) {
    answer()
    send('ab')
    send('cd')
  }
  fits.body.end()
  endless.send('e')
  declared.answer(200, { 'content-length': '5' })
  expect(await fits.ended).toMatchObject({ bytes: new TextEncoder().encode('abcd') })
  for (const { ended, isAborted } of [endless, declared]) {
    expect([await ended, isAborted()]).toMatchObject([failed('too-large'), true])
  }
})

test('the body of an error is not waited for', async () => {
  const { answer, ended, isAborted } = startExchange()
  answer(500)
  expect([await ended, isAborted()]).toMatchObject([{ kind: 'reply', status: 500 }, true])
})

test('a reset in the body gives a failure, not half a reply', async () => {
  const { answer, send, wait, body, ended } = startExchange()
  answer()
  send('<rss')
  await wait(1)
  body.destroy(new Error('net::ERR_CONNECTION_RESET'))
  expect(await ended).toMatchObject(failed('cut-short'))
})

test('an aborted request ends at once', async () => {
  const { user, ended, isAborted } = startExchange()
  user.abort()
  expect([await ended, isAborted()]).toEqual([failed('stopped'), true])
})

test.for([
  ['net::ERR_INTERNET_DISCONNECTED', 'offline'],
  ['net::ERR_NAME_NOT_RESOLVED', 'unknown-host'],
  ['net::ERR_CERT_DATE_INVALID', 'certificate'],
  ['net::ERR_CONNECTION_TIMED_OUT', 'silent'],
  ['net::ERR_CONTENT_DECODING_FAILED', 'garbled'],
])('%s means %s', async ([name, problem]) => {
  const { refuse, ended } = startExchange()
  refuse(name)
  expect(await ended).toMatchObject(failed(problem))
})
