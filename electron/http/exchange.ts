import { messageOf } from '../../shared/message-of'
import { limits } from '../../shared/limits'
import type { Clock } from '../runtime/clock'
import { collectGarbageIfGrown } from '../runtime/garbage'
import type { Intake } from './body-budget'
import type { Exchange, HttpFailure, ProxyTrouble, WebRequest } from './model'
import { ReplyBody } from './reply-body'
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

const ERROR_BODY_BYTES = 64 * 1024

/** The start of an error's body. The status stands even if the body breaks off, so that gives an empty one. */
async function errorBody(chunks: TransportReply['body']): Promise<Uint8Array> {
  const body = new ReplyBody()
  try {
    for await (const chunk of chunks) {
      body.add(chunk)
      if (body.length >= ERROR_BODY_BYTES) break
    }
  } catch {
    return new Uint8Array()
  }
  return body.read()
}

interface Parts {
  transport: Transport
  clock: Clock
  /** Without it, the whole body stays in memory. */
  spool?: { intake: Intake; directory: string }
}

const ENDED = new Error('The exchange has ended.')

/** One request and its reply, within the limits of time and size. */
export async function exchange(
  { transport, clock, spool }: Parts,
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
  let cancelSilence = awaitByte()
  const cancelDeadline = sink ? null : clock.after(timeLeftMs, () => fail({ problem: 'too-slow' }))
  const body = new ReplyBody()
  const heard = (): void => {
    cancelSilence()
    cancelSilence = awaitByte()
  }
  request.signal.addEventListener('abort', stop)

  const failAsTooLarge = ({ 'content-type': contentType }: TransportReply['headers']): void =>
    fail({ problem: 'too-large', maxBytes, contentType })

  async function readBody(reply: TransportReply): Promise<void> {
    let length = 0
    for await (const chunk of reply.body) {
      if (controller.signal.aborted) return
      length += chunk.length
      if (length > maxBytes) return failAsTooLarge(reply.headers)
      heard()
      if (sink) await sink(chunk).catch(abandon)
      else body.add(chunk)
      if (spool?.intake.shouldSpill(body)) await body.spill(spool.directory).then(collectGarbageIfGrown)
    }
  }

  /** Time spent waiting for memory does not count towards the time limits. */
  async function finish({ status, headers }: TransportReply, cutShort?: string): Promise<void> {
    if (controller.signal.aborted) return
    cancelSilence()
    cancelDeadline?.()
    await spool?.intake.awaitRoom(body)
    const succeed = (bytes: Uint8Array): void =>
      ended.resolve({ kind: 'reply', status, headers, bytes, ...(cutShort !== undefined && { cutShort }) })
    await body.read().then(succeed, abandon)
  }

  async function receive(): Promise<void> {
    const reply = await transport.send({ ...request, signal: controller.signal })
    if (controller.signal.aborted) return
    heard()
    const { status, headers } = reply
    if (status < 200 || status >= 300) {
      const readsBody = (wantsErrorBody && status >= 400) || mayBeChallenge(status, headers)
      const bytes = readsBody ? await errorBody(reply.body) : new Uint8Array()
      return ended.resolve({ kind: 'reply', status, headers, bytes })
    }
    if (Number(headers['content-length']) > maxBytes) return failAsTooLarge(headers)
    if (onHead) await (async () => onHead({ status, headers }))().catch(abandon)
    try {
      await readBody(reply)
    } catch (error) {
      if (!['cut-short', 'unreachable'].includes(networkFailure(error).problem)) throw error
      if (keepsPartial && body.length > 0) return finish(reply, messageOf(error))
      return fail({ problem: 'cut-short', detail: messageOf(error) })
    }
    return finish(reply)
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
    // The reply keeps its room until it is handed over, or the next one could be loaded beside it.
    await body.close()
    spool?.intake.end()
  }
}
