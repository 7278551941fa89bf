import { readableHost } from '../../../shared/readable-host'
import { addressKey, hostOf, rootOf } from '../../http/addresses'
import { type PostSite, UNKNOWN_SITE } from '../../storage/articles/standalone'
import type { Catalogue } from '../../storage/catalogue/catalogue'
import { subscriptions } from '../../storage/catalogue/feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import { looksPrivate } from '../../text/private-addresses'

/** The site of a post, as far as the imported file names it. Feedbin's export names none. */
export type NamedSite = Omit<PostSite, 'source'>

/** How many path segments of a post's address are tried as its blog's homepage. */
const DEEPEST_BLOG = 10

/**
 * Returns a function that finds an imported post's subscription: by its feed's current or former address, or, if the
 * file names no feed, as the only subscription to its site. Subscriptions with no posts yet are left out; they adopt
 * their imported posts at their first poll.
 */
export function subscriptionFinder(
  catalogue: Catalogue,
): (site: NamedSite, postUrl: string | null) => FeedRecord | null {
  const feeds = subscriptions(catalogue).filter(({ newestPostAt }) => newestPostAt !== null)
  // Current addresses are added last, so that they override former ones.
  const byAddress = new Map([
    ...feeds.flatMap((feed) => feed.addresses.map(({ url }) => [addressKey(url), feed] as const)),
    ...feeds.map((feed) => [addressKey(feed.url), feed] as const),
  ])
  const bySite = Map.groupBy(feeds, ({ homepage }) => addressKey(homepage))

  function feedsOfEnclosingSite(url: string): FeedRecord[] | undefined {
    const parts = addressKey(url).split('/').slice(0, DEEPEST_BLOG)
    for (; parts.length > 0; parts.pop()) {
      const found = bySite.get(parts.join('/'))
      if (found) return found
    }
    return undefined
  }

  return ({ feedUrl, homepage }, postUrl) => {
    if (feedUrl) return byAddress.get(addressKey(feedUrl)) ?? null
    const [only, ...others] =
      (homepage ? bySite.get(addressKey(homepage)) : postUrl && feedsOfEnclosingSite(postUrl)) || []
    return only && others.length === 0 ? only : null
  }
}

/** The site to record for an imported post that belongs to no subscription. */
export function siteOfImport({ title, feedUrl, ...named }: NamedSite, postUrl: string | null): PostSite {
  const homepage = named.homepage ?? ((feedUrl ?? postUrl) && rootOf(feedUrl ?? postUrl ?? ''))
  // The source decides which addresses a post may load. A private address that only came from a post's link must not
  // become one.
  if (!homepage || (!feedUrl && looksPrivate(homepage))) return { ...UNKNOWN_SITE, title }
  return { title: title || readableHost(hostOf(feedUrl ?? homepage)), homepage, feedUrl, source: feedUrl ?? homepage }
}
