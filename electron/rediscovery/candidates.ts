import { areTwins } from '../articles/identity/compare-posts'
import { isBlameless, isThrottling } from '../http/failure-words'
import type { FeedLink } from '../sources/discovery/model'
import type { FailedVisit, FeedVisit, Visit } from '../sources/discovery/visit-model'
import type { Visitor } from '../sources/discovery/visitor'
import { subscriptionAt } from '../storage/catalogue/feeds'
import type { AttemptRecord, AttemptResult, Doubt } from '../storage/catalogue/move-records'
import type { MoveParts } from '../subscriptions/moves/moves'
import { comparableTitle } from '../text/comparable'
import { isGenericTitle } from '../text/generic-title'
import { bestOf } from './judge'
import type { NoticeLink } from './move-notice'
import { isSectionFeed } from '../sources/discovery/section-feeds'
import { type FoundCandidate, judgeCandidate, type JudgedCandidate, leadsBack, type SoughtFeed } from './verdicts'

/** However many a page lists, one look fetches no more feeds than this. */
const MAX_CANDIDATES = 10
const SCOPE_DOUBTS: Doubt[] = ['wider', 'narrower', 'section']

export interface Findings {
  best: JudgedCandidate | undefined
  /** The page that lists the old address, and whether it is the saved homepage or where that now leads. */
  listing: { url: string; isHomepage: boolean } | null
  /** The feed of the site that the blog says it has moved to. It is only ever suggested. */
  announced?: JudgedCandidate
  /** Links to sites with no feed that may be the blog's new home, likeliest first. */
  announcedPages: NoticeLink[]
  /** The front page of another site, to which a stored post's own page now leads. */
  newHomepage?: string
  tried: AttemptRecord[]
  /** From the `Retry-After` header of a site that throttled the look. */
  retryAt: number | null
  /** The network went down or the user stopped the look, so its findings are discarded. */
  interrupted: boolean
}

/** The `most` links that are likeliest to be the old feed's successor, in the order of the page. */
function shortlist(links: FeedLink[], old: { url: string; title: string }, most: number): FeedLink[] {
  const name = comparableTitle(old.title)
  const distance = (link: FeedLink): number => {
    const title = comparableTitle(link.title)
    // "Orchard Diary » Feed" comes before "Feed", and both before "Orchard Diary » Pears Feed".
    const named = name !== '' && title.includes(name)
    const plain = isGenericTitle(named ? title.replace(name, '') : title)
    return (isSectionFeed(link.url) === isSectionFeed(old.url) ? 0 : 4) + (plain ? 0 : 2) + (named ? 0 : 1)
  }
  const chosen = new Set(links.toSorted((a, b) => distance(a) - distance(b)).slice(0, most))
  return links.filter((link) => chosen.has(link))
}

/** The feeds that one look has tried, the best of them so far, and whether to go on. */
export class Candidates {
  readonly findings: Findings = {
    best: undefined,
    listing: null,
    announcedPages: [],
    tried: [],
    retryAt: null,
    interrupted: false,
  }
  private readonly judged: JudgedCandidate[] = []
  private readonly fetched = new Set<string>()
  private readonly guessed = new Set<string>()
  private stopped = false

  constructor(
    readonly context: MoveParts,
    readonly visitor: Visitor,
    readonly sought: SoughtFeed,
  ) {}

  isOver(): boolean {
    return (
      this.stopped || this.findings.announced !== undefined || this.judged.some(({ evidence }) => evidence.sameFeed)
    )
  }

  recordAttempt(url: string, result: AttemptResult): void {
    this.findings.tried.push({ url, result })
  }

  /** Whether the best candidate is the same feed, and not a wider or narrower one, which would be no reason to stop. */
  hasExactMatch(): boolean {
    const evidence = this.findings.best?.evidence
    return Boolean(evidence?.sameFeed && !evidence.doubts.some((doubt) => SCOPE_DOUBTS.includes(doubt)))
  }

  /** The links worth fetching, within the look's limit. They then count as fetched. */
  choose(links: FeedLink[]): FeedLink[] {
    const fresh = links.filter((link) => !this.fetched.has(link.url))
    const chosen = shortlist(fresh, this.sought.old, MAX_CANDIDATES - this.fetched.size)
    for (const link of chosen) this.fetched.add(link.url)
    return chosen
  }

  /** Tries guessed addresses one at a time. Returns whether any was a feed. */
  async tryPaths(urls: string[], from: string, onFeed: (visit: FeedVisit) => void): Promise<boolean> {
    let found = false
    for (const url of urls) {
      if (url === this.sought.feed.url || this.fetched.has(url) || this.guessed.has(url)) continue
      this.guessed.add(url)
      const visit = await this.visitor.visit(url, from, 'feed')
      if (visit.kind === 'feed') onFeed(visit)
      found ||= visit.kind === 'feed'
      if (this.hasExactMatch() || (visit.kind === 'failed' && this.mustStop(visit))) break
    }
    return found
  }

  addVisit(visit: Visit, source: FoundCandidate['source'], listedOn: string | null, includeUnrelated: boolean): void {
    if (visit.kind === 'feed') this.addFeed({ visit, source, listedOn }, includeUnrelated)
    else if (visit.kind === 'failed') this.recordFailure(visit)
    else this.recordAttempt(visit.url, 'notAFeed')
  }

  addFeed(found: FoundCandidate, includeUnrelated: boolean): void {
    const { feed, works } = this.sought
    if (leadsBack(found.visit, feed, works)) return
    const judged = judgeCandidate(this.context, this.sought, found)
    const { sameFeed, shared } = judged.evidence
    // Any page can link to any site, so a feed found on another site must share posts.
    if (['link', 'posts', 'web-archive'].includes(found.source) && !includeUnrelated && shared === 0)
      return this.recordAttempt(found.visit.url, 'otherFeed')
    const isWorthKeeping = sameFeed || (includeUnrelated && !subscriptionAt(this.context.catalogue, found.visit.url))
    if (isWorthKeeping) this.judged.push(judged)
    const refused = this.judged.filter((each) => each.evidence.doubts.includes('refused'))
    const other = found.visit.profile.posts.length === 0 ? 'emptyFeed' : 'otherFeed'
    this.recordAttempt(found.visit.url, refused.includes(judged) ? 'refused' : sameFeed ? 'sameFeed' : other)
    // Rejecting a feed also rejects the same posts in another format.
    const isRejectedTwin = (each: JudgedCandidate): boolean =>
      !refused.includes(each) && refused.some((other) => areTwins(other.visit.profile, each.visit.profile))
    this.findings.best = bestOf(this.judged.filter((each) => !isRejectedTwin(each)))
  }

  /** Returns whether the look must stop. */
  recordFailure(visit: FailedVisit): boolean {
    const { url, failure } = visit
    this.findings.tried.push(failure ? { url, failure } : { url, result: 'unreadable' })
    return this.mustStop(visit)
  }

  mustStop({ failure }: FailedVisit): boolean {
    if (failure && isBlameless(failure)) this.findings.interrupted = true
    if (failure?.problem === 'status') this.findings.retryAt ??= failure.retryAt
    this.stopped ||= this.findings.interrupted || (failure !== null && isThrottling(failure))
    return this.stopped
  }
}
