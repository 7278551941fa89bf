import * as v from 'valibot'
import { SyncFailure, unlessRefused } from '../backend/failure'
import { pagesOf } from '../backend/lists'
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
import { parseReply, requireValid } from '../backend/replies'
import { type ApiRequest, fetchSplitting, jsonRequest, ReplyTooLarge, request } from '../backend/request'
import { LIST_FILTERS, MarkedEntries } from './marked-entries'
import { categoryReplies, type Entry, type EntryPage, type minifluxJobs, TOP_LEVEL } from './replies'

const ENTRIES_A_PAGE = 100
const MAX_IDS = 10_000
/** Fetching this many unwanted entries costs about as much as one more request. */
const WIDEST_GAP = 20

type Filter = Record<string, string>

/** Entries can be asked for only by a range of ids, so those that lie close together share a request. */
function runsOf(ids: string[]): string[][] {
  const runs: string[][] = []
  for (const id of ids.toSorted()) {
    const run = runs.at(-1)
    const isClose = run && Number(id) - Number(run.at(-1)) <= WIDEST_GAP && Number(id) - Number(run[0]) < 500
    if (isClose) run.push(id)
    else runs.push([id])
  }
  return runs
}

export class MinifluxBackend implements SyncBackend {
  readonly labels = null
  readonly traits = {
    listsByDate: false,
    listsReadIds: false,
    ignoresFolderCase: true,
    startsBacklogRead: false,
    keepsStars: false,
  }
  /** From 2.3.2 on, Miniflux lists ids alone, and sets stars where it only toggled them. `null` until asked. */
  private isRecent: boolean | null = null
  private readonly marked = new MarkedEntries({
    first: (filter) => this.entries({ ...filter, limit: '1' }),
    all: (filter) => this.allEntries(filter),
  })

  constructor(private readonly parts: BackendParts<typeof minifluxJobs>) {}

  async subscriptions(): Promise<ServerSubscription[]> {
    return requireValid(await this.parts.reading.readMinifluxFeeds((await this.call('GET', 'feeds')).bytes))
  }

  async stillHas({ id }: Pick<ServerSubscription, 'id'>): Promise<boolean> {
    const reply = await unlessRefused(this.call('GET', `feeds/${id}`))
    return reply !== null && requireValid(parseReply(v.object({ id: v.number() }), reply.bytes)).id === Number(id)
  }

  async subscribe(url: string, title: string, folder: string): Promise<void> {
    const reply = await this.call('POST', 'feeds', { feed_url: url, category_id: await this.categoryId(folder) })
    const created = requireValid(parseReply(v.object({ feed_id: v.number() }), reply.bytes))
    await this.change('PUT', `feeds/${created.feed_id}`, { title })
  }

  unsubscribe(id: string): Promise<void> {
    return this.change('DELETE', `feeds/${id}`)
  }

  async edit({ id }: ServerSubscription, { title, folder }: { title?: string; folder?: string }): Promise<void> {
    const category = folder === undefined ? undefined : await this.categoryId(folder)
    await this.change('PUT', `feeds/${id}`, { title, category_id: category })
  }

  /** Polling at once brings any copies of the posts in this round, which marks them read before a phone sees them. */
  async changeAddress(id: string, url: string): Promise<void> {
    await this.change('PUT', `feeds/${id}`, { feed_url: url })
    await unlessRefused(this.change('PUT', `feeds/${id}/refresh`))
  }

  async page(list: ItemList, count: number, from: string | null = null): Promise<ItemPage> {
    if (typeof list !== 'string') return this.entryPage({ feed_id: list.subscription }, count, from)
    if (await this.hasRecentApi()) {
      const query = new URLSearchParams({
        ...LIST_FILTERS[list],
        limit: String(Math.min(count, MAX_IDS)),
        offset: from ?? '0',
      })
      const { bytes } = await this.call('GET', `entries/ids?${query.toString()}`)
      const { ids, total } = requireValid(await this.parts.reading.readMinifluxIds(bytes))
      const end = Number(from) + ids.length
      return { ids, next: end < total ? String(end) : null }
    }
    if (list === 'unread' || list === 'starred') return { ids: await this.marked.ids(list), next: null }
    return this.entryPage(LIST_FILTERS[list], count, from)
  }

  async items(ids: string[]): Promise<ServerItem[]> {
    const fetchRun = async (run: string[]): Promise<Entry[]> => {
      const [after, before] = [Number(run[0]) - 1, Number(run.at(-1)) + 1]
      const range = { after_entry_id: String(after), before_entry_id: String(before), limit: String(before - after) }
      return (await this.entries(range)).entries.filter(({ id }) => run.includes(id))
    }
    const found: Entry[] = []
    for (const run of runsOf(ids)) found.push(...(await fetchSplitting(run, fetchRun)))
    return found
  }

  async setMark(ids: string[], mark: Mark, on: boolean): Promise<void> {
    const entries = { entry_ids: ids.map(Number) }
    if (mark === 'read') return this.change('PUT', 'entries', { ...entries, status: on ? 'read' : 'unread' })
    if (await this.hasRecentApi()) return this.change('PUT', 'entries', { ...entries, starred: on })
    const found = await this.items(ids)
    for (const { id, starred } of found) if (starred !== on) await this.change('PUT', `entries/${Number(id)}/bookmark`)
  }

  /**
   * Tries the call itself, since a build from source has no version number. Older versions reject "ids" as an invalid
   * entry id.
   */
  private async hasRecentApi(): Promise<boolean> {
    this.isRecent ??= await this.call('GET', 'entries/ids?limit=1').then(
      ({ bytes }) => Boolean(requireValid(parseReply(v.object({ total: v.number() }), bytes))),
      (error: unknown) => {
        if (error instanceof SyncFailure && (error.status === 400 || error.status === 404)) return false
        throw error
      },
    )
    return this.isRecent
  }

  private async entries(filter: Filter): Promise<EntryPage> {
    const { bytes } = await this.call('GET', `entries?${new URLSearchParams(filter).toString()}`)
    return requireValid(await this.parts.reading.readMinifluxEntries(bytes))
  }

  /** Pages by id, since paging by offset would skip entries if some were marked meanwhile. */
  private async entryPage(filter: Filter, count: number, from: string | null): Promise<ItemPage & { items: Entry[] }> {
    const limit = Math.min(count, ENTRIES_A_PAGE)
    const paging = { order: 'id', direction: 'desc', limit: String(limit), ...(from && { before_entry_id: from }) }
    try {
      const { entries, length, total } = await this.entries({ ...filter, ...paging })
      const ids = entries.map(({ id }) => id)
      return { ids, items: entries, next: length < total && ids.length > 0 ? String(Number(ids.at(-1))) : null }
    } catch (error) {
      if (error instanceof ReplyTooLarge && limit > 1) return this.entryPage(filter, Math.ceil(limit / 4), from)
      throw error
    }
  }

  private async *allEntries(filter: Filter): AsyncGenerator<Entry> {
    for await (const page of pagesOf((from) => this.entryPage(filter, ENTRIES_A_PAGE, from))) yield* page.items
  }

  /** Miniflux refuses a category whose name differs from another's in case alone. */
  private async categoryId(folder: string): Promise<number> {
    const title = folder || TOP_LEVEL
    const categories = requireValid(parseReply(categoryReplies.all, (await this.call('GET', 'categories')).bytes))
    const known = categories.find((each) => plainPath(each.title).toLowerCase() === title.toLowerCase())
    if (known) return known.id
    return requireValid(parseReply(categoryReplies.one, (await this.call('POST', 'categories', { title })).bytes)).id
  }

  /** Miniflux answers a change with 201 or 204. A 200 is some proxy's sign-in page. */
  private async change(method: ApiRequest['method'], path: string, body?: object): Promise<void> {
    if ((await this.call(method, path, body)).status === 200) throw new SyncFailure('garbled')
  }

  private call(method: ApiRequest['method'], path: string, body?: object): ReturnType<typeof request> {
    const { http, base, token, signal } = this.parts
    const asked = jsonRequest({ 'x-auth-token': token }, method, body)
    return request(http, `${base}/v1/${path}`, { ...asked, signal: signal() })
  }
}
