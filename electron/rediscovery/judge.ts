import { isCommentsFeed } from '../sources/discovery/comments-feed'
import { comparableTitle } from '../text/comparable'
import { addressKey, hostOf, isDowngrade, siteOf } from '../http/addresses'
import { comparePosts, type Comparison } from '../articles/identity/compare-posts'
import { isGenericTitle } from '../text/generic-title'
import type { Candidate, Judgement, OldFeed } from './model'
import type { Doubt } from '../storage/catalogue/move-records'
import { carriesToken } from '../sources/discovery/private-feeds'
import { isBlogFeed, isMainFeed, isSectionFeed } from '../sources/discovery/section-feeds'

/** With fewer posts in common, the posts alone cannot tell a blog from one of its categories. */
const CONCLUSIVE_POSTS = 3

type Facts = Omit<Judgement['evidence'], 'doubts'>

/** After a change of blog engine, a feed may add About pages or old posts. This many unknown entries are tolerated. */
const STRAY_ENTRIES = 2
/** A candidate that has this many of the stored posts, and lacks none, is a continuation of the old feed. */
const WHOLE_BLOG_POSTS = 5

/**
 * Whether the candidate is a larger feed of which the old one was a part, such as a whole blog for one of its
 * categories.
 */
function isWider(old: OldFeed, candidate: Candidate, { shared, extra, lacking, total }: Comparison): boolean {
  if (isSectionFeed(old.url) && !isSectionFeed(candidate.url)) return extra > 0
  // A category's title contains the blog's: "Orchard Diary » Pears", or Hugo's "Pears on Orchard Diary".
  const [part, whole] = [comparableTitle(old.title), comparableTitle(candidate.title)]
  const namesSection = whole !== '' && part.includes(whole) && !isGenericTitle(part.replace(whole, ''))
  // A short candidate may cover only a few days, too few to show that the old feed was a part of it.
  const tooShortToTell = old.onceListed && part === whole && shared < CONCLUSIVE_POSTS && old.posts.length > total * 2
  // A site's main feed is not part of a larger one, so extra posts in its successor are just back-dated.
  const wasWholeBlog = isMainFeed(old.url) || (old.onceListed && (part === whole || isBlogFeed(old.url)))
  const addsToWholeBlog = wasWholeBlog && shared >= WHOLE_BLOG_POSTS && lacking === 0
  return extra > STRAY_ENTRIES && (namesSection || (extra >= shared && !tooShortToTell && !addsToWholeBlog))
}

/** Many engines make the feed's id from its address, so a domain's next owner would have the same. */
const isOwnAddress = (uid: string, { url }: Candidate): boolean => /^https?:/.test(uid) && siteOf(uid) === siteOf(url)

function factsOf(old: OldFeed, candidate: Candidate): Facts {
  const comparison = comparePosts(old.posts, candidate.posts, old.coveredSince)
  const sameId = !!old.uid && old.uid === candidate.uid && !isOwnAddress(old.uid, candidate)
  const neverRead = old.posts.length === 0
  const sameTitle = comparableTitle(old.title) === comparableTitle(candidate.title) && !isGenericTitle(old.title)
  const keepsPages = old.keepsPages ?? false
  // Whoever buys a domain can keep its title.
  const titleIsEnough = old.situation === 'points' || (old.situation === 'broken' && neverRead) || keepsPages
  // An imported feed that was never read has no posts to compare, so its redirect is trusted if it stays on the same
  // site.
  const staysOnSite =
    addressKey(old.url) === addressKey(candidate.url) || (old.title === '' && hostOf(old.url) === hostOf(candidate.url))
  const vouchedFor = old.situation === 'points' && neverRead && staysOnSite
  return {
    ...comparison,
    wider: isWider(old, candidate, comparison),
    neverRead,
    keepsPages,
    sameId,
    sameTitle,
    sameFeed: comparison.shared > 0 || sameId || (titleIsEnough && sameTitle) || vouchedFor,
    frozen: old.situation === 'unlisted' && old.dormant && comparison.newer,
  }
}

function doubtsAbout(old: OldFeed, candidate: Candidate, facts: Facts): Doubt[] {
  const chosenByUs = old.situation !== 'points'
  const stillServes = old.situation === 'unlisted' && !facts.frozen
  const retitled = comparableTitle(old.title) !== comparableTitle(candidate.title)
  // The candidate looks like one category of the blog: it lacks many of the posts, and has another title.
  const isPart = retitled && facts.lacking * 2 >= facts.shared && facts.lacking > 0 && !isMainFeed(candidate.url)
  const unproven = facts.shared === 0 || (retitled && facts.shared < CONCLUSIVE_POSTS)
  const crossesSection = isSectionFeed(old.url) !== isSectionFeed(candidate.url)
  const doubts: [Doubt, boolean][] = [
    ['unrelated', !facts.sameFeed],
    ['wider', chosenByUs && facts.wider],
    ['section', chosenByUs && facts.sameFeed && !facts.wider && crossesSection && unproven],
    ['narrower', stillServes ? facts.lacking > 0 : chosenByUs && facts.sameFeed && isPart],
    ['shorter', stillServes && facts.shorter],
    ['retitled', stillServes && retitled && !old.onceListed],
    ['private', chosenByUs && (old.hasCredentials || carriesToken(old.url))],
    ['insecure', isDowngrade(old.url, candidate.url)],
  ]
  return doubts.filter(([, holds]) => holds).map(([doubt]) => doubt)
}

function verdictOn(
  old: OldFeed,
  candidate: Candidate,
  { doubts, frozen, newer, total, sameFeed }: Judgement['evidence'],
): Judgement['verdict'] {
  if (old.situation === 'listed') return 'ignore'
  // Someone who follows a comments feed on purpose still wants it when it moves.
  if (isCommentsFeed(candidate) && !isCommentsFeed(old)) return 'ignore'
  if (doubts.length === 0) return 'adopt'
  if (total === 0 && !sameFeed && old.situation !== 'points') return 'ignore'
  if (old.situation !== 'unlisted' || frozen) return 'suggest'
  const onlyInsecure = doubts.every((doubt) => doubt === 'insecure')
  return onlyInsecure || (old.onceListed && newer) ? 'suggest' : 'ignore'
}

/** Whether a candidate is the old feed at a new address, and why. A wrong move is worse than none. */
export function judge(old: OldFeed, candidate: Candidate): Judgement {
  const facts = factsOf(old, candidate)
  const evidence = { ...facts, doubts: doubtsAbout(old, candidate, facts) }
  return { verdict: verdictOn(old, candidate, evidence), evidence }
}

const rankingKeys = ({ verdict, evidence }: Judgement): number[] => {
  const { shared, sameId, sameFeed, sameTitle, lacking, extra, total } = evidence
  const related = shared > 0 || sameId
  return [related, sameFeed, related && lacking === 0, verdict === 'adopt', shared, total > 0, sameTitle, -extra].map(
    Number,
  )
}

/** Shared posts outrank a title, and a whole feed outranks a part of it. Ties go to the first. */
export function bestOf<Judged extends Judgement>(judged: Judged[]): Judged | undefined {
  const byRank = (a: Judged, b: Judged): number => {
    const theirs = rankingKeys(b)
    return rankingKeys(a).reduce((order, key, index) => order || (theirs[index] ?? 0) - key, 0)
  }
  return judged.filter(({ verdict }) => verdict !== 'ignore').toSorted(byRank)[0]
}
