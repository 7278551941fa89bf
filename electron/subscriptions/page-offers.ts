import { readableHost } from '../../shared/readable-host'
import type { Request } from '../../shared/contract'
import type { SubscribeResult } from '../../shared/model'
import { MINUTE } from '../../shared/time'
import { t } from '../../shared/translate'
import { sealCredentials } from '../http/credentials'
import { describeFailure, wantsPassword } from '../http/failure-words'
import type { Login as TypedLogin } from '../http/model'
import type { Clock } from '../runtime/clock'
import type { Secrets } from '../runtime/secrets'
import { readTypedAddress } from '../sources/discovery/typed-address'
import type { Catalogue, CatalogueView } from '../storage/catalogue/catalogue'
import { subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { checkFolder } from './folders'
import { addSubscription } from './add-subscription'
import { addressOfList, findList, type FoundList, type ListNeeds, type ListReply } from '../sources/page/find-list'
import { newestFirst } from '../sources/page/list-order'
import { addressKey } from '../http/addresses'

interface Needs extends ListNeeds {
  catalogue: Catalogue
  clock: Clock
  secrets: Secrets
}

type Login = TypedLogin | null

/** What was offered for choice is kept this long, so that the chosen feed or page is not fetched twice. */
export const OFFER_LIFE = 10 * MINUTE
const PREVIEW_POSTS = 5

export const subscribeFailure = (
  message: string,
  detail: string | null = null,
  needsPassword = false,
): Extract<SubscribeResult, { status: 'failed' }> => {
  return { status: 'failed', message, detail, needsPassword }
}

function loginIn(request: Request<'subscribe'>, url: string): Login {
  const typed = readTypedAddress(request.url)
  const { username, password } = request.credentials ?? (typed.kind === 'invalid' ? null : typed.credentials) ?? {}
  return username === undefined || password === undefined ? null : { username, password, origin: new URL(url).origin }
}

function failureOf(reply: Exclude<ListReply, FoundList>): SubscribeResult {
  if (!('failure' in reply)) {
    return subscribeFailure(
      reply.kind === 'no-list' && reply.problem !== 'no-posts'
        ? t(`pageProblem.${reply.problem}`)
        : t('following.noPosts'),
    )
  }
  const { message, detail } = describeFailure(reply.failure)
  return subscribeFailure(message, detail, wantsPassword(reply.failure))
}

/** The subscription to this page, under any spelling of its address, or to one that redirects to it. */
function subscriptionToPage(catalogue: CatalogueView, { url, answer }: FoundList): FeedRecord | undefined {
  const keys = new Set([url, ...answer.hops].map(addressKey))
  return subscriptions(catalogue).find((feed) => keys.has(addressKey(feed.url)))
}

/** Offers to follow the page of a site that has no feed, and subscribes to it. */
export class PageOffers {
  private last: { list: FoundList; login: Login; at: number } | null = null

  constructor(private readonly needs: Needs) {}

  /** If discovery found no feed but a page that lists posts, offers that page. Any other result is passed on. */
  async offerIfFeedless(result: SubscribeResult, request: Request<'subscribe'>): Promise<SubscribeResult> {
    if (result.status !== 'failed' || !result.feedlessPage) return result
    const login = loginIn(request, result.feedlessPage)
    const list = await this.find(result.feedlessPage, login)
    if (list.kind !== 'list') return list.kind === 'no-list' && list.problem !== 'no-posts' ? failureOf(list) : result
    const known = subscriptionToPage(this.needs.catalogue, list)
    if (known) return { status: 'already-subscribed', feedId: known.id }
    this.last = { list, login, at: this.needs.clock.now() }
    const posts = newestFirst(list.listed)
      .slice(0, PREVIEW_POSTS)
      .map(({ title, date }) => ({ title, publishedAt: date }))
    const title = list.listing.siteTitle || readableHost(new URL(list.url).hostname)
    return { status: 'choose', homepage: list.url, candidates: [{ url: list.url, source: 'page', title, posts }] }
  }

  /** Subscribes to a page. It is due at once, and its first check brings its posts. */
  async follow(request: Request<'subscribe'>): Promise<SubscribeResult> {
    const { catalogue, clock, secrets } = this.needs
    checkFolder(catalogue, request.folderId)
    const typed = readTypedAddress(request.url)
    if (typed.kind === 'invalid') return subscribeFailure(typed.message)
    const [address = request.url] = typed.urls
    const offered = this.last?.list.url === address && clock.now() - this.last.at < OFFER_LIFE ? this.last : null
    const login = offered?.login ?? loginIn(request, address)
    const list = offered?.list ?? (await this.find(address, login))
    this.last = null
    if (list.kind !== 'list') return failureOf(list)

    const { listing } = list
    const url = addressOfList(list)
    const now = clock.now()
    const fields: Partial<FeedRecord> = {
      title: listing.siteTitle,
      homepage: url,
      homepageSource: 'user',
      ...(typeof request.folderId === 'number' && { folderId: request.folderId }),
      credentials: login ? await sealCredentials(secrets, login, login.origin) : null,
      iconChoices: listing.icon ? [listing.icon] : [],
      lastCheckedAt: now,
      nextCheckAt: now,
    }
    return catalogue.change((tx): SubscribeResult => {
      const known = subscriptionToPage(tx, list)
      if (known) return { status: 'already-subscribed', feedId: known.id }
      return {
        status: 'subscribed',
        feedId: addSubscription(tx, now, { url, kind: 'page', fields, isVouchedFor: true }).id,
      }
    })
  }

  private async find(url: string, login: Login): Promise<ListReply> {
    return findList(this.needs, { url, from: null, login, requestOptions: { priority: 'user' } }, [])
  }
}
