import type { Page } from '../fake-web'
import { type Account, type ApiRequest, bodyOf, type Feed, type Item, json, text, withMediaProxy } from './account'

interface Body {
  feed_url?: string
  title?: string
  category_id?: number
  entry_ids?: number[]
  status?: string
  starred?: boolean
}

const refuse = (status: number) => json({ error_message: 'refused' }, status)
const time = (at: number) => new Date(at).toISOString()

/** Miniflux's own API (`internal/api`), as in 2.2.19 or, when `isVersion23`, in 2.3.3. */
export class MinifluxApi {
  constructor(
    private readonly account: Account,
    private readonly isVersion23: boolean,
  ) {}

  private get categories() {
    return [this.account.topLevel, ...this.account.categories].map((title, index) => ({ id: index + 1, title }))
  }

  async answer(request: ApiRequest): Promise<Page> {
    const { account } = this
    if (request.headers['x-auth-token'] !== account.password) return refuse(401)
    const { pathname, searchParams } = new URL(request.url)
    const [id, body] = [Number(/\/(\d+)/.exec(pathname)?.[1]), bodyOf<Body>(request)]
    const call = `${request.method ?? 'GET'} ${pathname.slice('/v1/'.length).replace(/\d+/, 'ID')}`
    if (call.includes('feeds/ID'))
      return this.onFeed(
        call,
        account.feeds.find((feed) => feed.id === id),
        body,
      )
    switch (call) {
      case 'GET me':
        return json({ id: 1, username: account.username })
      case 'GET categories':
        return json(this.categories)
      case 'POST categories':
        if (this.categories.some(({ title }) => title.toLowerCase() === body.title?.toLowerCase())) return refuse(400)
        account.categories.push(body.title ?? '')
        return json(this.categories.at(-1), 201)
      case 'GET feeds':
        return json(account.feeds.map((feed) => this.describeFeed(feed)))
      case 'POST feeds': {
        const category = this.categories.find((each) => each.id === body.category_id)?.title
        const feed = await account.subscribe(body.feed_url ?? '', { category })
        return feed === 'no-feed' ? refuse(500) : 'has' in feed ? refuse(400) : json({ feed_id: feed.id }, 201)
      }
      case 'GET entries':
        return this.listEntries(searchParams)
      case 'GET entries/ids': {
        if (!this.isVersion23) return refuse(400)
        const [all, offset] = [this.matching(searchParams).toReversed(), Number(searchParams.get('offset'))]
        const page = all.slice(offset, offset + Math.min(Number(searchParams.get('limit')), account.mostIds))
        return json({ total: all.length, entry_ids: page.map((item) => Number(item.id)) })
      }
      case 'PUT entries': {
        const starred = this.isVersion23 ? body.starred : undefined
        if (!body.entry_ids?.length || (!body.status && starred === undefined)) return refuse(400)
        for (const item of account.named(body.entry_ids))
          account.mark(item, {
            read: body.status ? body.status === 'read' : item.read,
            starred: starred ?? item.starred,
          })
        return text('', 204)
      }
      case 'PUT entries/ID/bookmark': {
        const [item] = account.named([id])
        if (item) account.mark(item, { starred: !item.starred })
        return item ? text('', 204) : refuse(500)
      }
      default:
        return refuse(404)
    }
  }

  private async onFeed(call: string, feed: Feed | undefined, body: Body): Promise<Page> {
    const { account } = this
    if (!feed) return refuse(404)
    if (call === 'GET feeds/ID') return json(this.describeFeed(feed))
    if (call === 'PUT feeds/ID') {
      if (body.title === '' || account.feeds.some((each) => each !== feed && each.url === body.feed_url))
        return refuse(400)
      const category = this.categories.find(({ id }) => id === body.category_id)?.title ?? feed.category
      Object.assign(feed, { url: body.feed_url ?? feed.url, title: body.title ?? feed.title, category })
      return json(this.describeFeed(feed), 201)
    }
    if (call === 'DELETE feeds/ID') account.unsubscribe(feed)
    else await account.poll([feed])
    return text('', 204)
  }

  private describeFeed({ id, url, title, homepage, category }: Feed) {
    return {
      id,
      feed_url: url,
      site_url: homepage,
      title,
      category: this.categories.find((each) => each.title === category),
    }
  }

  /** In the order of their ids. */
  private matching(query: URLSearchParams): Item[] {
    const number = (name: string) => Number(query.get(name))
    return [...this.account.items.values()].filter(
      (item) =>
        (!query.has('status') || item.read === (query.get('status') === 'read')) &&
        (!query.has('starred') || item.starred) &&
        item.feedId === (number('feed_id') || item.feedId) &&
        item.id > number('after_entry_id') &&
        item.id < (number('before_entry_id') || Infinity) &&
        item.changed > number('changed_after') * 1000,
    )
  }

  private listEntries(query: URLSearchParams): Page {
    const limit = Number(query.get('limit') ?? 100)
    const isUnknownFeed =
      query.has('feed_id') && !this.account.feeds.some(({ id }) => id === Number(query.get('feed_id')))
    if (isUnknownFeed || (this.isVersion23 && limit > 1000)) return refuse(400)
    const order = query.get('order')
    const key = (item: Item) =>
      order === 'id' ? Number(item.id) : order === 'changed_at' ? item.changed : item.published
    const all = this.matching(query).toSorted(
      (a, b) => (key(a) - key(b)) * (query.get('direction') === 'desc' ? -1 : 1),
    )
    const entries = all.slice(0, limit).map((item) => ({
      id: Number(item.id),
      feed_id: item.feedId,
      status: item.read ? 'read' : 'unread',
      starred: item.starred,
      title: item.title,
      url: item.url,
      content: withMediaProxy(item.html),
      published_at: time(item.published),
      created_at: time(item.crawled),
      changed_at: time(item.changed),
      enclosures: item.enclosures.map(({ url, type }) => ({ url, mime_type: type, size: 0 })),
      tags: null,
    }))
    return json({ total: all.length, entries })
  }
}
