import type { Request } from '../../shared/contract'
import type { FeedChoice, SubscribeResult } from '../../shared/model'
import { MINUTE } from '../../shared/time'
import { t } from '../../shared/translate'
import type { EditParts } from './edit-feeds'
import type { FoundFeed } from '../sources/discovery/find-feeds'
import { addressKey, requestAddress, siteOf } from '../http/addresses'
import { previewOf } from '../sources/discovery/profile'
import { readTypedAddress } from '../sources/discovery/typed-address'
import { coveredSince } from '../articles/coverage/coverage'
import { comparePosts } from '../articles/identity/compare-posts'
import { knownFeed } from './moves/known-feed'
import { Refusal } from '../runtime/refusal'
import type { FeedRecord } from '../storage/catalogue/records'
import { sealCredentials } from '../http/credentials'
import { subscriptionAt, subscriptions } from '../storage/catalogue/feeds'
import { ADDRESSES_LOCK } from './new-feed'
import { checkFolder } from './folders'
import { locate, type Located, wasSentToFeed } from '../sources/discovery/locate'
import type { Source } from '../storage/catalogue/sources'
import { OFFER_LIFE, PageOffers, subscribeFailure } from './page-offers'
import { addSubscription } from './add-subscription'

const alreadySubscribed = ({ id }: FeedRecord): SubscribeResult => ({ status: 'already-subscribed', feedId: id })

export class Subscriber {
  private offer: { located: Located; at: number } | null = null
  private searches = new AbortController()

  private readonly byKind: Record<Source['kind'], (request: Request<'subscribe'>) => Promise<SubscribeResult>>

  constructor(private readonly context: EditParts) {
    const pages = new PageOffers(context)
    this.byKind = {
      feed: async (request) => pages.offerIfFeedless(await this.subscribeToFeed(request), request),
      page: (request) => pages.follow(request),
    }
  }

  subscribe(request: Request<'subscribe'>): Promise<SubscribeResult> {
    return this.byKind[request.source ?? 'feed'](request)
  }

  private async subscribeToFeed(request: Request<'subscribe'>): Promise<SubscribeResult> {
    try {
      return await this.attempt(request)
    } catch (error) {
      if (error instanceof Refusal) return subscribeFailure(error.message)
      throw error
    }
  }

  /** Lets `cancel` also end a search that runs outside this class. */
  get signal(): AbortSignal {
    return this.searches.signal
  }

  /** Ends the searches that are under way. */
  cancel(): void {
    this.searches.abort()
    this.searches = new AbortController()
  }

  private async attempt(request: Request<'subscribe'>): Promise<SubscribeResult> {
    const { catalogue, clock } = this.context
    checkFolder(catalogue, request.folderId)
    const typed = readTypedAddress(request.url)
    if (typed.kind === 'invalid') return { ...subscribeFailure(typed.message), isMalformed: true }
    const known = subscriptions(catalogue).find((feed) => typed.urls.includes(feed.url))
    if (known) return alreadySubscribed(known)

    const offered = this.offer && clock.now() - this.offer.at < OFFER_LIFE ? this.offer.located : null
    const chosen = offered?.feeds.find((feed) => typed.urls.includes(feed.url))
    this.offer = null
    if (offered && chosen) return this.add(chosen, offered, request)

    const { signal } = this.searches
    const located = await locate(this.context, typed.urls, request.credentials ?? typed.credentials, signal)
    if (signal.aborted) return subscribeFailure(t('discovery.cancelled'))
    if ('status' in located) {
      const moved = subscriptions(catalogue).find((feed) => feed.addresses.some(({ url }) => typed.urls.includes(url)))
      return moved ? alreadySubscribed(moved) : located
    }
    const followed = located.inferred && (await this.subscriptionSharing(located.feeds))
    if (followed) return alreadySubscribed(followed)
    const {
      feeds: [only, ...more],
      locked = [],
    } = located
    if (only && more.length + locked.length === 0) return this.add(only, located, request)
    this.offer = { located, at: clock.now() }
    const candidates = await this.choicesOf(located)
    return { status: 'choose', candidates, homepage: located.homepage ?? located.page?.url ?? request.url }
  }

  private async choicesOf({ feeds, locked = [] }: Located): Promise<FeedChoice[]> {
    const open = feeds.map(async (feed) => {
      return { ...previewOf(feed.url, feed.profile), followed: (await this.subscriptionTo(feed)) !== undefined }
    })
    const closed = locked.map(({ url, title }) => {
      const followed = subscriptionAt(this.context.catalogue, url) !== undefined
      return { ...previewOf(url, { title, posts: [] }), followed, needsPassword: true }
    })
    return [...(await Promise.all(open)), ...closed]
  }

  /**
   * A subscription to the same site that already has these feeds' posts, as a blog's main feed has those of its
   * categories.
   */
  private async subscriptionSharing(found: FoundFeed[]): Promise<FeedRecord | undefined> {
    const sites = new Set(found.map(({ url }) => siteOf(url)))
    for (const feed of subscriptions(this.context.catalogue)) {
      if (!sites.has(siteOf(feed.url)) && !sites.has(siteOf(feed.homepage))) continue
      const { posts } = await knownFeed(this.context, feed)
      const covers = ({ profile }: FoundFeed): boolean => {
        const { shared, extra } = comparePosts(posts, profile.posts, coveredSince(feed.coverage))
        return shared > extra * 2
      }
      if (found.some(covers)) return feed
    }
    return undefined
  }

  /**
   * The subscription to this feed: at its address, at one that redirects to it, in another format, or at a variant of
   * the address with the same posts.
   */
  private async subscriptionTo({ url, hops, twins, profile }: FoundFeed): Promise<FeedRecord | undefined> {
    const { catalogue } = this.context
    const exact = [url, ...hops, ...twins].map((each) => subscriptionAt(catalogue, each)).find(Boolean)
    if (exact) return exact
    for (const feed of subscriptions(catalogue).filter((each) => addressKey(each.url) === addressKey(url))) {
      if (comparePosts((await knownFeed(this.context, feed)).posts, profile.posts, null).shared > 0) return feed
    }
    return undefined
  }

  private async add(
    found: FoundFeed,
    { page, homepage, login }: Located,
    request: Request<'subscribe'>,
  ): Promise<SubscribeResult> {
    const { context } = this
    const { catalogue, locks, clock, secrets } = context
    const { url, delivery } = found
    if (!delivery) throw new Refusal(t('discovery.noFeed'))
    const pasted = requestAddress(request.homepage ?? '') ?? homepage
    const fields: Partial<FeedRecord> = {
      ...(pasted && { homepage: pasted, homepageSource: 'user' }),
      ...(typeof request.folderId === 'number' && { folderId: request.folderId }),
      credentials: login && wasSentToFeed(login, found) ? await sealCredentials(secrets, login, login.origin) : null,
      onceListed: page?.page.feeds.some((link) => found.hops.includes(link.url)) ?? Boolean(request.homepage),
      iconChoices: page?.page.icon ? [page.page.icon] : [],
      lastCheckedAt: clock.now(),
    }
    return locks.hold([ADDRESSES_LOCK], async (): Promise<SubscribeResult> => {
      const known = await this.subscriptionTo(found)
      if (known) return alreadySubscribed(known)
      // Schedule a poll soon, in case the app crashes before the posts are stored.
      const initial = { title: delivery.feed.title, nextCheckAt: clock.now() + 5 * MINUTE }
      const { id: feedId, was } = await catalogue.change((tx) =>
        addSubscription(tx, clock.now(), { url, kind: 'feed', fields, initial, isVouchedFor: true }),
      )
      await context.takeDelivery({ id: feedId, url }, delivery).catch(async (error: unknown) => {
        if (was === 'new') await catalogue.record((tx) => tx.feeds.delete(feedId))
        throw error
      })
      return { status: 'subscribed', feedId }
    })
  }
}
