import { messageOf } from '../../../shared/message-of'
import { type ArticleId, type ArticlePage, type ArticleSummary, NO_FEED } from '../../../shared/model'
import { useLibrary } from '../library/store'
import { useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { useStatus } from '../status'
import { compareRows, mergePage } from './merge'
import { dependsOnTags, isInScope, requiredMarks, type Query } from './query'
import { useTimeline } from './timeline'

const PAGE = { first: 50, later: 200, largest: 2000 }
/** The next page is asked for this many rows before it is needed. */
const LOOK_AHEAD = 20
/**
 * Reloading refetches every page down to the visible rows, so below this row it waits until the user scrolls back up.
 */
export const MAX_RELOAD_DEPTH = 600
/** One jump loads no more rows than this, since a list may have a million. */
const MAX_JUMP_ROWS = 20_000
const RELOAD_DELAY_MS = { idle: 100, refreshing: 1000 }

const rows = (): ArticleSummary[] => useTimeline.getState().articles
const isLoaded = (id: ArticleId): boolean => rows().some((row) => row.id === id)

/** Loads the pages of one query into the timeline, and keeps them up to date. After `close`, it ignores replies. */
export class Pages {
  /** The rows that have been on screen. Mark all as read skips new articles that are not in this set. */
  readonly displayed = new Set<ArticleId>()
  /** The rows whose tags the user has changed. */
  readonly retagged = new Set<ArticleId>()
  private loading: Promise<void> | null = null
  private lastVisibleRow = 0
  private jumps = 0
  private isStale = false
  private isClosed = false
  /** Set while a refresh, as after an import, fills a list that was empty. */
  private isFilling = false
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(readonly query: Query) {}

  /** False until the first page arrives. The previous view's rows stay until then, so that the list does not flash. */
  get isShown(): boolean {
    return useTimeline.getState().query === this.query
  }

  open(): Promise<void> {
    return this.load(undefined, PAGE.first, (page) => this.show(page))
  }

  close(): void {
    this.isClosed = true
    clearTimeout(this.timer)
  }

  /** Resolves once another page has come, if there is one. */
  loadMore(limit = PAGE.later): Promise<void> {
    const { cursor } = useTimeline.getState()
    if (this.loading || !this.isShown || !cursor) return this.loading ?? Promise.resolve()
    return this.load(cursor, limit, (page) => this.merge(page, false))
  }

  /** Loads pages until `isEnough` is true or the list ends. Returns false if it stopped at `MAX_JUMP_ROWS` instead. */
  async loadUntil(isEnough: () => boolean): Promise<boolean> {
    const limit = rows().length + MAX_JUMP_ROWS
    this.jumps += 1
    try {
      if (!isEnough()) await this.loading
      while (!this.isClosed && this.isShown && !isEnough() && useTimeline.getState().cursor) {
        const { freshCount } = useTimeline.getState()
        if (freshCount >= limit) return false
        await this.loadMore(Math.min(PAGE.largest, Math.max(PAGE.later, freshCount)))
      }
      return true
    } finally {
      this.jumps -= 1
      this.loadIfNeeded()
    }
  }

  /** Loads pages until this article is listed. It reloads from the top, since the article may have just arrived. */
  async loadThrough(id: ArticleId): Promise<void> {
    await this.loading
    if (isLoaded(id)) return
    await this.reload()
    await this.loadUntil(() => isLoaded(id))
  }

  /** Puts back the row of an article that left the list when it was read. */
  async restoreRow(id: ArticleId): Promise<void> {
    const article = isLoaded(id) ? null : await reader.getArticle({ id }).catch(() => null)
    // Later is not sorted by date, and reading an article does not remove it from Later.
    if (this.query.scope.view === 'later') return article?.later ? this.loadThrough(id) : undefined
    // In relevance order, only loading the whole list could show that the article is missing from it.
    if (article && isInScope(article, this.query.scope) && this.query.order !== 'relevance') {
      const isAfter = (row: ArticleSummary): boolean => compareRows(row, article, this.query.order) > 0
      const isReached = await this.loadUntil(() => isLoaded(id) || rows().some(isAfter))
      const hasLeft = !this.query.scope.search && this.staysListed(article)
      if (isReached && this.isShown && !isLoaded(id) && hasLeft) {
        const index = rows().findIndex(isAfter)
        const articles = rows().toSpliced(index < 0 ? Infinity : index, 0, article)
        useTimeline.setState(({ freshCount }) => ({ articles, arrangement: articles, freshCount: freshCount + 1 }))
      }
    }
  }

  /** Scrolls to the open article. */
  async locate(id: ArticleId): Promise<void> {
    await this.restoreRow(id)
    if (this.isShown && isLoaded(id)) useTimeline.setState({ scrollRequest: { id } })
  }

  /** Scrolls to the first new article. The new articles directly below it count as displayed too. */
  async showArrivals(): Promise<void> {
    const [first] = useTimeline.getState().arrivals
    if (first === undefined) return
    await this.loadThrough(first)
    const arrivals = new Set(useTimeline.getState().arrivals)
    const isInRun = ({ id }: ArticleSummary): boolean => arrivals.has(id)
    const fromFirst = (): ArticleSummary[] => rows().slice(rows().findIndex(({ id }) => id === first))
    await this.loadUntil(() => !fromFirst().every(isInRun))
    if (!this.isShown || !isLoaded(first)) return
    const end = fromFirst().findIndex((row) => !isInRun(row))
    this.recordDisplayed(
      fromFirst()
        .slice(0, end < 0 ? undefined : end)
        .map(({ id }) => id),
    )
    useTimeline.setState({ scrollRequest: { id: first } })
  }

  recordDisplayed(ids: ArticleId[]): void {
    if (!this.isShown) return
    for (const id of ids) this.displayed.add(id)
    const { arrivals } = useTimeline.getState()
    if (arrivals.some((id) => this.displayed.has(id))) this.setArrivals(arrivals)
  }

  setLastVisibleRow(index: number): void {
    if (!this.isShown) return
    this.lastVisibleRow = index
    this.loadIfNeeded()
  }

  reloadSoon(): void {
    this.timer ??= setTimeout(
      () => {
        this.timer = undefined
        this.isStale = true
        if (this.lastVisibleRow >= MAX_RELOAD_DEPTH) void this.countArrivals()
        this.loadIfNeeded()
      },
      RELOAD_DELAY_MS[useStatus.getState().refresh ? 'refreshing' : 'idle'],
    )
  }

  async onRefreshEnded(): Promise<void> {
    if (!this.isFilling) return
    await this.reload()
    this.isFilling = false
  }

  private loadIfNeeded(): void {
    if (this.loading || this.jumps > 0 || this.isClosed || !this.isShown) return
    if (this.isStale && this.lastVisibleRow < MAX_RELOAD_DEPTH) void this.reload()
    else if (this.lastVisibleRow + LOOK_AHEAD >= useTimeline.getState().freshCount) void this.loadMore()
  }

  private async reload(): Promise<void> {
    while (this.loading) await this.loading
    this.isStale = false
    await this.load(undefined, PAGE.first, (page) => {
      // Posts that a refresh brings to an empty list do not count as new, until the user opens an article.
      if (rows().length === 0) this.isFilling = useStatus.getState().refresh !== null
      if (useNavigation.getState().articleId !== null) this.isFilling = false
      if (rows().length === 0 || this.isFilling) useTimeline.setState({ seen: page.seen, arrivals: [] })
      this.merge(page, true)
      if (page.seen !== useTimeline.getState().seen) void this.countArrivals()
    })
  }

  private async countArrivals(): Promise<void> {
    const { scope, order } = this.query
    const { seen } = useTimeline.getState()
    // Loading the list reports the same failure, so it is ignored here.
    const ids = await reader.listArrivals({ ...scope, order, seen }).catch(() => null)
    if (ids && this.isShown && seen === useTimeline.getState().seen) this.setArrivals(ids)
  }

  private setArrivals(ids: ArticleId[]): void {
    useTimeline.setState({ arrivals: ids.filter((id) => !this.displayed.has(id)) })
  }

  private load(cursor: string | undefined, limit: number, accept: (page: ArticlePage) => void): Promise<void> {
    const { scope, order } = this.query
    this.loading = reader.listArticles({ ...scope, order, limit, cursor }).then(
      (page) => {
        this.loading = null
        if (this.isClosed) return
        accept(page)
        this.loadIfNeeded()
      },
      (error: unknown) => {
        this.loading = null
        // Clear the rows, so that commands do not act on those of the previous view.
        if (!this.isClosed) useTimeline.setState({ ...useTimeline.getInitialState(), failure: messageOf(error) })
      },
    )
    return this.loading
  }

  private show({ articles, cursor, seen }: ArticlePage): void {
    const listed = { articles, arrangement: articles, freshCount: articles.length, cursor, seen }
    useTimeline.setState({ ...useTimeline.getInitialState(), query: this.query, ...listed })
  }

  private merge(page: ArticlePage, fromTop: boolean): void {
    const before = useTimeline.getState()
    const { articles, freshCount } = mergePage(
      { articles: before.articles, freshCount: fromTop ? 0 : before.freshCount },
      { articles: page.articles, isLast: !page.cursor },
      this.query.order,
      (article) => this.staysListed(article),
    )
    useTimeline.setState({ articles, arrangement: articles, freshCount, cursor: page.cursor })
  }

  /**
   * A row that stops matching after a mark or tag change stays until the view changes, so that the list does not jump.
   */
  private staysListed(article: ArticleSummary): boolean {
    const { scope } = this.query
    const { read, starred, later } = requiredMarks(scope)
    if (later === !article.later && (article.saved || article.feedId !== NO_FEED)) return true
    if (scope.view === 'halfRead' && article.progress === null) return true
    if (starred === !article.starred || (this.retagged.has(article.id) && dependsOnTags(scope))) return true
    return read === !article.read && useLibrary.getState().feeds.has(article.feedId)
  }
}
