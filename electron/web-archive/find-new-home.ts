import { limits } from '../../shared/limits'
import type { FeedId } from '../../shared/model'
import { addressKey, siteOf } from '../http/addresses'
import { suggestAnnouncedPage } from '../rediscovery/announced-page'
import { Candidates } from '../rediscovery/candidates'
import { followNotice, searchSite } from '../rediscovery/leads'
import type { LookParts } from '../rediscovery/look'
import { noticeLinks } from '../rediscovery/move-notice'
import { applyVerdict } from '../rediscovery/verdicts'
import { Refusal } from '../runtime/refusal'
import { Visitor } from '../sources/discovery/visitor'
import { requireSubscription, unmoved } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { knownFeed } from '../subscriptions/moves/known-feed'
import type { Copy } from './client'
import { TROUBLE_WORDS } from './find-copy'
import type { ArchiveNeeds } from './needs'
import { mayLookUp, requirePublicFeed } from './privacy'
import { type Capture, spread } from './protocol'
import { unpack } from '../text/packed-text'

const USER = { priority: 'user' } as const
const SEARCHED_CAPTURES = 2000
/** For each address, this many captured redirects and this many captured pages are read. */
const READ_CAPTURES = 8
const MAX_LEADS = 6

/** Where a captured feed or homepage says that the blog, or its feed, now is. */
async function leadsIn({ reading }: ArchiveNeeds, feed: FeedRecord, { document }: Copy): Promise<string[]> {
  const read = await reading.readVisited(document, null).catch(() => null)
  if (read?.sight.kind === 'moved') return [read.sight.url]
  if (read?.sight.kind === 'page') {
    const { refresh, blogLinks, feeds } = read.sight.page
    const said = blogLinks.filter(({ saysMoved, trusted }) => saysMoved || trusted)
    const declared = feeds.filter(({ via, comments }) => via === 'link' && !comments)
    return [refresh ?? [], [...said, ...declared].map(({ url }) => url)].flat()
  }
  if (!read?.feed) return []
  const { newUrl, selfUrl, homepage, items } = read.feed
  const notices = items.slice(0, 1).flatMap(({ title, html }) => noticeLinks(title, unpack(html), feed.homepage))
  return [newUrl, ...notices.map(({ url }) => url), selfUrl, homepage].filter((url) => url !== null)
}

/** The captures from about the last post on, oldest first, since a later owner's redirects come after the blog's. */
function lastCaptures(captures: Capture[], { newestPostAt }: FeedRecord): Capture[] {
  const since = captures.filter(({ at }) => at >= (newestPostAt ?? 0))
  const byKind = Map.groupBy(since.length > 0 ? since : captures, ({ status }) => status === 200)
  return [...byKind.values()].flatMap((some) => spread(some, READ_CAPTURES)).toSorted((a, b) => a.at - b.at)
}

async function findLeads(needs: ArchiveNeeds, feed: FeedRecord): Promise<string[]> {
  const { webArchive } = needs
  const leads: string[] = []
  for (const url of new Set([feed.url, feed.homepage])) {
    if (!(await mayLookUp(needs, url))) continue
    const search = { url, filters: ['statuscode:(200|30.)'], collapse: ['digest'], limit: -SEARCHED_CAPTURES }
    const found = await webArchive.search(search, USER)
    if (found.kind === 'blocked') continue
    if (found.kind !== 'found') throw new Refusal(TROUBLE_WORDS[found.kind])
    for (const capture of lastCaptures(found.captures, feed)) {
      const replay = await webArchive.replay(capture.url, capture.at, USER, limits.documentBytes)
      if (replay.kind === 'wait') throw new Refusal(TROUBLE_WORDS.wait)
      if (replay.kind === 'redirect') leads.push(replay.to)
      if (replay.kind === 'copy') leads.push(...(await leadsIn(needs, feed, replay)))
    }
  }
  const own = new Set([feed.url, feed.homepage].map(addressKey))
  const distinct = [...new Map(leads.map((url) => [addressKey(url), url]))].flatMap(([key, url]) =>
    own.has(key) ? [] : url,
  )
  const isOnOldSite = (url: string): number => Number(siteOf(url) === siteOf(feed.homepage))
  return distinct.toSorted((a, b) => isOnOldSite(a) - isOnOldSite(b)).slice(0, MAX_LEADS)
}

/**
 * Tries the addresses that a blog's last captures lead to. It moves to a feed that shares posts, and only suggests one
 * that shares just the title.
 */
export async function findNewHome(needs: ArchiveNeeds & LookParts, feedId: FeedId): Promise<void> {
  const asked = requireSubscription(needs.catalogue, feedId)
  await requirePublicFeed(needs, asked)
  const leads = await findLeads(needs, asked)
  const feed = unmoved(needs.catalogue, asked)
  if (!feed) return
  const works = feed.failure === null && feed.lastSuccessAt !== null
  const old = { ...(await knownFeed(needs, feed)), situation: works ? ('unlisted' as const) : ('broken' as const) }
  const sought = { feed, old, works }
  const visitor = new Visitor(needs, { requestOptions: USER, remember: false })
  const candidates = new Candidates(needs, visitor, sought)
  const { findings } = candidates
  for (const url of leads) {
    if (candidates.isOver()) break
    await searchSite(candidates, await visitor.visit(url, feed.url, 'page'), (visit, listedOn) =>
      candidates.addVisit(visit, 'web-archive', listedOn, false),
    )
  }
  if (findings.best) await applyVerdict(needs, sought, findings.best)
  if (findings.best || works) return

  // Years on, the new feed may have rolled over, or the new site may have none.
  const notices = new Candidates(needs, visitor, sought)
  for (const url of leads) await followNotice(notices, { url, isAddress: false, seenIn: 'post' })
  const { announced, announcedPages } = notices.findings
  if (announced) {
    const pointed = { ...sought, old: { ...old, situation: 'points' as const } }
    await applyVerdict(needs, pointed, { ...announced, source: 'web-archive' })
    return
  }
  for (const link of announcedPages)
    if (await suggestAnnouncedPage(needs, visitor, sought, { ...link, seenIn: 'remains' })) return
}
