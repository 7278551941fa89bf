import { addressKey, isWithinSite, rootOf, siteOf } from '../http/addresses'
import { GUESSES_BY_LINK, parentPages, usualFeeds } from '../sources/discovery/guesses'
import type { PageVisit, Visit } from '../sources/discovery/visit-model'
import { isGenericTitle } from '../text/generic-title'
import type { Candidates } from './candidates'
import { isTitleOf } from './lost-posts'
import { fitsNotice, type NoticeLink } from './move-notice'
import { judgeCandidate, leadsBack } from './verdicts'

// Follows the leads from a blog's old site to its new one: links, redirects on its posts, and notices of a move.

const POSTS_TRIED = 2

type OnVisit = (visit: Visit, listedOn: string | null) => void

/** Follows a page's links to a blog. The page may be a landing page, or may only say where the blog went. */
export async function followLinks(candidates: Candidates, { url, hops, page }: PageVisit): Promise<void> {
  const from = hops.at(-1) ?? url
  for (const link of page.blogLinks) {
    if (candidates.isOver()) return
    const visit = await candidates.visitor.visit(link.url, from, 'page')
    const here = visit.kind === 'failed' ? link.url : (visit.hops.at(-1) ?? link.url)
    const isOwn = !candidates.sought.works && isWithinSite(from, here)
    let hasFeed = false
    const onVisit = (feed: Visit, listedOn: string | null): void => {
      hasFeed ||= feed.kind === 'feed'
      candidates.addVisit(feed, 'link', listedOn, isOwn)
    }
    const isBlog = visit.kind === 'page' && visit.page.engine !== null
    if (link.saysMoved && link.trusted) await searchSite(candidates, visit, onVisit)
    else await searchPage(candidates, visit, link.trusted || isBlog, onVisit)
    // A list of posts behind a trusted link stands in for the feed automatically. Behind any other link it is only
    // suggested.
    const isFeedlessSite = visit.kind === 'page' && !hasFeed && !link.trusted && !isWithinSite(from, here)
    if (isFeedlessSite && !candidates.sought.works)
      candidates.findings.announcedPages.push({ url: link.url, isAddress: false, seenIn: 'remains' })
  }
}

/** Some blogs leave a redirect at each post's address, and nothing on the homepage. */
export async function followPosts(candidates: Candidates): Promise<void> {
  const { feed, old } = candidates.sought
  const posts = old.posts.filter(({ url }) => url && siteOf(url) === siteOf(feed.homepage))
  for (const { url, title } of posts.slice(0, POSTS_TRIED)) {
    if (candidates.isOver()) return
    const visit = await candidates.visitor.visit(url as string, old.url, 'page')
    if (visit.kind === 'failed' && candidates.mustStop(visit)) return
    if (visit.kind !== 'page' || addressKey(visit.url) === addressKey(url as string)) continue
    const onVisit = (found: Visit, listedOn: string | null): void =>
      candidates.addVisit(found, 'posts', listedOn, false)
    const root = rootOf(visit.url)
    // The homepage is later fetched with the trust of an address that the reader gave, so it must be on the site that
    // just answered.
    const home = visit.page.home && rootOf(visit.page.home) === root ? visit.page.home : null
    // Try the pages above the post first. The post's own page lists the feed too, but cannot serve as the homepage.
    for (const above of new Set([home ?? [], parentPages(visit.url), root].flat())) {
      if (!candidates.isOver())
        await searchPage(candidates, await candidates.visitor.visit(above, visit.url, 'page'), true, onVisit)
    }
    if (!candidates.isOver()) await searchPage(candidates, visit, false, (found) => onVisit(found, home ?? root))
    const hasLeft =
      siteOf(root) !== siteOf(feed.homepage) && !isGenericTitle(title) && isTitleOf(visit.page.title, title)
    if (hasLeft) candidates.findings.newHomepage = home ?? root
    return
  }
}

/** Searches the site that a blog says it has moved to. If that has no feed, it is added to `announcedPages`. */
export async function followNotice(candidates: Candidates, link: NoticeLink): Promise<void> {
  const { feed, old, works } = candidates.sought
  const { findings } = candidates
  if (candidates.isOver() || findings.interrupted) return
  const site = await candidates.visitor.visit(link.url, feed.url, 'page')
  let hasFeed = false
  await searchSite(candidates, site, (visit, listedOn) => {
    if (visit.kind === 'failed') candidates.recordFailure(visit)
    if (visit.kind !== 'feed') return
    hasFeed ||= visit.profile.posts.length > 0
    if (leadsBack(visit, feed, works) || findings.announced) return
    const sought = { feed, works, old: { ...old, situation: 'points' as const } }
    const judged = judgeCandidate(candidates.context, sought, { visit, source: 'notice', listedOn })
    const { evidence } = judged
    candidates.recordAttempt(
      visit.url,
      evidence.doubts.includes('refused') ? 'refused' : evidence.sameFeed ? 'sameFeed' : 'otherFeed',
    )
    if (judged.verdict !== 'ignore' && fitsNotice(link, old.title, visit.profile.title, evidence))
      findings.announced = { ...judged, verdict: 'suggest' }
  })
  if (site.kind === 'page' && !hasFeed && !candidates.isOver()) findings.announcedPages.unshift(link)
}

/** Searches a page of another site for feeds, and then the blog that it links to on that site. */
export async function searchSite(candidates: Candidates, visit: Visit, onVisit: OnVisit): Promise<void> {
  await searchPage(candidates, visit, true, onVisit)
  const blog =
    visit.kind === 'page' && visit.page.blogLinks.find(({ url, trusted }) => trusted && isWithinSite(visit.url, url))
  if (blog && !candidates.isOver())
    await searchPage(candidates, await candidates.visitor.visit(blog.url, visit.url, 'page'), true, onVisit)
}

/** Tries the feeds that a page lists, and then, with `triesGuesses`, the usual feed paths beside it. */
async function searchPage(
  candidates: Candidates,
  visit: Visit,
  triesGuesses: boolean,
  onVisit: OnVisit,
): Promise<void> {
  if (visit.kind !== 'page') return onVisit(visit, null)
  const { url, hops, page } = visit
  const here = hops.at(-1) ?? url
  const listed = candidates.choose(
    page.feeds.filter((each) => !each.comments && each.url !== candidates.sought.feed.url),
  )
  candidates.recordAttempt(url, listed.length > 0 ? 'listsOthers' : 'listsNone')
  for (const feed of await Promise.all(listed.map((each) => candidates.visitor.visit(each.url, here, 'feed'))))
    onVisit(feed, url)
  if (triesGuesses && !candidates.isOver())
    await candidates.tryPaths(usualFeeds(here, page.engine).slice(0, GUESSES_BY_LINK), here, (feed) =>
      onVisit(feed, url),
    )
}
