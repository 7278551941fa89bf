import * as v from 'valibot'
import { oneLine } from '../../feed/plain-text'
import { chunksOf } from '../../runtime/chunks'
import { SyncFailure, unlessRefused } from '../backend/failure'
import type {
  BackendParts,
  ItemList,
  ItemPage,
  Mark,
  ServerItem,
  ServerSubscription,
  SyncBackend,
} from '../backend/model'
import { plainPath } from '../backend/names'
import { parseReply, requireValid, withoutLogin } from '../backend/replies'
import { type ApiRequest, fetchSplitting, jsonRequest, request } from '../backend/request'
import { type Entry, type feedbinJobs, subscriptionReply, taggingReply } from './replies'

const ENTRIES_A_PAGE = 100
const MARKS_A_REQUEST = 1000
/** Feedbin splits a tag's name at each comma, so this character replaces commas. */
const SMALL_COMMA = '\uFE50'

type Tagging = v.InferOutput<typeof taggingReply>

const folderOf = ({ name }: Tagging): string => plainPath(name.replaceAll(SMALL_COMMA, ','))

/**
 * Feedbin's entries and tags refer to feed ids, so those serve as subscription ids. The real subscription ids stay
 * inside this class.
 */
export class FeedbinBackend implements SyncBackend {
  readonly labels = null
  readonly traits = {
    listsByDate: false,
    listsReadIds: false,
    ignoresFolderCase: false,
    startsBacklogRead: true,
    keepsStars: true,
  }
  private readonly subscriptionIds = new Map<string, number>()
  /** Oldest first. */
  private taggings: Tagging[] = []

  constructor(private readonly parts: BackendParts<typeof feedbinJobs>) {}

  /** Feedbin's folders are tags on feeds. Of several, the one given last counts. */
  async subscriptions(): Promise<ServerSubscription[]> {
    const listed = await this.json(v.array(subscriptionReply), 'GET', 'subscriptions.json')
    this.taggings = (await this.json(v.array(taggingReply), 'GET', 'taggings.json')).toSorted((a, b) => a.id - b.id)
    const taggingsOf = Map.groupBy(this.taggings, (tagging) => tagging.feed_id)
    for (const each of listed) this.subscriptionIds.set(String(each.feed_id), each.id)
    return listed.map((each) => {
      const folders = taggingsOf.get(each.feed_id)?.map(folderOf) ?? []
      return {
        id: String(each.feed_id),
        url: withoutLogin(each.feed_url),
        title: oneLine(each.title),
        homepage: each.site_url,
        folder: folders.at(-1) ?? '',
        otherFolders: folders.slice(0, -1),
      }
    })
  }

  /** Only a subscriber may list a feed's entries. */
  async stillHas({ id }: Pick<ServerSubscription, 'id'>): Promise<boolean> {
    return (await unlessRefused(this.entries(`feeds/${id}/entries.json?per_page=1`))) !== null
  }

  /** If it already has the feed, Feedbin redirects to an address that takes no POST, so the call counts as refused. */
  async subscribe(url: string, title: string, folder: string): Promise<void> {
    const created = await this.json(subscriptionReply, 'POST', 'subscriptions.json', { feed_url: url })
    const id = String(created.feed_id)
    this.subscriptionIds.set(id, created.id)
    await this.edit({ id, folder: '' }, { folder, ...(created.title !== title && { title }) })
  }

  unsubscribe(id: string): Promise<void> {
    return this.remove(this.subscriptionPath(id, '.json'))
  }

  async edit(
    { id, folder: former }: Pick<ServerSubscription, 'id' | 'folder'>,
    { title, folder }: { title?: string; folder?: string },
  ): Promise<void> {
    if (title !== undefined)
      await this.json(subscriptionReply, 'POST', this.subscriptionPath(id, '/update.json'), { title })
    if (folder === undefined || folder === former) return
    // The feed keeps its other tags. If it already has the new tag, that is made again so as to be the latest.
    const isReplaced = (tagging: Tagging): boolean => [former, folder].includes(folderOf(tagging))
    for (const tagging of this.taggings.filter((each) => each.feed_id === Number(id) && isReplaced(each)))
      await this.remove(`taggings/${tagging.id}.json`)
    if (folder === '') return
    const name = this.taggings.find((each) => folderOf(each) === folder)?.name ?? folder.replaceAll(',', SMALL_COMMA)
    await this.json(taggingReply, 'POST', 'taggings.json', { feed_id: Number(id), name })
  }

  async page(list: ItemList, count: number, from: string | null = null): Promise<ItemPage> {
    if (list === 'unread' || list === 'starred') return { ids: await this.marked(list), next: null }
    const [number, size] = [Number(from ?? 1), Math.min(count, ENTRIES_A_PAGE)]
    const path = typeof list === 'string' ? 'entries.json' : `feeds/${list.subscription}/entries.json`
    const query = `page=${number}&per_page=${size}${list === 'read' ? '&read=true' : ''}`
    const { entries, length } = await this.entries(`${path}?${query}`).catch((error: unknown) => {
      if (number > 1 && error instanceof SyncFailure && error.status === 404) return { entries: [], length: 0 }
      throw error
    })
    const next = length >= size ? String(number + 1) : null
    return { ids: entries.map(({ id }) => id), items: await this.withMarks(entries), next }
  }

  async items(ids: string[]): Promise<ServerItem[]> {
    const fetch = async (some: string[]): Promise<Entry[]> =>
      (await this.entries(`entries.json?ids=${some.map(Number).join()}`)).entries
    const found: Entry[] = []
    for (const some of chunksOf(ids, ENTRIES_A_PAGE)) found.push(...(await fetchSplitting(some, fetch)))
    return this.withMarks(found)
  }

  async setMark(ids: string[], mark: Mark, on: boolean): Promise<void> {
    const [list, adds] = mark === 'read' ? ['unread_entries', !on] : ['starred_entries', on]
    for (const some of chunksOf(ids, MARKS_A_REQUEST))
      await this.json(v.array(v.number()), 'POST', `${list}${adds ? '' : '/delete'}.json`, {
        [list]: some.map(Number),
      })
  }

  private async entries(path: string): Promise<{ entries: Entry[]; length: number }> {
    const { bytes } = await this.call('GET', `${path}&include_enclosure=true`)
    return requireValid(await this.parts.reading.readFeedbinEntries(bytes))
  }

  private async marked(list: 'unread' | 'starred'): Promise<string[]> {
    return requireValid(await this.parts.reading.readFeedbinIds((await this.call('GET', `${list}_entries.json`)).bytes))
  }

  /** Feedbin reports marks only in its lists of unread and starred ids, each of which comes whole. */
  private async withMarks(entries: Entry[]): Promise<ServerItem[]> {
    if (entries.length === 0) return []
    const [unread, starred] = [new Set(await this.marked('unread')), new Set(await this.marked('starred'))]
    return entries.map((entry) => ({ ...entry, read: !unread.has(entry.id), starred: starred.has(entry.id) }))
  }

  private subscriptionPath(id: string, ending: string): string {
    const own = this.subscriptionIds.get(id)
    if (own === undefined) throw new SyncFailure('refused', 404)
    return `subscriptions/${own}${ending}`
  }

  private async remove(path: string): Promise<void> {
    if ((await this.call('DELETE', path)).status !== 204) throw new SyncFailure('garbled')
  }

  private async json<Schema extends v.GenericSchema>(
    schema: Schema,
    method: ApiRequest['method'],
    path: string,
    body?: object,
  ): Promise<v.InferOutput<Schema>> {
    return requireValid(parseReply(schema, (await this.call(method, path, body)).bytes))
  }

  private call(method: ApiRequest['method'], path: string, body?: object): ReturnType<typeof request> {
    const { http, base, token, signal } = this.parts
    const asked = jsonRequest({ authorization: `Basic ${token}` }, method, body)
    return request(http, `${base}/v2/${path}`, { ...asked, signal: signal() })
  }
}
