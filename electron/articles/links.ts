import { type ArticleId, NO_FEED } from '../../shared/model'
import type { LinkedPost } from '../../shared/reading'
import type { StoredAddress } from '../storage/articles/addresses'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { type PostAddress, possibleAddressesOf, siteHostOf } from '../text/post-address'
import { type ListNeeds, summariesOf } from './list-articles'

const MAX_LINKING_POSTS = 50

/**
 * The hosts on which a post's path refers to that post: its own and, if it is on its blog's site, the blog's other
 * hosts.
 */
function hostsOf({ feeds }: Catalogue, { host, feedId, isUsualHost }: StoredAddress): string[] | 'another site' {
  if (feedId === NO_FEED) return [host]
  const feed = feeds.get(feedId)
  const hosts = feed ? [feed.homepage, feed.url, ...feed.addresses.map(({ url }) => url)].map(siteHostOf) : []
  return isUsualHost || hosts.includes(host) ? [host, ...hosts] : 'another site'
}

type Target = PostAddress & { id: ArticleId }

/**
 * The addresses that lead to these posts, the blogs' own posts first. A link blog gives a post the address of the page
 * that it comments on, so a post on another site counts only once its text is that page's.
 */
async function targetsOf({ catalogue, textStore }: ListNeeds, addresses: StoredAddress[]): Promise<Target[]> {
  const foreign = addresses.filter((address) => hostsOf(catalogue, address) === 'another site')
  const lacking = foreign.length > 0 ? (await textStore.reads.lacking(foreign.map(({ id }) => id))).fullText : []
  const own = addresses.flatMap((address) => {
    const hosts = hostsOf(catalogue, address)
    return hosts === 'another site'
      ? []
      : [...new Set(hosts)].map((host) => ({ id: address.id, key: address.key, host }))
  })
  return [...own, ...foreign.filter(({ id }) => !lacking.includes(id))]
}

/** The visible posts among `ids`, newest first. */
async function postsAmong(needs: ListNeeds, ids: Iterable<ArticleId>, most: number): Promise<LinkedPost[]> {
  const among = Uint32Array.from(new Set(ids)).sort()
  const listed = among.length > 0 ? (await needs.articles.reads.page({ among }, 'newest', most)).listed : []
  const summaries = await summariesOf(needs, listed)
  return summaries.map(({ id, feedId, feedTitle, title, publishedAt, read }) => ({
    id,
    feedId,
    feedTitle,
    title,
    publishedAt,
    read,
  }))
}

/** For each address, the post in the library that it leads to, if there is one. */
export async function findStoredPosts(needs: ListNeeds, urls: string[]): Promise<(LinkedPost | null)[]> {
  const candidates = urls.map(possibleAddressesOf)
  const addresses = await needs.articles.reads.addressesWithKeys(candidates.flat().map(({ key }) => key))
  const targets = Map.groupBy(await targetsOf(needs, addresses), ({ key, host }) => `${key} ${host}`)
  const ids = candidates.map((each) => each.flatMap(({ key, host }) => targets.get(`${key} ${host}`) ?? [])[0]?.id)
  const posts = await postsAmong(
    needs,
    ids.filter((id) => id !== undefined),
    urls.length,
  )
  const byId = new Map<ArticleId | undefined, LinkedPost>(posts.map((post) => [post.id, post]))
  return ids.map((id) => byId.get(id) ?? null)
}

export async function listLinkingPosts(needs: ListNeeds, id: ArticleId): Promise<LinkedPost[]> {
  const targets = await targetsOf(needs, await needs.articles.reads.addressesOf(id))
  const linking = await needs.textStore.reads.linkingTo(targets)
  return postsAmong(
    needs,
    linking.filter((other) => other !== id),
    MAX_LINKING_POSTS,
  )
}
