import { XMLParser } from 'fast-xml-parser'
import type { Page } from '../fake-web'

export interface ApiRequest {
  url: string
  method?: string
  headers: Record<string, string>
  body?: string | Uint8Array
}

export interface Feed {
  id: number
  url: string
  title: string
  homepage: string
  category: string
  /** A second tag, which only Feedbin allows. */
  earlierTag?: string
  /** FreshRSS's "Do not show". */
  hidden?: boolean
}

export interface Item {
  id: bigint
  feedId: number
  guid: string
  title: string
  url: string
  html: string
  enclosures: { url: string; type: string }[]
  published: number
  crawled: number
  changed: number
  read: boolean
  starred: boolean
  labels: string[]
}

export type Software = 'freshrss' | 'miniflux' | 'feedbin'
/** Gives a feed's bytes, and the address at which its permanent redirects ended. */
export type FetchFeed = (url: string) => Promise<{ url: string; bytes: Uint8Array } | null>

export const text = (body: string, status = 200): Page => ({ status, body, unconditional: true })
export const json = (value: unknown, status = 200): Page => text(JSON.stringify(value), status)
export const bodyOf = <Body>({ body }: ApiRequest): Body => JSON.parse(Buffer.from(body ?? '{}').toString() || '{}')

interface RssItem {
  guid: { '#text': string }
  title: string
  link: string
  description: string
  pubDate?: string
  enclosure?: { url: string; type: string }
}

/** A server has a parser of its own. This one needs to read only the tests' RSS. */
const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', isArray: (name) => name === 'item' })

const empty = () => ({
  feeds: [] as Feed[],
  items: new Map<bigint, Item>(),
  /** The categories and labels that clients have made. They outlive their feeds and items. */
  categories: [] as string[],
  labels: [] as string[],
  counters: { feed: 0, item: 0 },
})

/** What a sync server holds for one user, whichever API it is asked through. */
export class Account {
  password = 'an-API-password'
  username = 'alice'
  apiEnabled = true
  /** Miniflux's limit on one page of ids. */
  mostIds = 10_000
  feeds = empty().feeds
  items = empty().items
  categories = empty().categories
  labels = empty().labels
  session = 1
  /** Called with each subscription just before it is deleted. */
  onUnsubscribe?: (feed: Feed) => void
  private counters = empty().counters
  private ticks = 0

  constructor(
    readonly software: Software,
    private readonly fetchFeed: FetchFeed,
    public now: () => number = Date.now,
  ) {}

  get topLevel() {
    return this.software === 'miniflux' ? 'All' : 'Uncategorized'
  }

  expireTokens() {
    this.session++
  }

  /** As after a new installation: nothing is left, and ids start again. */
  reset() {
    this.restore(empty())
    this.expireTokens()
  }

  backUp(): ReturnType<typeof empty> {
    const { feeds, items, categories, labels, counters } = this
    return structuredClone({ feeds, items, categories, labels, counters })
  }

  restore(backup: ReturnType<typeof empty>) {
    Object.assign(this, structuredClone(backup))
  }

  purge(which: (item: Item) => boolean) {
    for (const item of this.items.values()) if (which(item)) this.items.delete(item.id)
  }

  itemsOf = (feedId: number) => [...this.items.values()].filter((item) => item.feedId === feedId)

  named = (ids: (number | bigint | string)[]) => [...new Set(ids.map(BigInt))].flatMap((id) => this.items.get(id) ?? [])

  mark(item: Item, marks: Partial<Pick<Item, 'read' | 'starred'>>) {
    Object.assign(item, marks, { changed: this.tick() })
  }

  /** Polls as the server's own schedule would. Miniflux follows a redirect, but keeps the address that it was given. */
  async poll(feeds = this.feeds) {
    for (const feed of feeds) {
      const read = await this.read(feed.url)
      if (read) this.store(Object.assign(feed, this.software === 'miniflux' ? {} : { url: read.url }), read.items)
    }
  }

  async subscribe(url: string, fields: Partial<Feed>): Promise<Feed | 'no-feed' | { has: Feed }> {
    const read = await this.read(url)
    if (!read) return 'no-feed'
    const has = this.feeds.find((feed) => feed.url === read.url)
    if (has) return { has }
    const own = { id: ++this.counters.feed, url: read.url, homepage: read.homepage }
    const feed = { ...own, title: fields.title || read.title, category: fields.category ?? this.topLevel }
    this.feeds.push(feed)
    this.store(feed, read.items)
    return feed
  }

  /** Feedbin alone keeps the starred items. */
  unsubscribe(feed: Feed) {
    this.onUnsubscribe?.(feed)
    this.feeds = this.feeds.filter((each) => each !== feed)
    for (const item of this.itemsOf(feed.id)) item.read = true
    this.purge((item) => item.feedId === feed.id && !(item.starred && this.software === 'feedbin'))
  }

  private tick() {
    return this.now() + ++this.ticks
  }

  private async read(url: string) {
    const fetched = await this.fetchFeed(url)
    type Parsed = { rss?: { channel: { title: string; link: string; item?: RssItem[] } } }
    const channel = fetched && (parser.parse(Buffer.from(fetched.bytes)) as Parsed).rss?.channel
    return channel && { url: fetched.url, title: channel.title, homepage: channel.link, items: channel.item ?? [] }
  }

  private store(feed: Feed, posts: RssItem[]) {
    const known = new Set(this.itemsOf(feed.id).map(({ guid }) => guid))
    for (const { guid, link: url, title, description: html, pubDate, enclosure } of posts.toReversed()) {
      if (known.has(guid['#text'])) continue
      const crawled = this.tick()
      // FreshRSS numbers items by time. These are past 2^53, where a client that reads them as numbers goes wrong.
      const id = this.software === 'freshrss' ? 2n ** 60n + BigInt(this.ticks) : BigInt(++this.counters.item)
      const post = {
        guid: guid['#text'],
        url,
        title,
        html,
        enclosures: enclosure ? [enclosure] : [],
        published: pubDate ? Date.parse(pubDate) : crawled,
      }
      const marks = { read: false, starred: false, labels: [] }
      this.items.set(id, { id, feedId: feed.id, crawled, changed: crawled, ...marks, ...post })
    }
  }
}

/** Miniflux sends `http:` pictures through its proxy, which is on `localhost` until it is told its own address. */
export const withMediaProxy = (html: string) =>
  html.replace(/(?<=<img[^>]* src=")http:[^"]*/g, (url) => {
    const encoded = Buffer.from(url.replaceAll('&amp;', '&'))
      .toString('base64')
      .replaceAll('+', '-')
      .replaceAll('/', '_')
    return `http://localhost/proxy/${'s'.repeat(43)}=/${encoded}`
  })
