import { hostOf, mayFollow } from '../http/addresses'
import { Refusal } from '../runtime/refusal'
import { carriesToken, hasExplicitToken, pageCarriesToken } from '../sources/discovery/private-feeds'
import { readTypedAddress } from '../sources/discovery/typed-address'
import type { FeedRecord } from '../storage/catalogue/records'
import { wasNamedBySecret } from '../sync/local-feeds'
import { looksPrivate } from '../text/private-addresses'
import type { ArchiveNeeds } from './needs'

type Needs = Pick<ArchiveNeeds, 'transport' | 'webArchive' | 'catalogue'>

const UNOFFICIAL_ENDING = /\.(?:corp|home|intra|intranet|private|localdomain|office|onion|i2p)$/
const INTERNAL_LABEL = /(?:^|[.-])(?:corp|int|intra|intranet|internal|vpn|staging|wiki|jira|confluence)(?:[.-]|$)/
const PUBLISHING_LABEL = /^(?:www\d?|(?:web)?blogs?|feeds?|rss|cdn|img|images|static|media)$/
/** Medium ends a slug with the post's id, which is not a secret. The secret keys of unlisted documents are longer. */
const ID_AFTER_SLUG = /(?<=-[a-z\d]{1,20})-[0-9a-f]{10,12}\/?$/

/** `doubtful`: the name does not resolve, and may as well be an intranet's as a dead public site's. */
type HostKind = 'public' | 'private' | 'doubtful'

/** A lapsed domain resolves nowhere, while an intranet's name is nearly always under a domain that is still in use. */
async function judgeUnresolved({ transport, catalogue }: Needs, host: string): Promise<HostKind> {
  if (UNOFFICIAL_ENDING.test(host) || catalogue.feeds.all().some(({ intranetHost }) => intranetHost === host))
    return 'private'
  if (catalogue.settings().publicHosts.includes(host)) return 'public'
  const { getPublicSuffix } = await import('tough-cookie')
  const domain = getPublicSuffix(host, { allowSpecialUseDomain: true, ignoreError: true }) ?? host
  const subdomain = host.slice(0, -domain.length - 1)
  if (subdomain === '' || PUBLISHING_LABEL.test(subdomain)) return 'public'
  const mayBeIntranet = INTERNAL_LABEL.test(subdomain) || (await transport.resolve(domain).catch(() => [])).length > 0
  return mayBeIntranet ? 'doubtful' : 'public'
}

const nameOf = (url: string): string => new URL(url).hostname.replace(/\.$/, '')

async function judgeHost(needs: Needs, url: string): Promise<HostKind> {
  const { transport, webArchive } = needs
  if (looksPrivate(url) || !(await mayFollow(transport, webArchive.base, url))) return 'private'
  const addresses = await transport.resolve(hostOf(url)).catch(() => [])
  return addresses.length > 0 ? 'public' : judgeUnresolved(needs, nameOf(url))
}

const isOnPublicHost = async (needs: Needs, url: string): Promise<boolean> => (await judgeHost(needs, url)) === 'public'

/** The hosts of these addresses, which may be as typed, that are looked up only once the reader has called them public. */
export async function listDoubtfulHosts(needs: Needs, addresses: string[]): Promise<string[]> {
  const urls = addresses
    .map((address) => readTypedAddress(address))
    .flatMap((typed) => (typed.kind === 'invalid' ? [] : typed.urls))
  const byHost = new Map(urls.map((url) => [nameOf(url), url]))
  const kinds = await Promise.all(byHost.values().map((url) => judgeHost(needs, url)))
  return [...byHost.keys()].filter((_, index) => kinds[index] === 'doubtful')
}

function withoutPostId(address: string): string {
  const url = new URL(address)
  url.pathname = url.pathname.replace(ID_AFTER_SLUG, '')
  return url.href
}

/** Whether an address that may be a feed's is public enough to send to the archive. */
export const mayLookUp = async (needs: Needs, url: string): Promise<boolean> =>
  !carriesToken(withoutPostId(url)) && isOnPublicHost(needs, url)

/** Like `mayLookUp`, for a saved page. */
export const mayLookUpPage = async (needs: Needs, url: string): Promise<boolean> =>
  !pageCarriesToken(withoutPostId(url)) && isOnPublicHost(needs, url)

/** Like `mayLookUp`, for an address from a public feed or page. Its host, or a hash in its path, is then no secret. */
export const mayLookUpPublished = async (needs: Needs, url: string): Promise<boolean> =>
  !hasExplicitToken(url) && (await judgeHost(needs, url)) !== 'private'

/** Whether a feed is public. The posts and pictures of one that needs a password or a token are never looked up. */
export async function mayLookUpFeed(needs: Needs, feed: FeedRecord): Promise<boolean> {
  const moves = needs.catalogue.moves.all().filter(({ feedId, status }) => feedId === feed.id && status === 'applied')
  return !feed.credentials && !carriesToken(feed.url) && !wasNamedBySecret(moves) && isOnPublicHost(needs, feed.url)
}

export async function requirePublicFeed(needs: Needs, feed: FeedRecord): Promise<void> {
  if (!(await mayLookUpFeed(needs, feed))) throw new Refusal({ id: 'webArchive.private' })
}
