import type { Page } from '../fake-web'
import { type Account, type ApiRequest, bodyOf, type Feed, type Item, json, text } from './account'

interface Body {
  feed_url?: string
  title?: string
  feed_id?: number
  name?: string
  unread_entries?: number[]
  starred_entries?: number[]
}

/** A subscription's id and a tagging's are not their feed's. */
const [SUBSCRIPTION, EARLIER_TAGGING, TAGGING] = [5000, 7000, 9000]
const refuse = (status: number) => json({ status, errors: [] }, status)
const describeFeed = ({ id, url, title, homepage }: Feed) => {
  return { id: id + SUBSCRIPTION, feed_id: id, feed_url: url, site_url: homepage, title }
}
const describeTagging = ({ id, category }: Feed) => ({ id: id + TAGGING, feed_id: id, name: category })

/** Feedbin's API (`app/controllers/api/v2`), with at most one tag to a feed. */
export class FeedbinApi {
  constructor(private readonly account: Account) {}

  async answer(request: ApiRequest): Promise<Page> {
    const { account } = this
    const { method = 'GET', headers } = request
    const login = Buffer.from(`${account.username}:${account.password}`).toString('base64')
    if (headers.authorization !== `Basic ${login}`)
      return { ...text('', 401), headers: { 'www-authenticate': 'Basic realm="Feedbin"' } }
    if (method === 'POST' && !headers['content-type']?.startsWith('application/json')) return refuse(415)
    const { origin, pathname, searchParams } = new URL(request.url)
    const path = pathname.slice('/v2/'.length, -'.json'.length)
    const [id, body] = [Number(/\d+/.exec(path)?.[0]), bodyOf<Body>(request)]
    const feedOf = (feedId?: number) => account.feeds.find((feed) => feed.id === feedId)
    const found = (where: string) => ({ ...text('', 302), headers: { location: `${origin}/v2/${where}.json` } })
    if (/^(unread|starred)_entries/.test(path)) return this.onMarks(method, path, body)
    switch (`${method} ${path.replace(/\d+/, 'ID')}`) {
      case 'GET authentication':
        return text('')
      case 'GET subscriptions':
        return json(account.feeds.map(describeFeed))
      case 'POST subscriptions': {
        const feed = await account.subscribe(body.feed_url ?? '', {})
        if (feed === 'no-feed') return refuse(404)
        if ('has' in feed) return found(`subscriptions/${feed.has.id + SUBSCRIPTION}`)
        // With no post from the last fortnight, as by this clock, only the latest three start out unread.
        for (const item of account.itemsOf(feed.id).slice(0, -3)) item.read = true
        return json(describeFeed(feed), 201)
      }
      case 'POST subscriptions/ID/update': {
        const feed = feedOf(id - SUBSCRIPTION)
        return feed ? json(describeFeed(Object.assign(feed, { title: body.title }))) : refuse(404)
      }
      case 'DELETE subscriptions/ID': {
        const feed = feedOf(id - SUBSCRIPTION)
        if (feed) account.unsubscribe(feed)
        return feed ? text('', 204) : refuse(404)
      }
      case 'GET taggings':
        return json([
          ...account.feeds.filter(({ category }) => category !== account.topLevel).map(describeTagging),
          ...account.feeds.flatMap(({ id, earlierTag: name }) =>
            name ? { id: id + EARLIER_TAGGING, feed_id: id, name } : [],
          ),
        ])
      case 'POST taggings': {
        const feed = feedOf(body.feed_id)
        if (!feed) return refuse(403)
        if (feed.category === body.name) return found(`taggings/${feed.id + TAGGING}`)
        return json(describeTagging(Object.assign(feed, { category: body.name?.split(',')[0]?.trim() })), 201)
      }
      case 'DELETE taggings/ID': {
        const tagged = feedOf(id - EARLIER_TAGGING)
        if (tagged?.earlierTag) {
          delete tagged.earlierTag
          return text('', 204)
        }
        const feed = feedOf(id - TAGGING)
        if (!feed || feed.category === account.topLevel) return refuse(403)
        feed.category = account.topLevel
        return text('', 204)
      }
      case 'GET feeds/ID/entries':
        return feedOf(id) ? this.listEntries(account.itemsOf(id), searchParams) : refuse(403)
      case 'GET entries': {
        const ids = searchParams.get('ids')?.split(',')
        if (ids && ids.length > 100) return refuse(400)
        return this.listEntries(
          ids ? account.named(ids) : account.feeds.flatMap((feed) => account.itemsOf(feed.id)),
          searchParams,
        )
      }
      default:
        return refuse(404)
    }
  }

  private onMarks(method: string, path: string, body: Body): Page {
    const { account } = this
    const isStars = path.startsWith('starred')
    const members = [...account.items.values()].filter((item) => (isStars ? item.starred : !item.read))
    if (method === 'GET') return json(members.map(({ id }) => Number(id)))
    const [ids, joins] = [isStars ? body.starred_entries : body.unread_entries, !path.endsWith('/delete')]
    if (!ids || (joins && ids.length > 1000)) return refuse(400)
    const items = account.named(ids)
    for (const item of items) account.mark(item, isStars ? { starred: joins } : { read: !joins })
    account.purge((item) => !item.starred && !account.feeds.some(({ id }) => id === item.feedId))
    return json(joins ? items.map(({ id }) => Number(id)) : ids)
  }

  private listEntries(items: Item[], query: URLSearchParams): Page {
    const size = Number(query.get('per_page') ?? 100)
    const start = (Number(query.get('page') ?? 1) - 1) * size
    if (start > 0 && start >= items.length) return refuse(404)
    const page = items.toSorted((a, b) => b.crawled - a.crawled).slice(start, start + size)
    return json(
      page.map(({ id, feedId, title, url, html, published, crawled, enclosures: [enclosure] }) => ({
        id: Number(id),
        feed_id: feedId,
        title,
        url,
        author: null,
        content: html,
        published: new Date(published).toISOString(),
        created_at: new Date(crawled).toISOString(),
        ...(enclosure &&
          query.get('include_enclosure') === 'true' && {
            enclosure: { enclosure_url: enclosure.url, enclosure_type: enclosure.type },
          }),
      })),
    )
  }
}
