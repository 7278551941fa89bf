import type { ArticleSummary, FeedId } from '../../shared/model'
import { DAY, HOUR } from '../../shared/time'
import { type Blog, serveBlog } from '../support/blog'
import { type RunningApp, subscribeOrThrow } from '../support/launch'
import { samplePosts } from '../support/samples'
import type { Web } from '../support/web'
import type { SeededRandom } from './seeded-random'
import { type Facts, Ledger } from './ledger'

/** One kind of change, made again and again. Lanes run side by side, and no two touch the same fact. */
export type Lane = (app: RunningApp, random: SeededRandom) => Promise<void>

const FIRST_POST_AT = Date.now() - 80 * DAY
const POSTS_IN_A_FEED = 30
const [APART, MERGED] = ['2 feeds, 17 articles', '1 feeds, 12 articles']

const listAll = async ({ reader }: RunningApp, search?: string): Promise<ArticleSummary[]> =>
  (await reader.listArticles({ search, limit: 100_000 })).articles

const isTwin = ({ title }: { title: string }): boolean => title.startsWith('Twin')

/** A small web that keeps changing, the calls that follow it, and the record of what the app acknowledged. */
export class Workload {
  readonly ledger = new Ledger()
  readonly #polled: Blog[]
  readonly #moving: Blog
  /** Two feeds with overlapping posts, which are merged and split again. */
  readonly #twins: Blog[]
  readonly #feedIds = new Map<Blog, FeedId>()
  #markable: ArticleSummary[] = []
  #serial = 0

  constructor(web: Web) {
    const blog = (title: string, posts = samplePosts(`http://${title}.example/`, 5, title, FIRST_POST_AT)): Blog =>
      serveBlog(web, { host: `${title.toLowerCase()}.example`, title, posts })
    const shared = samplePosts('http://twin.example/', 12, 'Twin', FIRST_POST_AT)
    this.#polled = [blog('Buoy'), blog('Quay')]
    this.#moving = blog('Ferry')
    this.#twins = [blog('TwinA', shared.slice(4)), blog('TwinB', shared.slice(0, 9))]
  }

  async subscribe({ reader }: RunningApp): Promise<void> {
    for (const blog of [...this.#polled, this.#moving, ...this.#twins]) {
      this.#feedIds.set(blog, await subscribeOrThrow(reader, blog.home))
      this.ledger.acknowledge(isTwin(blog) ? new Map() : this.#served(blog))
    }
    this.ledger.require(new Map([['twins', APART]]))
  }

  lanes(): Record<string, Lane> {
    return {
      polls: (app, random) => this.#poll(app, random.pick(this.#polled), random),
      moves: (app, random) => {
        this.#moving.moveFeed(`${this.#moving.home}feed-${++this.#serial}.xml`)
        return this.#poll(app, this.#moving, random)
      },
      merges: (app) => this.#mergeOrUndo(app),
      reads: (app, random) => this.#mark('read', random, (ids, read) => app.reader.setRead({ ids, read })),
      stars: (app, random) => this.#mark('starred', random, (ids, starred) => app.reader.setStarred({ ids, starred })),
    }
  }

  /** Writes a megabyte to the journal, so that a snapshot is soon due, and takes long enough for a kill to interrupt it. */
  async fillJournal({ page }: RunningApp): Promise<void> {
    await page.evaluate(
      ({ feedId, serial }) => {
        const { reader } = window as unknown as RunningApp
        return reader.updateFeed({ feedId, homepage: `http://buoy.example/?${serial}${'a'.repeat(2 ** 20)}` })
      },
      { feedId: this.#feedIds.get(this.#polled[0]!)!, serial: ++this.#serial },
    )
  }

  /** What is wrong with the library, as the app shows it. */
  async audit(app: RunningApp): Promise<string[]> {
    const [articles, feeds] = [await listAll(app), await app.reader.listFeeds()]
    const found: Facts = new Map(feeds.map(({ title, url }) => [`address of ${title}`, url]))
    found.set('twins', `${feeds.filter(isTwin).length} feeds, ${articles.filter(isTwin).length} articles`)
    this.#markable = articles.filter((article) => !isTwin(article))
    for (const { id, title, read, starred } of this.#markable) {
      found.set(`copies of ${title}`, Number(found.get(`copies of ${title}`) ?? 0) + 1)
      found.set(`id of ${title}`, id).set(`read ${title}`, read).set(`starred ${title}`, starred)
    }
    const problems = [...this.ledger.audit(found), ...(await this.#disagreements(app, articles))]
    this.ledger.require(new Map(this.#markable.map(({ id, title }) => [`id of ${title}`, id])))
    return problems
  }

  /** Titles come from the articles store; excerpts, text and search from the text store. */
  async #disagreements(app: RunningApp, articles: ArticleSummary[]): Promise<string[]> {
    const indexed = new Set((await listAll(app, 'boats')).map(({ id }) => id))
    const latest = new Set(articles.toSorted((a, b) => b.id - a.id).slice(0, 5))
    const problems: string[] = []
    for (const article of articles) {
      const { id, title, excerpt } = article
      const text = latest.has(article) ? (await app.reader.getArticle({ id })).html : excerpt
      if (!text.includes(`text of ${title}.`)) problems.push(`${title} has lost its text`)
      if (!indexed.has(id)) problems.push(`${title} is not found by search`)
    }
    return problems
  }

  #served({ title, feedUrl, posts }: Blog): Facts {
    const facts: Facts = new Map(posts.map((post) => [`copies of ${post.title}`, 1]))
    return facts.set(`address of ${title}`, feedUrl)
  }

  async #poll({ reader }: RunningApp, blog: Blog, random: SeededRandom): Promise<void> {
    for (let count = random.below(3); count >= 0; count--) {
      const serial = ++this.#serial
      blog.posts.unshift(...samplePosts(blog.home, 1, `${blog.title} ${serial}`, FIRST_POST_AT + (serial * HOUR) / 2))
    }
    blog.posts.splice(POSTS_IN_A_FEED)
    const facts = this.#served(blog)
    this.ledger.allow(facts)
    await reader.refresh({ feedId: this.#feedIds.get(blog)! })
    this.ledger.acknowledge(facts)
  }

  async #mergeOrUndo({ reader }: RunningApp): Promise<void> {
    const [kept, absorbed] = this.#twins as [Blog, Blog]
    const feedId = this.#feedIds.get(kept)!
    const merge = (await reader.listMoves()).find((move) => move.feedId === feedId && move.status === 'applied')
    await this.ledger.change(new Map([['twins', merge ? APART : MERGED]]), () =>
      merge ? reader.undoMove({ id: merge.id }) : reader.updateFeed({ feedId, url: absorbed.feedUrl }),
    )
  }

  async #mark(
    mark: 'read' | 'starred',
    random: SeededRandom,
    call: (ids: number[], to: boolean) => Promise<void>,
  ): Promise<void> {
    const some = [...new Set(Array.from({ length: 6 }, () => random.pick(this.#markable)))]
    const to = !some[0]![mark]
    const chosen = some.filter((article) => article[mark] !== to)
    const ids = chosen.map(({ id }) => id)
    await this.ledger.change(new Map(chosen.map(({ title }) => [`${mark} ${title}`, to])), () => call(ids, to))
    for (const article of chosen) article[mark] = to
  }
}
