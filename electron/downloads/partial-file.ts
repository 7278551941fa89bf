import { open, truncate } from 'node:fs/promises'
import { limits } from '../../shared/limits'
import type { Enclosure } from '../../shared/model'
import { ACCEPT } from '../http/headers'
import type { WebRequest } from '../http/model'
import type { MediaDownload } from '../storage/articles/media'
import { type FetchNeeds, type Setback, setbackOf } from './fetch-politely'
import { SNIFFED_BYTES, wrongContent } from './wrong-content'

/** Identifies one version of a file on the server. */
export type Edition = Pick<MediaDownload, 'validator' | 'total'>

interface Listeners {
  /** Awaited before any byte of that edition is written. */
  onEdition: (edition: Edition) => Promise<void>
  onProgress: (received: number) => void
}

/** Ends a request whose reply is of no use. */
class Unusable extends Error {
  constructor(readonly why: 'page' | 'other-edition') {
    super(why)
  }
}

/** A weak ETag promises the same meaning, not the same bytes. */
const validatorIn = ({ etag, 'last-modified': modified }: Record<string, string>): string | null =>
  (etag && !etag.startsWith('W/') ? etag : modified) ?? null

/** Hosts that insert advertisements give each request a different file, and some ignore `If-Range`. */
function continues(headers: Record<string, string>, from: number, known: Edition): boolean {
  const [, start, total] = /^bytes (\d+)-\d+\/(\d+|\*)$/.exec(headers['content-range'] ?? '') ?? []
  const validator = validatorIn(headers)
  const isSameLength = known.total === null || Number(total) === known.total
  return Number(start) === from && isSameLength && (!validator || !known.validator || validator === known.validator)
}

/** Fetches what a file at `path` still lacks, or all of it if the server's file has changed. */
export async function completeFile(
  { http, clock }: Pick<FetchNeeds, 'http' | 'clock'>,
  request: Pick<WebRequest, 'url' | 'from' | 'login' | 'requestOptions'>,
  { path, type, ...known }: Edition & Pick<Enclosure, 'type'> & { path: string },
  listeners: Listeners,
): Promise<{ kind: 'saved'; bytes: number } | Setback> {
  await using file = await open(path, 'a+')
  let received = known.validator === null && known.total === null ? 0 : (await file.stat()).size
  let { total } = known
  let servedAs = ''
  listeners.onProgress(received)

  async function onHead({ status, headers }: { status: number; headers: Record<string, string> }): Promise<void> {
    servedAs = headers['content-type'] ?? ''
    if (servedAs.startsWith('text/html')) throw new Unusable('page')
    if (status === 206 && received > 0) {
      if (continues(headers, received, known)) return
      throw new Unusable('other-edition')
    }
    // Windows cannot shorten a file that is open for appending.
    await truncate(path)
    received = 0
    const length = /\/(\d+)$/.exec(headers['content-range'] ?? '')?.[1] ?? headers['content-length']
    total = /^(?:identity)?$/.test(headers['content-encoding'] ?? '') ? Number(length) || null : null
    await listeners.onEdition({ validator: validatorIn(headers), total })
  }

  async function sink(chunk: Uint8Array): Promise<void> {
    await file.appendFile(chunk)
    listeners.onProgress((received += chunk.length))
  }

  async function fetchRest(): Promise<Setback | null> {
    const range = received > 0 ? { from: received, ifRange: known.validator } : null
    try {
      const fetched = await http.fetch({
        ...request,
        accept: ACCEPT.anything,
        maxBytes: limits.mediaBytes,
        range,
        onHead,
        sink,
      })
      if (fetched.kind !== 'failed') return null
      const setback = setbackOf(fetched.failure, request.url, clock.now())
      if (!range || setback.kind !== 'hopeless' || setback.status !== 416) return setback
    } catch (error) {
      if (!(error instanceof Unusable)) throw error
      if (error.why === 'page') return { kind: 'hopeless', message: { id: 'library.enclosureIsPage' } }
    }
    received = 0
    return fetchRest()
  }

  const setback = received > 0 && received === total ? null : await fetchRest()
  await file.sync()
  if (setback) return setback
  if (total !== null && received < total) return { kind: 'later', message: { id: 'network.garbled' }, notBefore: null }
  const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES), { position: 0 })
  const message = wrongContent({ url: request.url, type }, buffer.subarray(0, bytesRead), servedAs)
  if (!message) return { kind: 'saved', bytes: received }
  await truncate(path)
  listeners.onProgress(0)
  return { kind: 'hopeless', message }
}
