import { escapeAttribute } from 'entities'
import type { Page } from '../fake-web'
import { type Account, type ApiRequest, type Feed, type Item, json, text, withMediaProxy } from './account'

const STATE = 'user/-/state/com.google/'
const LABEL = 'user/-/label/'
const MAX_TEXT = 500_000
const MAX_FIELDS = 1000

const fullWidth = (words: string, characters: RegExp): string =>
  words.replace(characters, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0))

/** The Google Reader API of FreshRSS (`p/api/greader.php`), or of Miniflux 2.2.19 (`internal/googlereader`). */
export class GoogleReaderApi {
  private readonly isFreshRss: boolean

  constructor(private readonly account: Account) {
    this.isFreshRss = account.software === 'freshrss'
  }

  get path() {
    return this.isFreshRss ? '/api/greader.php' : ''
  }

  get token() {
    return `${this.account.username}/5ec2e7${this.account.session}70c3e2`
  }

  private get editToken() {
    return this.isFreshRss ? `${this.account.session}ed17`.padEnd(57, 'Z') : this.token
  }

  async answer({ url, method = 'GET', headers, body }: ApiRequest): Promise<Page> {
    const { apiEnabled, username, password } = this.account
    const { pathname, searchParams } = new URL(url)
    const fields = [...new URLSearchParams(Buffer.from(body ?? '').toString())]
    const isForm = headers['content-type']?.startsWith('application/x-www-form-urlencoded')
    const form = new URLSearchParams(isForm ? fields.slice(0, this.isFreshRss ? MAX_FIELDS : undefined) : [])
    const path = pathname.startsWith(this.path) ? pathname.slice(this.path.length) : null
    if (this.isFreshRss && path === '') return text('OK')
    if (!path || !/^\/(accounts|reader)\//.test(path)) {
      return /^\/(i\/|unread)?$/.test(pathname) ? text('<!doctype html><title>Sign in</title>') : text('', 404)
    }
    if (this.isFreshRss && !apiEnabled) return text('Service Unavailable!', 503)
    if (path === '/accounts/ClientLogin') {
      const known = apiEnabled && form.get('Email') === username && form.get('Passwd') === password
      return known ? text(`SID=${this.token}\nLSID=null\nAuth=${this.token}\n`) : text('Unauthorized', 401)
    }
    const call = path.replace('/reader/api/0/', '')
    const byHeader = headers.authorization === `GoogleLogin auth=${this.token}`
    const byField = form.get('T') === this.editToken
    const allowed = this.isFreshRss
      ? byHeader && (call !== 'edit-tag' || byField)
      : method === 'POST'
        ? byField
        : byHeader
    return allowed ? this.call(`${method} ${call}`, method === 'POST' ? form : searchParams) : text('Unauthorized', 401)
  }

  private call(name: string, fields: URLSearchParams): Page | Promise<Page> {
    const { username, feeds, categories, labels, topLevel } = this.account
    const needsJson = this.isFreshRss ? /list$/ : /list$|items/
    if (needsJson.test(name) && fields.get('output') !== 'json') return text('', this.isFreshRss ? 501 : 400)
    const tags = (names: string[], type: string) => names.map((each) => ({ id: LABEL + each, type }))
    switch (name) {
      case 'GET token':
        return text(`${this.editToken}\n`)
      case 'GET user-info':
        return json({ userId: '1', userName: username })
      case 'GET tag/list':
        return json({
          tags: [{ id: `${STATE}starred` }, ...tags([topLevel, ...categories], 'folder'), ...tags(labels, 'tag')],
        })
      case 'GET subscription/list':
        return json({ subscriptions: feeds.filter(({ hidden }) => !hidden).map((feed) => this.describeFeed(feed)) })
      case 'POST subscription/edit':
        return this.editSubscription(fields)
      case 'GET stream/items/ids':
        return this.listIds(fields)
      case 'POST stream/items/contents':
        if (!fields.has('i')) return text('', 400)
        return json({ items: this.named(fields).map((item) => this.describeItem(item)) })
      case 'POST edit-tag':
        return this.editTag(fields)
      default:
        return this.isFreshRss ? text('Bad Request!', 400) : json([])
    }
  }

  private describeFeed({ id, url, title, homepage, category }: Feed) {
    const categories = [{ id: `user/${this.isFreshRss ? '-' : 1}/label/${category}`, label: category }]
    const shown = this.isFreshRss ? fullWidth(title, /[&<>?\\/,;]/g) : title
    return { id: `feed/${id}`, url, htmlUrl: homepage, title: shown, categories }
  }

  private describeItem(item: Item) {
    const players = item.enclosures.map(({ url }) => `\n<figure class="enclosure"><a href="${url}">💾</a></figure>`)
    const category = this.account.feeds.find(({ id }) => id === item.feedId)?.category ?? ''
    const states = [...(item.read ? ['read'] : []), ...(item.starred ? ['starred'] : [])].map((name) => STATE + name)
    const tags = [`${STATE}reading-list`, LABEL + category, ...states, ...item.labels.map((name) => LABEL + name)]
    const html = this.isFreshRss ? (item.html + players.join('')).slice(0, MAX_TEXT) : withMediaProxy(item.html)
    return {
      id: `tag:google.com,2005:reader/item/${item.id.toString(16).padStart(16, '0')}`,
      crawlTimeMsec: String(item.crawled),
      published: Math.floor(item.published / 1000),
      title: this.isFreshRss ? fullWidth(item.title, /[&<>]/g) : item.title,
      canonical: [{ href: item.url }],
      alternate: [{ href: item.url }],
      categories: this.isFreshRss ? tags : tags.map((tag) => tag.replace('-', '1')),
      origin: { streamId: `feed/${item.feedId}` },
      summary: { content: html },
      enclosure: item.enclosures.map(({ url, type }) =>
        this.isFreshRss ? { href: escapeAttribute(url), type } : { url, type },
      ),
      ...(!this.isFreshRss && { content: { content: html } }),
    }
  }

  private named(fields: URLSearchParams): Item[] {
    // Miniflux reads any sixteen digits as hexadecimal.
    const isHex = (id: string) => id.includes('/') || (this.isFreshRss ? id.startsWith('0') : id.length === 16)
    return this.account.named(fields.getAll('i').map((id) => (isHex(id) ? `0x${id.split('/').at(-1)}` : id)))
  }

  private editTag(fields: URLSearchParams): Page {
    const { account } = this
    for (const [field, on] of [['a', true] as const, ['r', false] as const]) {
      // PHP keeps the last of a repeated field.
      for (const tag of fields.getAll(field).slice(this.isFreshRss ? -1 : 0)) {
        const [mark, label] = [tag.replace(STATE, ''), tag.replace(LABEL, '')]
        if (mark === 'read' || mark === 'starred') {
          // Miniflux takes the mark off any item that has it.
          for (const item of this.named(fields)) account.mark(item, { [mark]: on && (this.isFreshRss || !item[mark]) })
        } else if (!this.isFreshRss) return text('', 500)
        else if (!account.categories.includes(label)) {
          if (on && !account.labels.includes(label)) account.labels.push(label)
          for (const item of this.named(fields))
            item.labels = [...item.labels.filter((each) => each !== label), ...(on ? [label] : [])]
        }
      }
    }
    return text('OK')
  }

  private listIds(query: URLSearchParams): Page {
    const { isFreshRss, account } = this
    const [stream, after] = [query.get('s') ?? '', query.get('c')]
    const onlyRead = query.get(isFreshRss ? 'it' : 's') === `${STATE}read`
    const onlyUnread = query.get('xt') === `${STATE}read`
    const unseen = new Set(account.feeds.flatMap(({ id, hidden }) => (hidden ? id : [])))
    const isInStream = (item: Item) => {
      if (stream.startsWith('feed/')) return stream === `feed/${item.feedId}`
      if (stream.startsWith(LABEL)) return item.labels.includes(stream.slice(LABEL.length))
      return !unseen.has(item.feedId) && (stream !== `${STATE}starred` || item.starred)
    }
    const chosen = [...account.items.values()]
      .filter((item) => isInStream(item) && (item.read ? !onlyUnread : !onlyRead))
      .toSorted((a, b) => (isFreshRss ? 0 : b.published - a.published) || Number(b.id - a.id))
    const count = Number(query.get('n') ?? 20)
    const refs = (items: Item[]) => items.map(({ id }) => ({ id: String(id) }))
    if (isFreshRss) {
      // FreshRSS drops the first id as already sent, even if that one has since left the list.
      const page = (after ? chosen.filter(({ id }) => id <= BigInt(after)).slice(1) : chosen).slice(0, count)
      return json({ itemRefs: refs(page), ...(page.length === count && { continuation: String(page.at(-1)?.id) }) })
    }
    const end = Number(after) + Math.min(count, account.mostIds)
    const page = chosen.slice(Number(after), end)
    return json({ itemRefs: refs(page), ...(end < chosen.length && { continuation: String(end) }) })
  }

  /** `null` where Miniflux finds that the category exists in another case, and then fails to find it. */
  private category(name: string): string | null {
    const { categories, labels, topLevel } = this.account
    if (name === topLevel || categories.includes(name)) return name
    if (labels.includes(name)) return topLevel
    const isTwin = (other: string) => other.toLowerCase() === name.toLowerCase()
    if (this.account.software === 'miniflux' && [topLevel, ...categories].some(isTwin)) return null
    categories.push(name)
    return name
  }

  private async editSubscription(fields: URLSearchParams): Promise<Page> {
    const { isFreshRss, account } = this
    const [target, title] = [fields.get('s')?.slice('feed/'.length) ?? '', fields.get('t')?.trim()]
    const asked = fields.get('a')?.replace(LABEL, '')
    const category = asked === undefined ? undefined : this.category(asked)
    if (category === null) return fields.get('ac') === 'edit' ? text('', 400) : { error: 'net::ERR_EMPTY_RESPONSE' }
    if (fields.get('ac') === 'subscribe') {
      const feed = await account.subscribe(target, { title, category })
      return feed === 'no-feed' || 'has' in feed ? text('', isFreshRss ? 400 : 500) : text('OK')
    }
    const feed = account.feeds.find(({ id, url }) => id === Number(target) || (isFreshRss && url === target))
    if (!feed) return text('', isFreshRss || fields.get('ac') === 'edit' ? 400 : 500)
    if (fields.get('ac') === 'unsubscribe') account.unsubscribe(feed)
    feed.title = title || feed.title
    feed.category = category ?? (isFreshRss && fields.has('r') ? account.topLevel : feed.category)
    return text('OK')
  }
}
