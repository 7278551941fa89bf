import { messageOf } from '../../shared/message-of'
import { limits } from '../../shared/limits'
import type { Clock } from '../runtime/clock'
import type { Intake } from './body-budget'
import type { Exchange, HttpFailure, ProxyTrouble, WebRequest } from './model'
import type { Transport, TransportReply, TransportRequest } from './transport'
import { mayBeChallenge } from './walls'

type BodyOptions = Pick<WebRequest, 'maxBytes' | 'sink' | 'onHead' | 'wantsErrorBody' | 'keepsPartial'>

/** Chromium's errors, by what they mean to a reader. Any other is a connection that failed. */
const NETWORK_ERRORS = [
  [/INTERNET_DISCONNECTED|NETWORK_CHANGED|NETWORK_IO_SUSPENDED/, 'offline'],
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION_FAILED|ERR_DNS_/, 'unknown-host'],
  [/CLIENT_AUTH/, 'client-certificate'],
  [/ERR_CERT|ERR_SSL/, 'certificate'],
  [/TIMED_OUT/, 'silent'],
  [/DECODING|INVALID_(HTTP_)?RESPONSE|RESPONSE_HEADERS|UNEXPECTED_PROXY_AUTH/, 'garbled'],
  [/CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED/, 'cut-short'],
] as const

const PROXY_ERRORS: [RegExp, ProxyTrouble][] = [
  [/ERR_PROXY_AUTH|TOO_MANY_RETRIES/, 'password'],
  [/ERR_PROXY_|NO_SUPPORTED_PROXIES|MANDATORY_PROXY|ERR_PAC_/, 'unreachable'],
  [/ERR_SOCKS_|ERR_TUNNEL_/, 'no-way-through'],
]

function networkFailure(error: unknown): HttpFailure {
  const detail = messageOf(error)
  const trouble = PROXY_ERRORS.find(([pattern]) => pattern.test(detail))?.[1]
  if (trouble) return { problem: 'proxy', trouble, proxy: null, detail }
  return { problem: NETWORK_ERRORS.find(([pattern]) => pattern.test(detail))?.[1] ?? 'unreachable', detail }
}

/** Unlike `Buffer.concat`, this never returns part of a shared pool, all of which would be copied to a worker. */
function joined(chunks: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0))
  let offset = 0
  for (const chunk of chunks.splice(0)) {
    bytes.set(chunk, offset)
    offset += chunk.length
  }
  return bytes
}

const ERROR_BODY_BYTES = 64 * 1024

async function errorBody(body: TransportReply['body']): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = []
  let length = 0
  for await (const chunk of body) {
    chunks.push(chunk)
    length += chunk.length
    if (length >= ERROR_BODY_BYTES) break
  }
  return chunks
}

const ENDED = new Error('The exchange has ended.')

/** One request and its reply, within the limits of time and size. */
export async function exchange(
  { transport, clock, intake }: { transport: Transport; clock: Clock; intake?: Intake },
  request: TransportRequest,
  { maxBytes, sink, onHead, wantsErrorBody, keepsPartial }: BodyOptions,
  timeLeftMs: number,
): Promise<Exchange> {
  const controller = new AbortController()
  const ended = Promise.withResolvers<Exchange>()
  const fail = (failure: HttpFailure): void => ended.resolve({ kind: 'failed', failure })
  // Errors from `sink` and `onHead` are thrown, so that a disk error is not reported as a network failure.
  const abandon = (error: unknown): void => {
    ended.reject(error)
    controller.abort(ENDED)
  }
  const stop = (): void => fail({ problem: 'stopped' })
  const awaitByte = (): (() => void) => clock.after(limits.silenceMs, () => fail({ problem: 'silent' }))
  const awaitEnd = (ms: number): (() => void) | null =>
    sink ? null : clock.after(ms, () => fail({ problem: 'too-slow' }))
  let cancelSilence = awaitByte()
  let cancelDeadline = awaitEnd(timeLeftMs)
  let deadline = clock.now() + timeLeftMs
  const heard = (): void => {
    cancelSilence()
    cancelSilence = awaitByte()
  }
  request.signal.addEventListener('abort', stop)

  /** Time spent waiting for memory does not count towards the time limits. */
  async function pause(room: Promise<void>): Promise<void> {
    const leftMs = Math.min(deadline - clock.now(), timeLeftMs)
    cancelSilence()
    cancelDeadline?.()
    await room
    if (controller.signal.aborted) return
    deadline = clock.now() + leftMs
    cancelDeadline = awaitEnd(leftMs)
    heard()
  }

  const failAsTooLarge = ({ 'content-type': contentType }: TransportReply['headers']): void =>
    fail({ problem: 'too-large', maxBytes, contentType })

  async function readBody({ body, headers }: Omit<TransportReply, 'status'>, chunks: Uint8Array[]): Promise<void> {
    let length = 0
    for await (const chunk of body) {
      if (controller.signal.aborted) return
      length += chunk.length
      if (length > maxBytes) return failAsTooLarge(headers)
      heard()
      if (sink) await sink(chunk).catch(abandon)
      else {
        chunks.push(chunk)
        const room = intake?.add(chunk.length)
        if (room) await pause(room)
      }
    }
  }

  async function receive(): Promise<void> {
    const { status, headers, body } = await transport.send({ ...request, signal: controller.signal })
    if (controller.signal.aborted) return
    heard()
    const reply = { kind: 'reply', status, headers } as const
    if (status < 200 || status >= 300) {
      const readsBody = (wantsErrorBody && status >= 400) || mayBeChallenge(status, headers)
      // The status stands even if the body breaks off.
      return ended.resolve({ ...reply, bytes: joined(readsBody ? await errorBody(body).catch(() => []) : []) })
    }
    if (Number(headers['content-length']) > maxBytes) return failAsTooLarge(headers)
    if (onHead) await (async () => onHead({ status, headers }))().catch(abandon)
    const chunks: Uint8Array[] = []
    try {
      await readBody({ body, headers }, chunks)
      ended.resolve({ ...reply, bytes: joined(chunks) })
    } catch (error) {
      if (!['cut-short', 'unreachable'].includes(networkFailure(error).problem)) throw error
      if (keepsPartial && chunks.length > 0)
        ended.resolve({ ...reply, bytes: joined(chunks), cutShort: messageOf(error) })
      else fail({ problem: 'cut-short', detail: messageOf(error) })
    }
  }

  receive().catch((error: unknown) => fail(networkFailure(error)))
  try {
    return await ended.promise
  } finally {
    cancelSilence()
    cancelDeadline?.()
    request.signal.removeEventListener('abort', stop)
    // With no reason given, each request would pay for an error and its stack trace.
    controller.abort(ENDED)
    intake?.end()
  }
}
