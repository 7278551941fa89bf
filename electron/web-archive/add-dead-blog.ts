import type { Request } from '../../shared/contract'
import { limits } from '../../shared/limits'
import type { SubscribeResult } from '../../shared/model'
import { say, type Words } from '../../shared/translate'
import { addressKey, rootOf } from '../http/addresses'
import type { RequestOptions } from '../http/model'
import { parentPages } from '../sources/discovery/guesses'
import { readTypedAddress } from '../sources/discovery/typed-address'
import { listedPosts } from '../sources/page/listed-posts'
import { requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import { addSubscription, type NewSubscription } from '../subscriptions/add-subscription'
import { startArchive } from '../subscriptions/archive-state'
import { checkFolder } from '../subscriptions/folders'
import { ADDRESSES_LOCK } from '../subscriptions/new-feed'
import { subscribeFailure } from '../subscriptions/page-offers'
import { ABSENT, type Absent, type Copy, type Trouble } from './client'
import { asFailure, TROUBLE_WORDS } from './find-copy'
import type { ArchiveNeeds } from './needs'
import { mayLookUp } from './privacy'
import { ONLY_OK, spread } from './protocol'

const READ_CAPTURES = 12
const SEARCHED_MONTHS = 400

type Blog = { kind: 'blog'; url: string; source: NewSubscription['kind']; title: string; homepage: string }

const failed = (why: Words): SubscribeResult => subscribeFailure(say(why))

async function blogIn({ reading }: ArchiveNeeds, { document }: Copy): Promise<Blog | Absent> {
  const { url } = document
  const polled = await reading.readPolled(document)
  if (polled.kind === 'feed')
    return {
      kind: 'blog',
      url,
      source: 'feed',
      title: polled.feed.title,
      homepage: polled.feed.homepage ?? rootOf(url),
    }
  if ((await reading.readIdentity(document)).placeholder) return ABSENT
  const listing = await reading.readListing(document)
  const isBlog =
    !listing.isPost && (listedPosts(listing).length > 0 || listing.feeds.length > 0 || listing.blog !== null)
  return isBlog ? { kind: 'blog', url, source: 'page', title: listing.siteTitle, homepage: url } : ABSENT
}

/** The earliest blog captured at an address. Later captures are more likely to be another owner's. */
async function firstBlogAt(
  needs: ArchiveNeeds,
  url: string,
  options: RequestOptions,
): Promise<Blog | Absent | Trouble> {
  const search = { url, filters: [ONLY_OK], collapse: ['digest', 'timestamp:6'], limit: SEARCHED_MONTHS }
  const found = await needs.webArchive.search(search, options)
  if (found.kind !== 'found') return found
  for (const capture of spread(found.captures, READ_CAPTURES)) {
    const copy = await needs.webArchive.replay(capture.url, capture.at, options, limits.documentBytes)
    if (copy.kind === 'wait') return copy
    const blog = copy.kind === 'copy' ? await blogIn(needs, copy).catch(asFailure) : null
    if (blog?.kind === 'blog') return blog
  }
  return ABSENT
}

/**
 * Adds a blog whose site is gone, and starts fetching its posts from the web archive. It is paused, to keep out posts
 * by the domain's next owner.
 */
export async function addDeadBlog(
  needs: ArchiveNeeds,
  request: Request<'subscribe'>,
  signal: AbortSignal,
): Promise<SubscribeResult> {
  const { catalogue, clock, locks } = needs
  checkFolder(catalogue, request.folderId)
  const typed = readTypedAddress(request.url)
  if (typed.kind === 'invalid') return failed(typed.message)
  const [address = ''] = typed.urls
  if (typed.credentials || request.credentials || !(await mayLookUp(needs, address)))
    return failed({ id: 'webArchive.private' })
  let found: Blog | Absent | Trouble = ABSENT
  for (const url of new Set([address, ...parentPages(address), rootOf(address)]))
    if (found.kind === 'absent') found = await firstBlogAt(needs, url, { priority: 'user', signal })
  if (signal.aborted) return failed({ id: 'discovery.cancelled' })
  if (found.kind !== 'blog') return failed(TROUBLE_WORDS[found.kind])

  const { url, source: kind, title, homepage } = found
  const fields = {
    title,
    homepage,
    paused: true,
    ...(typeof request.folderId === 'number' && { folderId: request.folderId }),
  }
  return locks.hold([ADDRESSES_LOCK], () =>
    catalogue.change((tx): SubscribeResult => {
      const known = subscriptions(tx).find((feed) =>
        [feed.url, feed.homepage].map(addressKey).includes(addressKey(url)),
      )
      const feedId = known?.id ?? addSubscription(tx, clock.now(), { url, kind, fields }).id
      startArchive(tx, requireSubscription(tx, feedId), clock.now(), 'web-archive')
      return { status: known ? 'already-subscribed' : 'subscribed', feedId }
    }),
  )
}
