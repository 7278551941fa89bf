import { isCommentsFeed } from '../sources/discovery/comments-feed'
import { usualFeeds } from '../sources/discovery/guesses'
import type { FeedLink } from '../sources/discovery/model'
import { isWithinSite, siteOf } from '../http/addresses'
import type { FailedVisit, FeedVisit, PageVisit } from '../sources/discovery/visit-model'
import { isPageMissing, type Visitor } from '../sources/discovery/visitor'
import type { FeedRecord } from '../storage/catalogue/records'
import { kindOf } from '../storage/catalogue/sources'
import type { MoveParts } from '../subscriptions/moves/moves'
import { failureFrom } from '../subscriptions/poll-failures'
import { isPlatformFeed } from '../subscriptions/schedule/grace'
import { comparableTitle } from '../text/comparable'
import { isGenericTitle } from '../text/generic-title'
import { Candidates, type Findings } from './candidates'
import { followLinks, followNotice, followPosts } from './leads'
import { isTitleOf } from './lost-posts'
import type { NoticeLink } from './move-notice'
import { judgeCandidate, leadsBack, type SoughtFeed } from './verdicts'
import { type Place, placesToLook } from './where-to-look'

const OLD_PAGES = 3

const isGone = ({ failure }: FailedVisit): boolean =>
  !failure || failure.problem === 'private' || failureFrom(failure).kind === 'gone'

/**
 * Whether a listed feed is ours under another address: it leads back to ours, or is a former address that still points
 * to a successor.
 */
function isAliasOf(visit: FeedVisit, feed: FeedRecord): boolean {
  const { pointsTo } = visit.profile
  const pointsOn = pointsTo !== null && !visit.hops.includes(pointsTo)
  return leadsBack(visit, feed, true) || (pointsOn && feed.addresses.some(({ url }) => url === visit.url))
}

/** One look for a feed: on its homepage, on the fallback pages, at the usual paths, and along the site's links. */
export class Search {
  private readonly candidates: Candidates
  /** The first of the site's pages that answered. */
  private livePage: PageVisit | undefined

  constructor(
    private readonly context: MoveParts,
    private readonly visitor: Visitor,
    private readonly sought: SoughtFeed,
  ) {
    this.candidates = new Candidates(context, visitor, sought)
  }

  /** `notice` has the links of a last post that says the blog has moved. */
  async run(notice: NoticeLink[]): Promise<Findings> {
    await this.searchOwnSite()
    for (const link of [...notice, ...this.homepageNotice()]) await followNotice(this.candidates, link)
    return this.candidates.findings
  }

  /** A link to another site that the homepage redirects to, or names as the blog's new home. */
  private homepageNotice(): NoticeLink[] {
    const { livePage } = this
    const { feed, old, works } = this.sought
    if (!livePage) return []
    const isElsewhere = (url: string): boolean => siteOf(url) !== siteOf(feed.homepage)
    // A static host keeps serving the old feed file after the homepage starts to redirect, so the feed never breaks.
    const hasLeft =
      works && kindOf(feed).isFeed && livePage.hops[0] === feed.homepage && !this.candidates.findings.listing
    // A "moved" banner may say where the blog came from, so it counts only once the feed is dormant.
    const banners = old.dormant ? livePage.page.blogLinks.filter(({ saysMoved }) => saysMoved) : []
    const leads = [
      hasLeft ? livePage.url : null,
      works ? livePage.page.refresh : null,
      ...banners.map(({ url }) => url),
    ]
    const url = leads.find((lead) => lead && isElsewhere(lead))
    return url ? [{ url, isAddress: false, seenIn: 'homepage' }] : []
  }

  private async searchOwnSite(): Promise<void> {
    const { feed, old, works } = this.sought
    // Some Hugo themes leave the advertised feed empty, and put the posts in a section's feed.
    const emptied = feed.isEmpty === true && old.posts.length > 0
    let missingPage: string | undefined
    for (const place of placesToLook(feed, old.posts)) {
      const visit = await this.visitor.visit(place.url, place.from, 'page')
      if (visit.kind === 'failed' && this.candidates.recordFailure(visit)) return
      // A homepage that is only temporarily down may still list the working feed.
      if (works && visit.kind === 'failed' && !isGone(visit)) return
      if (visit.kind === 'failed' && isPageMissing(visit)) missingPage ??= place.url
      if (visit.kind === 'feed') this.candidates.addFeed({ visit, source: 'site', listedOn: null }, false)
      if (visit.kind !== 'page') continue
      if (place.url !== feed.url || visit.url !== feed.url || !kindOf(feed).isFeed) this.livePage ??= visit
      const listsFeed = await this.tryListedFeeds(visit, place)
      // For a working feed, the search ends at the first page that lists any feed.
      if (this.candidates.findings.interrupted || this.candidates.hasExactMatch() || (works && listsFeed && !emptied))
        return
      if (works && listsFeed) break
    }
    const { livePage } = this
    // A static site often keeps its old feed's file, while its new theme lists none.
    const abandoned = old.dormant && old.onceListed && !this.candidates.findings.listing
    if (works && !abandoned && !emptied && kindOf(feed).isFeed) return
    if (livePage) await this.guess(livePage.hops.at(-1) ?? livePage.url, livePage)
    if (missingPage && !(livePage && isWithinSite(livePage.url, missingPage))) await this.guess(missingPage, null)
    if (livePage) await followLinks(this.candidates, livePage)
    if ((livePage || missingPage) && !isPlatformFeed(feed.url)) await followPosts(this.candidates)
    await this.checkOldPages()
  }

  /**
   * A short feed may have rolled over since the last poll. If the old posts' pages still exist, it is the same blog and
   * not just the same title.
   */
  private async checkOldPages(): Promise<void> {
    const { best } = this.candidates.findings
    const { old } = this.sought
    if (!best?.evidence.sameTitle || !best.evidence.newer || this.candidates.isOver()) return
    // After a change of domain, a post's old address leads to its page on the new one.
    const site = siteOf(best.visit.url)
    const sites = [site, siteOf(this.sought.feed.homepage)]
    const posts = old.posts.filter(({ url, title }) => url && sites.includes(siteOf(url)) && !isGenericTitle(title))
    for (const { url, title } of posts.slice(0, OLD_PAGES)) {
      const visit = await this.visitor.visit(url as string, old.url, 'page')
      if (visit.kind === 'failed' && this.candidates.mustStop(visit)) return
      // A post titled like the site proves nothing, since every page may have the site's name in its title.
      if (
        visit.kind !== 'page' ||
        siteOf(visit.url) !== site ||
        !isTitleOf(visit.page.title, title) ||
        comparableTitle(old.title).includes(comparableTitle(title))
      )
        continue
      this.candidates.findings.best = judgeCandidate(
        this.context,
        { ...this.sought, old: { ...old, keepsPages: true } },
        best,
      )
      return
    }
  }

  /** Returns whether the page lists a feed that can be read. */
  private async tryListedFeeds({ url, hops, page }: PageVisit, place: Place): Promise<boolean> {
    const { feed, old, works } = this.sought
    const isHomepage = place.url === feed.homepage
    const isOld = (link: FeedLink): boolean => [feed.url, feed.url.replace(/^https:/, 'http:')].includes(link.url)
    const links = page.feeds.filter((link) => !link.comments || isCommentsFeed(old))
    const others = links.filter((link) => (works ? !isOld(link) : link.url !== feed.url))
    const listed = page.feeds.some((link) => link.url === feed.url) || (works && page.feeds.some(isOld))
    this.candidates.recordAttempt(place.url, listed ? 'listsOld' : others.length > 0 ? 'listsOthers' : 'listsNone')
    if (listed) this.candidates.findings.listing ??= { url, isHomepage }
    if (listed && works) return true

    let readable = false
    for (const via of ['link', 'anchor'] as const) {
      const chosen = this.candidates.choose(others.filter((link) => link.via === via))
      const visits = await Promise.all(chosen.map((link) => this.visitor.visit(link.url, hops.at(-1) ?? url, 'feed')))
      if (works && visits.some((visit) => visit.kind === 'feed' && isAliasOf(visit, feed))) {
        this.candidates.findings.listing ??= { url, isHomepage }
        this.candidates.findings.best = undefined
        return true
      }
      // A blogroll, or the front page of a shared host, lists many a feed that has nothing to do with this one.
      const includeUnrelated = !works || (isHomepage && via === 'link')
      const listedOn = url === feed.url ? null : url
      for (const visit of visits)
        this.candidates.addVisit(visit, isHomepage ? 'homepage' : 'site', listedOn, includeUnrelated)
      readable ||= visits.some((visit) => visit.kind === 'feed')
      if (this.candidates.hasExactMatch() || (works && readable)) break
    }
    return readable
  }

  private async guess(here: string, page: PageVisit | null): Promise<void> {
    if (this.candidates.isOver() || (isPlatformFeed(this.sought.feed.url) && isPlatformFeed(here))) return
    const found = await this.candidates.tryPaths(usualFeeds(here, page?.page.engine), here, (visit) =>
      this.candidates.addVisit(visit, 'guess', page?.url ?? null, !this.sought.works),
    )
    if (!found) this.candidates.recordAttempt(here, 'noUsualFeed')
  }
}
