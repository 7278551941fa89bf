import { expect } from 'vitest'
import { foldedCopies } from '../../shared/overlaps'
import { DAY, SECOND } from '../../shared/time'
import { unwatched } from '../runtime/progress'
import { namesIn } from '../storage/durable-files'
import { mediaFolder } from '../storage/library-files'
import { type Copy, LibraryModel, type ModelRule, wordOf } from './library-model'
import { recounted } from './recounted'
import { Rig } from './rig'
import { HOME, png, post, posts, rss } from './samples'
import { StandIn } from './sync/stand-in'

export const urlOf = (address: number) => `${HOME}${['posts', 'rss', 'everything'][address]}`
export const episodeOf = (n: number) => `${HOME}episodes/${n}.mp3`
const pictureOf = (n: number) => `https://cdn.example/${n}.png`
/** Each picture alone exceeds the smallest cap, so that cap removes every picture that is not protected. */
const PICTURE_BYTES = 1_000_001
/** The posts on each feed's page of older ones. */
export const OLDER = [901, 900]
export const TAGS = ['Later', 'Recipes']
export const titleOf = (n: number) => `The ${wordOf(n)} ${n}`
export const itemOf = (n: number, revision = 0) => ({
  ...post(n),
  ...(OLDER.includes(n) && { date: post(n - 1000).date }),
  title: titleOf(n),
  html: `<p>${`${titleOf(n)} is tree${n}. `.repeat(40)}Draft ${revision}.</p><img src="${pictureOf(n)}">`,
  extra: `<enclosure url="${episodeOf(n)}" type="audio/mpeg"/>`,
})
export const NEXT = `<atom:link rel="next" href="${HOME}older"/>`
export const pick = <Item>(items: Item[], choice: number): Item | undefined => items[choice % items.length]

/**
 * What a user can do. Each step acts on both the engine and the model. Its three numbers choose among the articles,
 * feeds or values that are possible at the time.
 */
export type Steps = Record<string, (a: number, b: number, c: number) => Promise<unknown>>

/** An engine with three feeds, beside a `LibraryModel` of it. After each step it checks that the two agree. */
export class LibrarySession {
  readonly rig = new Rig()
  readonly model = new LibraryModel()
  readonly reader = this.rig.reader
  /** The id of every copy that has been shown. A window may still use the id of one that has since been hidden. */
  readonly ids = new Map<Copy, number>()
  readonly ruleIds = new Map<ModelRule, number>()
  readonly feedIds: number[] = []
  undos: { undoId: number; inModel: () => unknown }[] = []
  /** The feed that each address currently serves. */
  readonly documents = new Map<string, string>()
  folderId = 0
  lastPost = 5
  revision = 0
  isCapped = false
  readonly pins: { copy: Copy; textId: string; html: string }[] = []

  readonly steps: Steps = {}

  constructor(stepGroups: ((session: LibrarySession) => Steps)[]) {
    for (const group of stepGroups) Object.assign(this.steps, group(this))
  }

  async begin() {
    await this.rig.open()
    this.rig.web.serve({
      'cdn.example': ({ url }) => png(PICTURE_BYTES, url),
    })
    this.serve()
    for (const { address } of this.model.feeds) this.feedIds.push(await this.rig.subscribe(urlOf(address)))
    this.folderId = (await this.reader.createFolder({ name: 'Trees' })).id
    this.model.poll()
    await this.take('keepRead', [0])
  }

  async take(name: string, [a, b, c]: number[]) {
    this.model.step += 1
    this.rig.clock.jump(SECOND)
    await this.steps[name](a, b, c)
    await this.rig.settle()
    await this.compare()
    await this.compareTotals()
  }

  /** Waits out every removal, then checks that each shown article has its text and that nothing unneeded is stored. */
  async end() {
    const { rig, model } = this
    const illustrated = await this.illustratedPosts()
    rig.clock.jump(30 * DAY)
    model.day += 30
    model.queue = model.queue.filter((copy) => model.isKept(copy) || model.feeds[copy.feed].state === 'subscribed')
    await this.passDays(10)
    for (const { id, title } of await this.compare()) {
      expect((await this.reader.getArticle({ id })).html).toContain(`${title} is`)
    }
    for (const { copy, textId, html } of this.pins) {
      const holder = model.inView(copy)
      if (model.isShown(holder))
        expect(await this.reader.getArticle({ id: this.ids.get(holder)!, textId })).toMatchObject({ html })
    }
    const needed = model.copies.filter((copy) => model.isKept(copy) || !model.isOutOfReach(copy))
    expect(await rig.workers.textStoreReads.articleIds()).toHaveLength(needed.length)
    const spared = needed.filter((copy) => !this.isCapped || !copy.read || model.isKept(copy) || !model.isShown(copy))
    expect(await this.illustratedPosts()).toEqual(illustrated.filter((n) => spared.some((copy) => copy.post === n)))
    const saved = new Set(model.copies.flatMap(({ episode }) => (episode?.saved ? [episode] : [])))
    expect(await namesIn(mediaFolder(rig.directory))).toHaveLength(saved.size)
    await this.compareTotals()
    expect(rig.faults).toEqual([])
  }

  private async illustratedPosts() {
    const numbers = [...new Set(this.model.copies.map((copy) => copy.post))]
    const wanted = await Promise.all(numbers.map((n) => this.rig.workers.textStoreReads.picture(pictureOf(n))))
    return numbers.filter((_, at) => wanted[at].kind === 'stored')
  }

  tagNamed = async (name: string) => (await this.reader.createTag({ name })).id

  feeds = (state: string) => this.model.feeds.flatMap((feed, index) => (feed.state === state ? [index] : []))

  publish(url: string, page: ReturnType<typeof rss>) {
    this.documents.set(url, String(page.body))
    this.rig.web.serve({ [url]: page })
  }

  serve() {
    for (const n of [...OLDER, ...this.model.listed.flat()])
      this.rig.web.serve({ [episodeOf(n)]: { body: `sound ${n}` } })
    this.model.listed.forEach((numbers, address) =>
      this.publish(urlOf(address), rss(numbers.map((n) => itemOf(n, this.revision)).toReversed(), { head: NEXT })),
    )
    this.publish(`${HOME}older`, rss(OLDER.map((n) => itemOf(n))))
  }

  serveStranger() {
    const theirs = (from: number, head = '') =>
      rss(posts(from, from + 2, { topic: 'Casino' }), { title: 'Lucky Spins', head })
    for (const address of this.model.listed.keys()) this.publish(urlOf(address), theirs(50, NEXT))
    this.publish(`${HOME}older`, theirs(40))
  }

  importStar(n: number, feedUrl: string, more = {}) {
    const { title, link, date, html } = itemOf(n)
    const enclosure = [{ href: episodeOf(n), type: 'audio/mpeg' }]
    const item = {
      title,
      published: date,
      canonical: [{ href: link }],
      content: { content: html },
      enclosure,
      origin: { feedUrl },
      ...more,
    }
    return this.rig.engine.importFile(Buffer.from(JSON.stringify({ id: 'x/starred', items: [item] })), unwatched)
  }

  /** Signs in to a new sync server, which reads the blogs for itself. */
  async connectSync() {
    const { reader, rig } = this
    const server = new StandIn('freshrss', async (url) => ({
      url,
      bytes: Buffer.from(this.documents.get(url) ?? ''),
    }))
    rig.web.serve({ 'reader.example': (request) => server.answer(request) })
    const { username, password } = server
    const login = {
      url: `https://reader.example${server.apiPath}`,
      username,
      password,
      protocol: 'google-reader',
    } as const
    expect(await reader.connectSync(login)).toEqual({ status: 'connected' })
    for (const _ of ['push', 'pull']) await reader.sync().then(rig.settle)
    return { server, login }
  }

  async poll() {
    this.serve()
    await this.reader.refresh({})
    this.model.poll()
  }

  async passDays(days: number) {
    await this.rig.passDays(days)
    this.model.day += days
    this.model.applyRetention()
  }

  async mark(choice: number, mark: { read: boolean } | { starred: boolean }) {
    const [copy, id] = pick([...this.ids], choice)!
    await ('read' in mark
      ? this.reader.setRead({ ids: [id], ...mark })
      : this.reader.setStarred({ ids: [id], ...mark }))
    if ('read' in mark) this.model.markStories([copy], mark.read)
    else this.model.mark(copy, mark)
  }

  async compare() {
    const { model, feedIds, ids } = this
    const line = (feedId: number, title: string, read: unknown, starred: boolean, tags: Iterable<number>) =>
      `feed ${feedId}: ${title}${read ? ', read' : ''}${starred ? ', starred' : ''} [${[...tags].map(String).toSorted().join()}]`
    const articles = await this.rig.articles()
    const shown = model.copies.filter(model.isShown)
    expect(
      articles.map((each) => line(each.feedId, each.title, each.read, each.starred, each.tagIds)).toSorted(),
    ).toEqual(
      shown.map((each) => line(feedIds[each.feed], titleOf(each.post), each.read, each.starred, each.tags)).toSorted(),
    )
    for (const copy of shown) {
      const { id, progress, saved, later } = articles.find(
        ({ feedId, title }) => feedId === feedIds[copy.feed] && title === titleOf(copy.post),
      )!
      expect(id).toBe(ids.get(copy) ?? id)
      expect(progress, titleOf(copy.post)).toBe(copy.place?.progress ?? null)
      expect({ saved, later }, titleOf(copy.post)).toEqual({ saved: copy.saved, later: copy.later })
      ids.set(copy, id)
      const highlights = await this.reader.listHighlights({ articleId: id })
      expect(new Set(highlights.map((each) => each.attached && each.id)), titleOf(copy.post)).toEqual(copy.highlights)
      if (!copy.episode) continue
      const { enclosures } = await this.reader.getArticle({ id })
      expect(enclosures, titleOf(copy.post)).toMatchObject([{ saved: copy.episode.saved ? 'yes' : 'no' }])
    }
    const unread = shown.filter((copy) => !copy.read && !model.isQuiet(copy))
    const stories = [...new Set(unread.map((copy) => titleOf(copy.post)))]
    expect((await this.rig.titles({ view: 'unread' })).toSorted()).toEqual(stories.toSorted())
    expect(await this.rig.titles({ view: 'halfRead' })).toHaveLength(shown.filter(({ place }) => place).length)
    expect(await this.rig.titles({ search: 'noted' })).toHaveLength(
      shown.filter(({ highlights }) => highlights.size).length,
    )
    expect(await this.rig.titles({ view: 'later' })).toHaveLength(shown.filter(({ later }) => later).length)
    const starred = shown.filter((copy) => copy.starred)
    expect(await this.reader.getCounts()).toMatchObject({ unread: stories.length, starred: starred.length })
    expect(await this.rig.titles({ view: 'unread', search: 'is' })).toHaveLength(unread.length)
    expect((await this.reader.getPlayQueue()).map(({ articleId }) => articleId)).toEqual(
      model.queue.map((copy) => ids.get(copy)),
    )
    await this.compareFolderCount()
    return articles
  }

  private async compareTotals() {
    const { counts, downloads } = recounted(this.rig.directory, this.rig.clock.now())
    expect(await this.reader.getCounts()).toMatchObject(counts)
    expect((await this.reader.getStatus()).downloads).toMatchObject(downloads)
  }

  /** Computes the folder's unread count as the window does. */
  private async compareFolderCount() {
    const { folderId, reader, rig } = this
    const feeds = (await reader.listFeeds()).filter((feed) => feed.folderId === folderId)
    const { overlaps = [] } = await reader.getCounts()
    const copies = feeds.reduce((sum, { unread }) => sum + unread, 0)
    const count = copies - foldedCopies(overlaps, (id) => feeds.some((feed) => feed.id === id))
    expect(await rig.titles({ folderId, unreadOnly: true })).toHaveLength(count)
  }
}
