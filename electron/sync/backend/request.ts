import { limits } from '../../../shared/limits'
import type { HttpClient } from '../../http/http-client'
import type { WebRequest } from '../../http/model'
import { failureOf, SyncFailure } from './failure'

export type ApiRequest = Pick<WebRequest, 'method' | 'body' | 'headers'> & { signal?: AbortSignal }

export class ReplyTooLarge extends SyncFailure {}

/** Sync talks to one host, so its requests have the user's priority and do not queue behind polls. */
export async function request(
  http: HttpClient,
  url: string,
  { signal, ...rest }: ApiRequest = {},
): Promise<{ status: number; bytes: Uint8Array; sentAt: number | null }> {
  const fetched = await http.fetch({
    url,
    from: null,
    requestOptions: { priority: 'user', signal },
    accept: 'application/json, text/plain;q=0.9, */*;q=0.8',
    maxBytes: limits.documentBytes,
    ...rest,
  })
  if (fetched.kind === 'failed' && fetched.failure.problem === 'too-large') throw new ReplyTooLarge('garbled')
  if (fetched.kind === 'failed') throw failureOf(fetched.failure)
  if (fetched.kind !== 'ok') throw new SyncFailure('garbled')
  return {
    status: fetched.status,
    bytes: fetched.document.bytes,
    sentAt: Date.parse(fetched.headers.date ?? '') || null,
  }
}

/** A request with these headers, and with `body` as JSON if there is one. */
export const jsonRequest = (headers: Record<string, string>, method: ApiRequest['method'], body?: object): ApiRequest =>
  body
    ? { method, body: JSON.stringify(body), headers: { ...headers, 'content-type': 'application/json; charset=utf-8' } }
    : { method, headers }

/** Halves the list of ids for as long as the reply is too large. An item that is too large by itself is left out. */
export async function fetchSplitting<Item>(ids: string[], fetch: (ids: string[]) => Promise<Item[]>): Promise<Item[]> {
  if (ids.length === 0) return []
  try {
    return await fetch(ids)
  } catch (error) {
    if (!(error instanceof ReplyTooLarge)) throw error
    if (ids.length === 1) return []
    const half = Math.ceil(ids.length / 2)
    return [...(await fetchSplitting(ids.slice(0, half), fetch)), ...(await fetchSplitting(ids.slice(half), fetch))]
  }
}
