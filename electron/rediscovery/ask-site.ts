import { WEEK } from '../../shared/time'
import type { SourceListing, Verification } from '../articles/ingest-model'
import type { RequestOptions } from '../http/model'
import { Visitor, type VisitorParts } from '../sources/discovery/visitor'
import type { ListNeeds } from '../sources/page/find-list'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { KnownFeed } from '../subscriptions/moves/known-feed'
import { movesOf } from '../subscriptions/moves/moves'
import { comparableTitle } from '../text/comparable'
import { isInDispute } from './disputes'
import { beforeTagline } from './feed-titles'
import { askForStoredPages, type StoredAndOffered, isOnOwnSite, searchSiteList } from './lost-posts'

// Asks a site for the stored posts, when its feed has none of them.

export type AskingNeeds = VisitorParts & ListNeeds & Pick<Stores, 'catalogue'>

/**
 * Decides who owns a source that has the old name and none of the old posts, by looking for those posts on its site.
 */
export async function askSite(
  needs: AskingNeeds,
  feed: FeedRecord,
  { posts: stored }: Pick<KnownFeed, 'posts'>,
  { posts: offers }: Pick<SourceListing, 'posts'>,
  requestOptions: RequestOptions,
): Promise<Verification> {
  const asking = { requestOptions, login: feed.credentials }
  const visitor = new Visitor(needs, { ...asking, remember: false })
  const { kind: pages } = await askForStoredPages(visitor, feed, { stored, offers })
  if (pages === 'kept' || pages === 'interrupted') return pages === 'kept' ? 'own' : pages
  const isDisputed = isInDispute(needs.catalogue, feed)
  // A known stranger's list is read again only when the reader asks for a check.
  if (isDisputed && requestOptions.priority !== 'user') return 'stranger'
  const hasFailedForAWeek = feed.failure !== null && needs.clock.now() - feed.failure.since >= WEEK
  const isOwn = (post: StoredAndOffered['stored'][number]): boolean => isOnOwnSite(feed, post)
  // A link blog has no pages of its own to check, so its list is read only if there is a second sign of a new owner.
  const isChangedLinkBlog = pages === 'none' && (hasFailedForAWeek || (!stored.some(isOwn) && offers.every(isOwn)))
  const wasUndone = movesOf(needs.catalogue, feed.id).some(
    ({ status, from, to }) => status === 'undone' && from === feed.url && to === feed.url,
  )
  if (pages !== 'lost' && !isChangedLinkBlog && !isDisputed) return 'own'
  const { found } = await searchSiteList(needs, feed, { stored, offers }, asking)
  if (found === 'has-stored' || found === 'interrupted') return found === 'has-stored' ? 'own' : found
  return found === 'ends' || (pages === 'lost' && hasFailedForAWeek) || isDisputed || wasUndone ? 'stranger' : 'own'
}

/**
 * Decides who owns a source with a new name and none of the old posts. A renamed blog still shows the stored posts
 * under its new name, or lists them with the new ones.
 */
export async function askRenamedSite(
  needs: AskingNeeds,
  feed: FeedRecord,
  posts: StoredAndOffered,
  newName: string,
  requestOptions: RequestOptions,
): Promise<Verification> {
  if (isInDispute(needs.catalogue, feed) && requestOptions.priority !== 'user') return 'stranger'
  const asking = { requestOptions, login: feed.credentials }
  const pages = await askForStoredPages(new Visitor(needs, { ...asking, remember: false }), feed, posts)
  if (pages.kind === 'interrupted') return pages.kind
  // Until Homing has read the feed, the old name is a sync server's, and may be one that the reader chose.
  if (feed.lastSuccessAt === null && pages.kind !== 'lost') return 'own'
  const name = comparableTitle(beforeTagline(newName))
  if (pages.kind === 'kept' && name !== '' && comparableTitle(pages.pageTitle).includes(name)) return 'own'
  const { found, hasOffers } = await searchSiteList(needs, feed, posts, asking)
  if (found === 'interrupted') return found
  return found === 'has-stored' && hasOffers ? 'own' : 'stranger'
}
