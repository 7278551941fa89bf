import { unlessRefused } from '../backend/failure'
import type { ItemList, ItemPage, Mark, ServerItem, ServerSubscription, SyncBackend } from '../backend/model'
import { requireValid } from '../backend/replies'
import { Api, type Fields, LABEL, type Parts, STATE } from './api'
import { FreshRssLabels } from './labels'
import { folderOf, CLASH_SUFFIX } from './names'
import type { Subscription } from './replies'

const FILTERS = {
  all: { s: `${STATE}reading-list` },
  unread: { s: `${STATE}reading-list`, xt: `${STATE}read` },
  // FreshRSS ignores this stream and filters by `it`. Miniflux does the opposite.
  read: { s: `${STATE}read`, it: `${STATE}read` },
  starred: { s: `${STATE}starred` },
}

export class GoogleReaderBackend implements SyncBackend {
  readonly traits: SyncBackend['traits']
  readonly labels: SyncBackend['labels']
  private readonly api: Api
  private listed: Subscription[] = []

  constructor(parts: Parts) {
    this.api = new Api(parts)
    const { dialect } = this.api
    this.labels = dialect === 'freshrss' ? new FreshRssLabels(this.api) : null
    this.traits = {
      listsByDate: true,
      listsReadIds: true,
      ignoresFolderCase: dialect === 'miniflux',
      startsBacklogRead: false,
      keepsStars: false,
    }
  }

  async subscriptions(): Promise<ServerSubscription[]> {
    return (this.listed = requireValid(await this.api.subscriptions()))
  }

  /** FreshRSS leaves "Do not show" feeds out of its list. An edit that changes nothing finds one by its address. */
  async stillHas({ id, url }: Pick<ServerSubscription, 'id' | 'url'>): Promise<boolean> {
    if ((await unlessRefused(this.page({ subscription: id }, 1)))?.ids.length) return true
    if (this.api.dialect !== 'freshrss' || this.listed.some((each) => each.url === url)) return false
    return (await unlessRefused(this.api.editSubscription('edit', `feed/${url}`))) !== null
  }

  async subscribe(url: string, title: string, folder: string): Promise<void> {
    await this.api.editSubscription('subscribe', `feed/${url}`, [
      ['t', title],
      ...(await this.folderFields(folder, '')),
    ])
  }

  unsubscribe(id: string): Promise<void> {
    return this.api.editSubscription('unsubscribe', id)
  }

  async edit({ id, folder: present }: ServerSubscription, changes: { title?: string; folder?: string }): Promise<void> {
    const former = present && (this.listed.find((each) => each.id === id)?.category ?? present)
    await this.api.editSubscription('edit', id, [
      ...(changes.title === undefined ? [] : ([['t', changes.title]] satisfies Fields)),
      ...(changes.folder === undefined ? [] : await this.folderFields(changes.folder, former)),
    ])
  }

  page(list: ItemList, count: number, from: string | null = null): Promise<ItemPage> {
    return this.api.ids(typeof list === 'string' ? FILTERS[list] : { s: list.subscription }, count, from)
  }

  items(ids: string[]): Promise<ServerItem[]> {
    return this.api.items(ids)
  }

  /** Miniflux up to 2.2.19 removes a mark when it is told to add it to an item that already has it. */
  async setMark(ids: string[], mark: Mark, on: boolean): Promise<void> {
    const toggles = on && this.api.dialect === 'miniflux'
    // So clear read marks first: checking them would download every text. Stars are checked, since starring again would
    // notify again.
    if (toggles && mark === 'read') await this.api.editTag(ids, STATE + mark, false)
    const starred = toggles && mark === 'starred' ? (await this.items(ids)).filter((item) => item.starred) : []
    const lacking = new Set(ids).difference(new Set(starred.map(({ id }) => id)))
    await this.api.editTag([...lacking], STATE + mark, on)
  }

  repliedAt(): number | null {
    return this.api.postedAt
  }

  /** The fields that put a subscription in a folder. */
  private async folderFields(folder: string, former: string): Promise<Fields> {
    // Miniflux ignores `r`, and with no label takes whichever category sorts first.
    if (this.api.dialect === 'miniflux') return [['a', LABEL + (await this.categoryFor(folder || 'All'))]]
    const category = folder && (await this.categoryFor(folder))
    const fields: Fields = category ? [['a', LABEL + category]] : []
    return former && former !== category ? [...fields, ['r', LABEL + former]] : fields
  }

  /**
   * The server's own spelling of a folder, so that no "A/B" is made beside "A / B", and Miniflux does not fail on
   * "tech" beside "Tech".
   */
  private async categoryFor(folder: string): Promise<string> {
    const key = (name: string): string => {
      const path = folderOf(name, 'other')
      return this.traits.ignoresFolderCase ? path.toLowerCase() : path
    }
    const matchesFolder = (category: string): boolean => key(category) === key(folder)
    const inUse = this.listed.map(({ category }) => category).find(matchesFolder)
    if (inUse) return inUse
    const { categories = [], labels = [] } = (await unlessRefused(this.api.tags())) ?? {}
    return categories.find(matchesFolder) ?? (labels.includes(folder) ? folder + CLASH_SUFFIX : folder)
  }
}
