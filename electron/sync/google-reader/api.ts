import type { HttpClient } from '../../http/http-client'
import { chunksOf } from '../../runtime/chunks'
import { SyncFailure } from '../backend/failure'
import type { BackendParts, ItemPage } from '../backend/model'
import { textOf, requireValid } from '../backend/replies'
import { fetchSplitting, request } from '../backend/request'
import type { Dialect } from './names'
import { type googleReaderJobs, type Item, readTagList } from './replies'

export const STATE = 'user/-/state/com.google/'
export const LABEL = 'user/-/label/'
/** PHP reads no more than 1000 fields of a form. */
const IDS_A_FORM = 500

export type Fields = [name: string, value: string][]
export type Parts = BackendParts<typeof googleReaderJobs>

/** Requests `url`, with a POST if there is a form. */
function send(
  http: HttpClient,
  url: string,
  { form, token, signal }: { form?: Fields; token?: string; signal?: AbortSignal },
): ReturnType<typeof request> {
  const headers = {
    ...(token && { authorization: `GoogleLogin auth=${token}` }),
    ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
  }
  const posted = form && { method: 'POST' as const, body: new URLSearchParams(form).toString() }
  return request(http, url, { headers, signal, ...posted })
}

export const ask = async (...asked: Parameters<typeof send>): Promise<Uint8Array> => (await send(...asked)).bytes

const itemFields = (ids: string[]): Fields => ids.map((id) => ['i', `tag:google.com,2005:reader/item/${id}`])

/** The calls of the Google Reader API, in its own terms. */
export class Api {
  readonly dialect: Dialect
  /** When the server answered the latest POST, by its own clock. */
  postedAt: number | null = null
  private editToken: string | null

  constructor(private readonly parts: Parts) {
    this.dialect = parts.dialect as Dialect
    // Miniflux has one token for both purposes, which spares a request.
    this.editToken = this.dialect === 'miniflux' ? parts.token : null
  }

  async subscriptions(): ReturnType<Parts['reading']['readGoogleSubscriptions']> {
    return this.parts.reading.readGoogleSubscriptions(await this.get('subscription/list'), this.dialect)
  }

  async tags(): Promise<NonNullable<ReturnType<typeof readTagList>>> {
    return requireValid(readTagList(await this.get('tag/list')))
  }

  async ids(filter: Record<string, string>, count: number, from: string | null): Promise<ItemPage> {
    const reply = await this.get('stream/items/ids', { ...filter, n: String(count), ...(from && { c: from }) })
    return requireValid(await this.parts.reading.readGoogleIds(reply))
  }

  items(ids: string[]): Promise<Item[]> {
    return fetchSplitting(ids, async (some) => {
      // FreshRSS wants the edit token only for changes.
      const editTokenField = this.dialect === 'freshrss' ? [] : await this.editTokenField()
      const reply = await this.post('stream/items/contents', [
        ...editTokenField,
        ['output', 'json'],
        ...itemFields(some),
      ])
      return requireValid(await this.parts.reading.readGoogleItems(reply, this.dialect))
    })
  }

  async editTag(ids: string[], tag: string, on: boolean): Promise<void> {
    for (const some of chunksOf(ids, IDS_A_FORM))
      await this.edit('edit-tag', [[on ? 'a' : 'r', tag], ...itemFields(some)])
  }

  editSubscription(action: string, stream: string, fields: Fields = []): Promise<void> {
    return this.edit('subscription/edit', [['ac', action], ['s', stream], ...fields])
  }

  /** A proxy's sign-in page comes with a 200 too, so only "OK" says that the change was made. */
  private async edit(path: string, fields: Fields): Promise<void> {
    const reply = await this.post(path, [...(await this.editTokenField()), ...fields])
    if (!/(?:^|\n)OK$/.test(textOf(reply))) throw new SyncFailure('garbled')
  }

  private async editTokenField(): Promise<Fields> {
    this.editToken ??= requireValid(/^[!-;=-~]{1,500}$/.exec(textOf(await this.get('token'))))[0]
    return [['T', this.editToken]]
  }

  private get(path: string, query: Record<string, string> = {}): Promise<Uint8Array> {
    const { http, base, token, signal } = this.parts
    const search = new URLSearchParams({ output: 'json', ...query }).toString()
    return ask(http, `${base}/reader/api/0/${path}?${search}`, { token, signal: signal() })
  }

  private async post(path: string, form: Fields): Promise<Uint8Array> {
    const { http, base, token, signal } = this.parts
    const { bytes, sentAt } = await send(http, `${base}/reader/api/0/${path}`, { form, token, signal: signal() })
    this.postedAt = sentAt
    return bytes
  }
}
