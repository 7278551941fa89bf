import type { Request } from '../../shared/contract'
import { list, t } from '../../shared/translate'
import { queueRecentPages } from '../articles/download-requests'
import type { Secrets } from '../runtime/secrets'
import { previewOf } from '../sources/discovery/profile'
import { readTypedAddress } from '../sources/discovery/typed-address'
import { passwordAsker } from '../http/failure-words'
import { isMeantFor } from '../http/headers'
import type { Credentials, Login } from '../http/model'
import { Visitor, type VisitorParts } from '../sources/discovery/visitor'
import { addressOfList, findList, type ListNeeds } from '../sources/page/find-list'
import type { FeedId, FeedPreview, SubscribeResult } from '../../shared/model'
import { applyMove, keepPasswordForUndo, type MoveParts } from './moves/moves'
import { knownFeed } from './moves/known-feed'
import { Refusal } from '../runtime/refusal'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import { isLoginLockedAway, loginOf, sealCredentials, type StoredCredentials } from '../http/credentials'
import { requireSubscription } from '../storage/catalogue/feeds'
import { checkFolder } from './folders'
import {
  describeLoginFailure,
  type GivenCredentials,
  locate,
  type Located,
  loginFor,
  wasSentToFeed,
} from '../sources/discovery/locate'
import type { Delivery } from '../sources/discovery/visit-model'
import type { Source } from '../storage/catalogue/sources'

export type EditParts = MoveParts &
  VisitorParts &
  ListNeeds & { secrets: Secrets; reschedule(tx: Transaction, id: FeedId): void }

function addressesOf(typed: string): { urls: string[]; credentials: Credentials | null } {
  const address = readTypedAddress(typed)
  if (address.kind === 'invalid') throw new Refusal(address.message)
  return address
}

/** What was found at a typed address. */
interface Found {
  kind: Source['kind']
  url: string
  preview: FeedPreview
  delivery: Delivery | null
  listedOn: string | null
  homepage?: string
  /** The login that was needed to fetch it. */
  login: Login | null
}

function onlyFeed({ feeds, page, homepage, login }: Located): Found {
  const [feed, ...more] = feeds
  if (!feed || more.length > 0) {
    const addresses = list(
      feeds.map(({ url }) => url),
      { style: 'narrow' },
    )
    throw new Refusal(t('discovery.severalFeeds', { addresses }))
  }
  const { url, profile, delivery } = feed
  const used = login && wasSentToFeed(login, feed) ? login : null
  return { kind: 'feed', url, preview: previewOf(url, profile), delivery, listedOn: page && homepage, login: used }
}

/** The fallback when discovery found no feed: the page itself, if it lists posts. */
async function pageAt(
  context: EditParts,
  { feedlessPage, message }: Extract<SubscribeResult, { status: 'failed' }>,
  given: GivenCredentials | null,
): Promise<Found> {
  if (!feedlessPage) throw new Refusal(message)
  const login = given && loginFor(given, feedlessPage)
  const found = await findList(
    context,
    { url: feedlessPage, from: null, login, requestOptions: { priority: 'user' } },
    [],
  )
  if (found.kind !== 'list') throw new Refusal(message)
  const url = addressOfList(found)
  const preview = previewOf(url, { title: found.listing.siteTitle, posts: found.listed })
  return { kind: 'page', url, preview, delivery: null, listedOn: null, homepage: url, login }
}

/** Moves a feed to an address that the user typed. The move is not judged, but the address must give posts. */
async function changeAddress(
  context: EditParts,
  feed: FeedRecord,
  typed: string,
  given?: GivenCredentials | null,
): Promise<void> {
  const { catalogue, secrets } = context
  const { urls, credentials } = addressesOf(typed)
  if (urls.includes(feed.url) && !credentials) return
  const saved = feed.credentials
  const usesSaved = saved && !given && !credentials && urls.every((url) => isMeantFor(saved, url))
  if (usesSaved && (await isLoginLockedAway(secrets, feed, true))) throw new Refusal(t('polling.keyringLocked'))
  const stored = usesSaved ? await loginOf(secrets, feed) : null
  const savedLogin = stored && { ...stored, origin: stored.alsoAt }
  const located = await locate(context, urls, given ?? credentials ?? savedLogin)
  const found =
    'status' in located ? await pageAt(context, located, given ?? credentials ?? savedLogin) : onlyFeed(located)
  // The keyring may refuse, so try it before moving, even for a password that `updateFeed` stores later.
  const { login } = found
  const sealed = login ? await sealCredentials(secrets, login, login.origin) : null
  if (given && !sealed) await secrets.seal(given.password)
  const proposal = {
    feedId: feed.id,
    from: feed.url,
    to: found.url,
    toKind: found.kind,
    situation: 'edited' as const,
    oldWorked: !feed.failure,
    evidence: null,
    listedOn: found.listedOn,
    ...(found.homepage && { homepage: found.homepage }),
    dismissed: true,
    before: previewOf(feed.url, await knownFeed(context, feed)),
    after: found.preview,
  }
  if (found.url !== feed.url && !(await applyMove(context, proposal, found.delivery)))
    throw new Refusal(t('move.outdated'))
  if (sealed) await catalogue.change((tx) => tx.feeds.update(feed.id, { credentials: sealed }))
}

/** Tries a login before it is stored, so that a wrong or empty password does not replace a good one. */
async function checkedLogin(context: EditParts, feed: FeedRecord, given: GivenCredentials): Promise<Login> {
  // Some sites take a token as the user name, and no password.
  if (given.password === '' && ['', feed.credentials?.username].includes(given.username))
    throw new Refusal(t('discovery.emptyPassword'))
  const login = loginFor({ ...given, origin: given.origin ?? feed.credentials?.alsoAt }, feed.url)
  const visitor = new Visitor(context, { requestOptions: { priority: 'user' }, login, remember: false })
  const visit = await visitor.visit(feed.url, null, 'feed')
  if (visit.kind === 'failed' && passwordAsker(visit.failure)) throw new Refusal(describeLoginFailure(visit, login))
  return login
}

export async function findPasswordOrigin(
  context: EditParts,
  { url, credentials }: Request<'findPasswordOrigin'>,
): Promise<string | null> {
  const located = await locate(context, addressesOf(url).urls, credentials ?? null)
  return ('status' in located && located.passwordOrigin) || null
}

/** Replaces the copies of a password that moves and merged feeds keep for Undo. */
function replacePassword(tx: Transaction, old: StoredCredentials, credentials: StoredCredentials | null): void {
  const isCopy = (stored?: StoredCredentials | null): boolean => stored?.sealedPassword === old.sealedPassword
  for (const feed of tx.feeds.all())
    if (feed.removed?.why === 'merged' && isCopy(feed.credentials)) tx.feeds.update(feed.id, { credentials })
  for (const { id, undo } of tx.moves.all()) {
    if (undo && isCopy(undo.fields.credentials))
      tx.moves.update(id, { undo: { ...undo, fields: { ...undo.fields, credentials } } })
  }
}

export async function updateFeed(context: EditParts, request: Request<'updateFeed'>): Promise<void> {
  const { catalogue, secrets } = context
  const { feedId, title, url, credentials } = request
  const before = requireSubscription(catalogue, feedId)
  const typedHomepage = request.homepage === undefined ? [] : addressesOf(request.homepage).urls
  if (url !== undefined) await changeAddress(context, before, url, credentials)
  const login = credentials && (await checkedLogin(context, requireSubscription(catalogue, feedId), credentials))
  const sealed = login && (await sealCredentials(secrets, login, login.origin))
  await catalogue.change((tx) => {
    const feed = requireSubscription(tx, feedId)
    // With no scheme typed, the feed's own is the best guess.
    const homepage =
      typedHomepage.find((each) => new URL(each).protocol === new URL(feed.url).protocol) ?? typedHomepage[0]
    tx.feeds.update(feedId, {
      ...(title !== undefined && { customTitle: title.trim() === feed.title ? null : title.trim() || null }),
      ...(homepage && homepage !== before.homepage && { homepage, homepageSource: 'user', fruitlessLooks: 0 }),
      ...(sealed !== undefined && { credentials: sealed }),
    })
    const isReplaced = sealed !== undefined || feed.credentials !== before.credentials
    if (isReplaced && feed.url !== before.url) keepPasswordForUndo(tx, before)
    else if (sealed !== undefined && before.credentials) replacePassword(tx, before.credentials, sealed)
  })
}

export async function updateFeeds(
  { catalogue, articles, clock, reschedule }: EditParts,
  { feedIds, ...fields }: Request<'updateFeeds'>,
): Promise<void> {
  const before = await catalogue.change((tx) => {
    checkFolder(tx, fields.folderId)
    const feeds = feedIds.map((id) => requireSubscription(tx, id))
    for (const { id } of feeds) {
      tx.feeds.update(id, fields)
      if (fields.intervalMinutes !== undefined) reschedule(tx, id)
    }
    return feeds
  })
  const { fullText } = fields
  for (const feed of before) {
    if (fullText && fullText !== feed.fullText) await queueRecentPages({ articles }, { ...feed, fullText }, clock.now())
  }
}
