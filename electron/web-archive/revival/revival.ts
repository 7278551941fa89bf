import { limits } from '../../../shared/limits'
import { latestRun } from '../../articles/coverage/latest-run'
import type { BatchPost } from '../../articles/ingest-model'
import { crawlLimits } from '../../backfill/limits'
import { postKey, stepTo } from '../../backfill/next-steps'
import { keepPageText } from '../../downloads/full-text'
import type { RequestOptions } from '../../http/model'
import { hasSameSlug, isDeadEnd } from '../../saving/page-addresses'
import { dateInAddress, foldersOf, isSameSite, shapeMatcher } from '../../sources/page/addresses'
import type { KnownPosts } from '../../sources/page/known-posts'
import { linkOnly, listedPosts } from '../../sources/page/listed-posts'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { CrawlChange, CrawlState, RevivalState, Step } from '../../storage/crawl-model'
import { captureSource } from '../../text/capture-source'
import { comparableTitle } from '../../text/comparable'
import type { WebDocument } from '../../text/web-document'
import type { Copy, Trouble } from '../client'
import { findCopy, hasTitle, type ReadCopy } from '../find-copy'
import type { ArchiveNeeds } from '../needs'
import { mayLookUp } from '../privacy'
import { recoverText } from '../recover-article'
import { isImportedName, lastParkedAt } from './earlier-owner'
import { hasName, isOwnList, isOwnPost, sharesPost, withForeignCapture, withOwnCapture } from './ownership'
import { hasPostAddress, isPostLike, revivalLimits, searchOf, searchStep, stepsAfterSearch } from './plan'

export type State = CrawlState & { revival: RevivalState }
export type Taken = (CrawlChange & { kind?: undefined; state: State }) | Trouble

/** A page and when it was captured. With `isLive`, the site itself has just given it. */
type PostPage = ReadCopy & { isLive?: boolean }

const MAX_SPANS = 200

/** The times for which captures of the feed have shown every post, with overlapping ones joined. */
function withSpan(spans: RevivalState['spans'], posts: BatchPost[], at: number): RevivalState['spans'] {
  const { span } = latestRun(
    posts.map(({ date }) => ({ date, stored: null })),
    null,
    at,
  )
  if (!span) return spans
  const touching = [span, ...spans.filter(({ oldest, newest }) => oldest <= span.newest && newest >= span.oldest)]
  const joined = {
    oldest: Math.min(...touching.map(({ oldest }) => oldest)),
    newest: Math.max(...touching.map(({ newest }) => newest)),
  }
  return [...spans.filter((each) => !touching.includes(each)), joined].slice(-MAX_SPANS)
}

const afterLapse = (state: State, copy: Copy): Taken => ({
  state: { ...state, revival: withForeignCapture(state.revival, copy) },
})

/**
 * Takes the steps of a revival, which fetches a blog's posts from the web archive. A step stores its posts before it is
 * marked done, so it is safe to repeat.
 */
export class Revival {
  private readonly firstPostAt: number
  private parkedAt: number | null = null
  private isSiteUp: boolean

  constructor(
    private readonly needs: ArchiveNeeds,
    private readonly feed: FeedRecord,
    private readonly known: KnownPosts,
    private readonly options: RequestOptions,
  ) {
    this.firstPostAt = known.dates.reduce((first, date) => Math.min(first, date), Infinity)
    this.isSiteUp = feed.failure === null && feed.lastSuccessAt !== null && !feed.paused
  }

  async take(step: Step, state: State): Promise<Taken> {
    if (step.search) return this.search(step, state)
    if (step.articleId !== undefined) return this.completeText(step.articleId, step, state)
    if (step.kind === 'post' || step.kind === 'unlisted') return this.takePost(step, state)
    const copy = await this.needs.webArchive.follow(step.url, step.capturedAt ?? 0, this.options, limits.documentBytes)
    if (copy.kind !== 'copy') return copy.kind === 'absent' ? { state } : copy
    if (step.kind === 'feed') return this.readFeed(copy, state)
    const identity = await this.needs.reading.readIdentity(copy.document)
    if (identity.placeholder === 'parked') return afterLapse(state, copy)
    if (identity.placeholder) return { state }
    if (step.kind !== 'index') return this.readList(step, copy, state)
    const showsStoredPost = hasTitle(identity, this.known.at(step.url)?.title ?? '')
    return {
      state: showsStoredPost ? { ...state, revival: withOwnCapture(state.revival, copy, identity.siteName) } : state,
    }
  }

  /** Whether a capture that shares no post has another name, and is from before the domain was last parked. */
  private async isFromEarlierOwner({ at, document }: Copy, names: string[], state: State): Promise<boolean | Trouble> {
    const { feed, firstPostAt } = this
    const { homepage } = feed
    const isOwnName = (name: string): boolean =>
      hasName(state.revival, name) || (!Number.isFinite(firstPostAt) && isImportedName(feed, name))
    const blog = { firstPostAt, hasName: isOwnName }
    const isEarly = at < blog.firstPostAt && isSameSite(homepage, document.url)
    if (!isEarly || names.some(blog.hasName)) return false
    const parkedAt = this.parkedAt ?? (await lastParkedAt(this.needs, homepage, blog, this.options))
    if (typeof parkedAt !== 'number') return parkedAt
    this.parkedAt = parkedAt
    return at < parkedAt
  }

  /** A page as a working blog gives it today. Once the site has failed to answer, it is not asked again. */
  private async livePage(url: string, title: string): Promise<Pick<ReadCopy, 'document' | 'identity'> | null> {
    const { feed, needs, options: requestOptions } = this
    if (!this.isSiteUp || !isSameSite(feed.homepage, url)) return null
    const reply = await needs.site.fetch({ url, from: feed.url, expects: 'page', requestOptions })
    if (reply.kind === 'failed' || reply.kind === 'wait') this.isSiteUp = false
    if (reply.kind !== 'page') return null
    const { document } = reply
    if (isDeadEnd(url, document.url) || !isSameSite(url, document.url)) return null
    const identity = await needs.reading.readIdentity(document)
    return identity.placeholder || (title !== '' && !hasTitle(identity, title)) ? null : { document, identity }
  }

  private async search(step: Step, state: State): Promise<Taken> {
    // A former address of the feed may be secret, and is skipped. Skipping the search of a whole site means missing
    // posts.
    if (!(await mayLookUp(this.needs, step.url)))
      return { state: step.kind === 'index' ? { ...state, lostPosts: state.lostPosts + 1 } : state }
    const found = await this.needs.webArchive.search(searchOf(step), this.options)
    if (found.kind !== 'found') return found
    const { captures, resumeKey } = found
    const add = stepsAfterSearch(step, captures, this.known)
    if (step.kind !== 'index') {
      const isCut = step.kind === 'feed' && (resumeKey !== null || captures.length > add.length)
      return { state: { ...state, limited: state.limited || isCut }, add }
    }
    // A nearly empty page of results still counts for something, so that an endless search reaches the limit.
    const seen = state.seen + Math.max(captures.length, resumeKey ? revivalLimits.addressesAPage / 100 : 0)
    const continues = resumeKey !== null && seen < revivalLimits.addresses
    if (continues) add.push(searchStep('index', step.url, step.search?.until, resumeKey))
    return { state: { ...state, seen, limited: state.limited || (resumeKey !== null && !continues) }, add }
  }

  private async readFeed(copy: Copy, state: State): Promise<Taken> {
    const polled = await this.needs.reading.readPolled(copy.document)
    if (polled.kind !== 'feed') {
      const isParked = (await this.needs.reading.readIdentity(copy.document)).placeholder === 'parked'
      return isParked ? afterLapse(state, copy) : { state }
    }
    const { items, title: name } = polled.feed
    if (items.length === 0) return { state }
    if (!sharesPost(this.known, items)) {
      if (!isOwnList(state.revival, this.feed, copy, name)) return afterLapse(state, copy)
      const isEarlier = await this.isFromEarlierOwner(copy, [name], state)
      if (isEarlier) return isEarlier === true ? { state } : isEarlier
    }
    const fresh = items.filter((item) => !this.known.find(item))
    const stored = await this.store(fresh, 'feed', copy, state)
    const spans =
      stored.lostPosts > state.lostPosts ? state.revival.spans : withSpan(state.revival.spans, items, copy.at)
    return { state: { ...stored, revival: { ...withOwnCapture(state.revival, copy, name), spans } } }
  }

  private async readList(step: Step, copy: Copy, before: State): Promise<Taken> {
    const { document, at } = copy
    if (before.lists >= crawlLimits.archiveLists) return { state: { ...before, limited: true }, drop: ['pager'] }
    const state = { ...before, lists: before.lists + 1 }
    const { known } = this
    const listing = await this.needs.reading.readListing(document)
    const listed = listedPosts(listing, known.sample).filter(({ url }) => isSameSite(url, document.url))
    if (!sharesPost(known, listed)) {
      if (!isOwnList(state.revival, this.feed, copy, listing.siteTitle))
        return listed.length > 0 ? afterLapse(state, copy) : { state }
      const isEarlier = await this.isFromEarlierOwner(copy, [listing.siteTitle], state)
      if (isEarlier) return isEarlier === true ? { state } : isEarlier
    }
    const posts = listed
      .filter((post) => !known.find(post))
      .map(({ url, title, date }) => stepTo('post', url, document.url, { title, date, capturedAt: at }))
    // A blog may have had other feeds before the one that is followed.
    const feeds =
      step.kind === 'home' ? listing.feeds.slice(0, 1).filter((url) => !state.revival.feeds.includes(url)) : []
    const revival = listed.length > 0 ? withOwnCapture(state.revival, copy, listing.siteTitle) : state.revival
    const newFeeds = revival.feeds.length < revivalLimits.feeds ? feeds : []
    return {
      state: { ...state, revival: { ...revival, feeds: [...revival.feeds, ...newFeeds] } },
      add: [...newFeeds.map((url) => searchStep('feed', url)), ...posts],
    }
  }

  private async takePost(step: Step, state: State): Promise<Taken> {
    const { url, title = '', date = null, capturedAt: at = 0 } = step
    if (this.known.at(url)) return { state }
    const isOnlyCaptured = step.kind === 'unlisted' && step.from === url
    if (isOnlyCaptured && !hasPostAddress(this.known, url)) return { state }
    const live = await this.livePage(url, title)
    const fromSite = live && (await this.readPost(step, { kind: 'copy', ...live, at, isLive: true }, state))
    if (fromSite && !fromSite.kind && fromSite.seen) return fromSite
    const copy = await findCopy(this.needs, { url, title, at }, this.options)
    if (copy.kind === 'copy') return this.readPost(step, copy, state)
    if (copy.kind !== 'absent') return copy
    const isSurelyPost =
      title !== '' && (date !== null || dateInAddress(url) !== null) && shapeMatcher(this.known.sample)(url)
    if (!isSurelyPost) return { state }
    const post = linkOnly({ url, title, date: date ?? dateInAddress(url)?.date ?? null })
    return {
      state: await this.store([post], 'pages', { document: { url }, at }, { ...state, failed: state.failed + 1 }),
    }
  }

  private async readPost(step: Step, copy: PostPage, state: State): Promise<Taken> {
    const { known } = this
    const { url, title = '', date = null } = step
    const { document } = copy
    const isElsewhere = !isSameSite(url, document.url)
    if (isElsewhere && !hasSameSlug(url, document.url)) return { state }
    const read = await this.needs.reading.readPost(document, { url, title, date })
    if (read.kind !== 'post') return { state }
    const post = { ...read.post, url: isElsewhere ? url : read.post.url }
    if (step.kind === 'unlisted') {
      // An undated page counts as a post only if it is in the posts' folder. Otherwise it may be a page such as About.
      const isPost = read.dated || (foldersOf(url).length > 0 && shapeMatcher(known.sample)(url) && post.html !== '')
      // Some servers answer any address with the front page.
      const isFrontPage = state.revival.names.some((name) => comparableTitle(name) === comparableTitle(post.title))
      if (!isPost || isFrontPage || !isOwnPost(state.revival, this.feed, known, copy, post.date)) return { state }
      const { siteName, title: pageTitle } = copy.identity
      const isEarlier = !copy.isLive && (await this.isFromEarlierOwner(copy, [siteName, pageTitle], state))
      if (isEarlier) return isEarlier === true ? { state } : isEarlier
    }
    const isCopy = known.find(post) ?? (read.canonical && known.at(read.canonical)?.title === post.title)
    // The posts before and after it may be in another category's folder, which no known address shows.
    const add = read.neighbours
      .filter(
        (next) => isPostLike(next) && !hasPostAddress(known, next) && foldersOf(next).length === foldersOf(url).length,
      )
      .map((next) => stepTo('unlisted', next, url, { key: `neighbour ${postKey({ url: next })}`, capturedAt: copy.at }))
    return { state: await this.store(isCopy ? [] : [post], 'pages', copy, state), seen: [postKey(post)], add }
  }

  private async completeText(id: number, { url, title = '' }: Step, state: State): Promise<Taken> {
    if ((await this.needs.textStore.reads.article(id, 'feed'))?.hasFullText ?? true) return { state }
    const live = await this.livePage(url, title)
    if (live && (await keepPageText(this.needs, { id, title }, live.document)).kind === 'saved') return { state }
    const outcome = await recoverText(this.needs, id, this.options)
    return outcome.kind === 'wait' || outcome.kind === 'failed' ? outcome : { state }
  }

  private async store(
    posts: BatchPost[],
    readFrom: 'feed' | 'pages',
    { document: { url }, at, isLive }: { document: Pick<WebDocument, 'url'>; at: number; isLive?: boolean },
    state: State,
  ): Promise<State> {
    if (posts.length === 0) return state
    // A post with no date is at least as old as its capture.
    const items = posts.map((post) => (post.date === null ? { ...post, sortsAt: at } : post))
    const servedBy = isLive ? url : captureSource(url, at)
    const batch = { feed: this.feed, items, truncated: true, readFrom, servedBy, servedAt: at, isNearStoredPosts: true }
    const stored = await this.needs.ingest(batch, 'web archive')
    if (stored.kind !== 'stored') return { ...state, lostPosts: state.lostPosts + items.length }
    for (const { guid, url: link, title, date } of items) this.known.add({ guid, url: link, title, date: date ?? at })
    return { ...state, brought: state.brought + stored.added.length }
  }
}
