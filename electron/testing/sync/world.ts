import { randomInt } from 'node:crypto'
import { cpSync } from 'node:fs'
import { unescape } from 'node:querystring'
import { test as base, expect } from 'vitest'
import type { RemovalReason, SyncProtocol } from '../../../shared/sync'
import { DAY } from '../../../shared/time'
import type { Page } from '../fake-web'
import { Rig } from '../rig'
import { homepage, posts, rss, START, status } from '../samples'
import type { ApiRequest } from './account'
import { serveOnLoopback } from './loopback'
import { type Login, overHttp, Phone, realServer } from './phone'
import { type Flavour, FLAVOURS, StandIn } from './stand-in'

/** Intercepts Homing's requests to the server. `pass` forwards the request, and returns the server's answer. */
export type Interference = (request: ApiRequest, pass: () => Promise<Page>) => Page | Promise<Page>

/** Months off Homing's clock, since nothing may rely on the two agreeing. */
const SERVER_TIME = START + 200 * DAY
const FEED_HEADERS = { 'content-type': 'application/rss+xml' }
export const CUT: Page = { error: 'net::ERR_CONNECTION_RESET' }
export const STAND_INS = Object.keys(FLAVOURS) as Flavour[]
/** For the tests in sync/servers/, which need only the API. The real server joins in when the environment names one. */
export const SERVERS = [...STAND_INS, ...(realServer() ? (['real'] as const) : [])]
/** The server is Miniflux, and Homing is to use its own API. The phone still uses the other. */
const { SYNC_API_KEY } = process.env
/** The line that `outline` gives for the blog "Tides". */
export const TIDES = '/Tides log at /tides/feed.xml'

/** What each kind of request looks like, in any of the protocols. */
export const CALLS = {
  feeds: /subscription\/list|^GET .*\/(v1\/feeds|subscriptions\.json) /,
  subscribe: /ac=subscribe|^POST .*\/(v1\/feeds|subscriptions\.json) /,
  unsubscribe: /ac=unsubscribe|^DELETE .*\/(feeds|subscriptions)\//,
  edit: /ac=edit|^PUT .*\/feeds\/\d+ |update\.json/,
  mark: /edit-tag|^PUT .*\/entries|^POST .*_entries/,
  ids: /\/ids\?.*(reading-list|starred|status)|^GET .*_entries\.json|entries\?.*(status|starred)=/,
  starred: /^GET .*starred/,
  items: /items\/contents|after_entry_id|entries\.json\?ids/,
}

export const isCall = ({ method = 'GET', url, body }: ApiRequest, pattern: RegExp) =>
  pattern.test(unescape(`${method} ${url} ${String(body)}`))
const titlesOf = <Item extends { title: string }>(items: Item[], which: (item: Item) => boolean = () => true) =>
  [...new Set(items.filter(which).map(({ title }) => title))].toSorted()

/** A sync server, some blogs, a phone, and any number of Homings. */
export class World {
  /** What Homing has asked of the server. */
  requests: ApiRequest[] = []
  interfere: Interference | null = null
  readonly pages = new Map<string, Page>()
  readonly server: StandIn
  phone!: Phone
  login!: Login & { protocol: SyncProtocol }
  rig!: Rig
  private blogRoot = 'https://blogs.example'
  private readonly rigs = new Set<Rig>()
  private stopBlogs = () => {}

  constructor(private readonly kind: Flavour | 'real') {
    this.server = new StandIn(kind === 'real' ? 'freshrss' : kind, async (url) => this.fetchFeed(url))
    // With the real time, a result could depend on which side of a second a change falls.
    this.server.now = () => SERVER_TIME
  }

  async open() {
    const { server } = this
    this.login = {
      url: `https://reader.example${server.apiPath}`,
      username: server.username,
      password: server.password,
      protocol: FLAVOURS[server.flavour].protocol,
    }
    if (this.kind === 'real') {
      const { origin, close } = await serveOnLoopback(({ url }) => this.pages.get(url) ?? status(404))
      // A server remembers feeds that it has fetched, so no two tests share an address. The numbers are short, so that
      // Homing does not take them for a secret token.
      this.blogRoot = `${origin}/${randomInt(10_000)}/${randomInt(10_000)}`
      this.stopBlogs = close
      this.login = { ...(realServer() as Login), protocol: 'google-reader' }
    }
    const send = async (request: ApiRequest) => {
      const { status = 200, body } = await this.pass(request)
      return { status, text: String(body) }
    }
    this.phone = new Phone(send, this.login)
    if (this.kind === 'real' && SYNC_API_KEY)
      this.login = { ...this.login, password: SYNC_API_KEY, protocol: 'miniflux' }
    await this.phone.empty()
    this.rig = await this.newHoming()
    return this
  }

  get hasLabels() {
    return this.login.url.endsWith('.php')
  }

  /** Whether a move changes the subscription's address, and makes no second one. */
  get movesInPlace() {
    return this.login.protocol === 'miniflux'
  }

  /** With `library`, it starts from a copy of that folder. */
  async newHoming(library?: string) {
    const rig = new Rig()
    if (library) cpSync(library, rig.directory, { recursive: true })
    const answer = (request: ApiRequest) => this.answer(request)
    rig.web.serve({ [new URL(this.login.url).hostname]: answer, [new URL(this.blogRoot).hostname]: answer })
    this.rigs.add(rig)
    await rig.open()
    return rig
  }

  /** Serves a blog with posts "Topic 1" and so on, and gives its feed's address. */
  blog(topic: string, { from = 1, to = 5, path = 'feed.xml', title = `${topic} log`, newIds = false } = {}) {
    const home = `${this.blogRoot}/${topic.toLowerCase()}/`
    this.pages.set(home, homepage(home + path))
    const items = posts(from, to, { home, topic }).map((post) =>
      newIds ? { ...post, guid: `new:${post.link}` } : post,
    )
    this.pages.set(home + path, { ...rss(items, { title, home }), headers: FEED_HEADERS })
    return home + path
  }

  /** Moves a blog's feed, and has Homing find that out. */
  async move(old: string, topic: string, options: Parameters<World['blog']>[1] = {}, rig = this.rig) {
    const url = this.blog(topic, { path: 'index.xml', ...options })
    this.pages.delete(old)
    await rig.reader.rediscover({ feedId: (await this.feedAt(old, rig)).id })
    return url
  }

  async connect(rig = this.rig) {
    expect(await rig.reader.connectSync(this.login)).toEqual({ status: 'connected' })
    await this.sync(rig)
  }

  /** Runs a round that must succeed. */
  async sync(rig = this.rig) {
    await rig.reader.sync()
    await rig.settle()
    expect(await rig.reader.getSync()).toMatchObject({ error: null })
  }

  /** Has the phone subscribe to these blogs, and Homing sign in. Gives their addresses. */
  async start<Topics extends string[]>(...topics: Topics) {
    const urls = topics.map((topic) => this.blog(topic))
    for (const url of urls) await this.phone.subscribe(url)
    await this.connect()
    return urls as { [Index in keyof Topics]: string }
  }

  async feedAt(url: string, rig = this.rig) {
    const feed = (await rig.reader.listFeeds()).find((each) => each.url === url)
    if (!feed) throw new Error(`Homing has no ${url}.`)
    return feed
  }

  async mark(titles: string | string[], mark: 'read' | 'starred', on = true, rig = this.rig) {
    const ids = (await rig.articles()).flatMap(({ id, title }) => ([titles].flat().includes(title) ? [id] : []))
    expect(ids).toHaveLength([titles].flat().length)
    await (mark === 'read' ? rig.reader.setRead({ ids, read: on }) : rig.reader.setStarred({ ids, starred: on }))
  }

  async marks(side: Rig | Phone = this.rig) {
    const items: { title: string; read: boolean; starred: boolean }[] = await (side instanceof Rig
      ? side.articles()
      : side.items())
    return { read: titlesOf(items, ({ read }) => read), starred: titlesOf(items, ({ starred }) => starred) }
  }

  async expectMarks(expected: { read?: string[]; starred?: string[] }, rig = this.rig) {
    const both = { read: [], starred: [], ...expected }
    expect({ here: await this.marks(rig), there: await this.marks(this.phone) }).toEqual({ here: both, there: both })
  }

  /** Each subscription as "folder/name at address". */
  async outline(side: Rig | Phone = this.rig) {
    const line = (label: string, title: string, url: string) => `${label}/${title} at ${url.replace(this.blogRoot, '')}`
    if (side instanceof Phone)
      return (await side.feeds()).map(({ label, title, url }) => line(label, title, url)).toSorted()
    const folders = await side.reader.listFolders()
    const pathOf = (id: number | null): string[] => {
      const folder = folders.find((each) => each.id === id)
      return folder ? [...pathOf(folder.parentId), folder.name] : []
    }
    const feeds = await side.reader.listFeeds()
    return feeds.map(({ folderId, title, url }) => line(pathOf(folderId).join('/'), title, url)).toSorted()
  }

  async expectOutline(expected: string[], rig = this.rig) {
    expect({ here: await this.outline(rig), there: await this.outline(this.phone) }).toEqual({
      here: expected,
      there: expected,
    })
  }

  /** Agrees to a notice's offer to remove its subscriptions from the server. */
  async agree(kind: RemovalReason, rig = this.rig) {
    const feeds = (await rig.reader.getSync())?.notices.find((notice) => notice.kind === kind)?.feeds ?? []
    await rig.reader.removeFromServer({ kind, feedIds: feeds.map(({ id }) => id) })
    await rig.settle()
  }

  /** Undoes the latest move. */
  async undoMove(rig = this.rig) {
    const move = (await rig.reader.listMoves()).findLast(({ status }) => status === 'applied')
    await rig.reader.undoMove({ id: move?.id ?? 0 })
  }

  async tag(title: string, name: string, tagged = true, rig = this.rig) {
    const ids = (await rig.articles()).flatMap((article) => (article.title === title ? [article.id] : []))
    await rig.reader.setTagged({ ids, tagId: (await rig.reader.createTag({ name })).id, tagged })
  }

  /** Each tag or label as "title: name". */
  async tags(side: Rig | Phone = this.rig) {
    if (side instanceof Phone) {
      const lines = (await side.items()).flatMap(({ title, labels }) => labels.map((name) => `${title}: ${name}`))
      return [...new Set(lines.map((line) => line.replace('\u2060', '')))].toSorted()
    }
    const lines = (await side.reader.listTags()).map(async ({ id, name }) =>
      (await side.titles({ tagId: id })).map((title) => `${title}: ${name}`),
    )
    return (await Promise.all(lines)).flat().toSorted()
  }

  async expectTags(expected: string[], rig = this.rig) {
    expect({ here: await this.tags(rig), there: await this.tags(this.phone) }).toEqual({
      here: expected,
      there: expected,
    })
  }

  /** The titles that the phone shows as unread, each as often as it does. */
  unreadOnPhone = async () => (await this.phone.items()).flatMap(({ title, read }) => (read ? [] : title)).toSorted()

  notices = async (rig = this.rig) =>
    (await rig.reader.getSync())?.notices.map(({ kind, feeds }) => [kind, ...titlesOf(feeds)].join(': '))

  /** Closes a Homing while it is offline, so that its pending marks do not reach the server. */
  async discard(rig: Rig) {
    rig.web.online = false
    await rig.dispose()
    this.rigs.delete(rig)
    expect(rig.faults).toEqual([])
  }

  async dispose() {
    this.stopBlogs()
    for (const rig of this.rigs) await this.discard(rig)
  }

  private answer(request: ApiRequest) {
    if (request.url.startsWith(new URL(this.blogRoot).origin)) return this.pages.get(request.url) ?? status(404)
    this.requests.push(request)
    return this.interfere ? this.interfere(request, () => this.pass(request)) : this.pass(request)
  }

  private async pass(request: ApiRequest): Promise<Page> {
    if (this.kind !== 'real') {
      const page = await this.server.answer(request)
      return { ...page, headers: { ...page.headers, date: new Date(this.server.now()).toUTCString() } }
    }
    const { status, text } = await overHttp(request)
    return { status, body: text, unconditional: true }
  }

  private fetchFeed(url: string): { url: string; bytes: Uint8Array } | null {
    const page = this.pages.get(url)
    if (page?.status === 301) return this.fetchFeed(page.headers?.location ?? '')
    return page?.body ? { url, bytes: Buffer.from(page.body) } : null
  }
}

/** Gives each test an open `world` with that kind of server. */
export const testOn = (kind: Flavour | 'real') =>
  base.extend<{ world: World }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
    world: async ({}, provide) => {
      const world = await new World(kind).open()
      await provide(world)
      await world.dispose()
    },
  })
