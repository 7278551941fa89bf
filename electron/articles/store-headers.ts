import { NO_FEED } from '../../shared/model'
import type { Clock } from '../runtime/clock'
import type { NewArticle } from '../storage/articles/deliveries'
import type { Header } from '../storage/articles/headers'
import { titleOf } from '../storage/catalogue/feeds'
import { isQuiet } from '../storage/catalogue/folders'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { Announcement, Batch } from './ingest-model'
import { type ClassifyNeeds, hasMoved } from './classify-batch'
import { type Downloadable, downloadRequests, wantsPage, worthSaving } from './download-requests'
import { excerptShare, isExcerpt, isResized, isTrialDue, postToTry } from './excerpts'
import { keyOf } from './identity/classify-posts'
import type { OriginRules } from './origins'
import { isKeptBy, judgeBy, ruleCovers } from './rule-matching'
import type { Prepared, Staged } from './store-texts'

export interface HeaderNeeds extends Pick<Stores, 'catalogue' | 'articles'>, Pick<ClassifyNeeds, 'writeInTurn'> {
  clock: Clock
}

type ExcerptStats = Pick<FeedRecord, 'excerptShare' | 'givesSummaries'>
type Described = Header & Downloadable

/**
 * Whether the feed's excerpt statistics are out of date: it has moved, or most of its posts have changed greatly in
 * length.
 */
function areStatsOutdated(feed: FeedRecord, { plan, edited }: Staged): boolean {
  const own = edited.filter(({ header }) => header.feedId === feed.id)
  const resized = own.filter(({ header, content }) => isResized(header.words, content.text.words))
  return hasMoved(feed) || resized.length >= Math.max(2, plan.known.filter(Boolean).length / 2)
}

/** The headers of a batch's new and edited posts. */
function buildHeaders(
  { fresh, edited }: Staged,
  { readFrom }: Batch,
  { edits }: OriginRules,
  stats: ExcerptStats,
): { added: Described[]; changed: Described[] } {
  const ofText = ({
    content,
    post,
    isBlank,
    hasPictures,
  }: Prepared): Pick<Described, 'words' | 'excerpt' | 'hasPictures'> => ({
    words: content.text.words,
    // A page has the whole post, unless the post continues on further pages or the fetch failed and left only a link.
    excerpt:
      post.isSummary === true ||
      (readFrom === 'pages' ? isBlank || content.text.isCut === true : isExcerpt(content, stats)),
    hasPictures,
  })
  const added = fresh.map((entry) => {
    const { id, post } = entry
    return { id, ...keyOf(post), contentHash: post.contentHash, withdrawn: false, kept: false, ...ofText(entry) }
  })
  const changed = edited.map((entry) => {
    // Other origins keep the feed's hash, or the feed's next delivery would look like an edit.
    const { contentHash } = edits === 'replace' ? entry.post : entry.header
    return { ...entry.header, contentHash, ...ofText(entry) }
  })
  return { added, changed }
}

const NO_RULES: NewArticle['byRules'] = { read: false, starred: false, tagIds: [], hiddenBy: [], awaiting: [] }

/** The user's rules apply only to subscriptions, so none is run here. */
export async function storeStandaloneHeaders(
  { articles, writeInTurn }: HeaderNeeds,
  staged: Staged,
  batch: Batch,
  rules: OriginRules,
): Promise<void> {
  const { added, changed } = buildHeaders(staged, batch, rules, { excerptShare: 0 })
  const read = new Set(staged.plan.history)
  const articlesOf = added.map((header, index): NewArticle => {
    const { place, post } = staged.fresh[index] as Prepared
    return { ...header, isHistory: read.has(place), byRules: NO_RULES, site: post.site }
  })
  const downloads = downloadRequests({ fullText: 'automatic' }, [...added, ...changed])
  await writeInTurn(() =>
    articles.writes.addDelivery({ feedId: NO_FEED, added: articlesOf, revised: changed, adopted: [], downloads }),
  )
}

/**
 * Stores a batch's headers, applies the user's rules and queues downloads. Returns the changes to the feed's record.
 */
export async function storeHeaders(
  needs: HeaderNeeds,
  feed: FeedRecord,
  staged: Staged,
  batch: Batch,
  rules: OriginRules,
): Promise<{ learnt: Partial<FeedRecord>; announcements: Announcement[] }> {
  const { catalogue, articles, clock, writeInTurn } = needs
  const { plan, fresh, edited, outdated } = staged
  const now = clock.now()
  const isFirst = feed.lastSuccessAt === null
  const resetsStats = areStatsOutdated(feed, staged)
  const updatesStats = rules.countsAsCoverage && batch.readFrom === 'feed'
  const samples = updatesStats ? [...fresh, ...(resetsStats ? edited : [])].map(({ content }) => content) : []
  const share = excerptShare(feed.excerptShare, samples, isFirst || resetsStats)
  const stats = { excerptShare: share, givesSummaries: feed.givesSummaries && !resetsStats }
  const { added: described, changed } = buildHeaders(staged, batch, rules, stats)

  const toSave = (all: Downloadable[]): Downloadable[] => (rules.saves === 'recent' ? worthSaving(all, feed, now) : all)
  const gettingPages = new Set(toSave([...described, ...changed]).filter((each) => wantsPage(feed, each)))
  const judge = judgeBy(catalogue.rules.all().filter((rule) => ruleCovers(catalogue, rule, feed.id)))
  const history = new Set(plan.history)
  const news: Announcement[] = []
  const mayAnnounce = rules.announces && !isQuiet(catalogue, feed)
  const added = described.map((header, index): NewArticle & Downloadable => {
    const { place, post, content } = fresh[index] as Prepared
    const isHistory = history.has(place)
    const isNews = mayAnnounce && !(batch.isBacklog ?? isFirst) && !isHistory
    const { byRules, notifies } = judge(content, { url: header.url, isNews, getsPage: gettingPages.has(header) })
    const kept = isKeptBy(byRules)
    if (isNews && (notifies || (feed.notify && !byRules.read)) && (byRules.hiddenBy.length === 0 || kept)) {
      news.unshift({ feedId: feed.id, feedTitle: titleOf(feed), articleId: header.id, title: header.title })
    }
    const isReadForAge = isHistory && rules.arrives !== 'as-given' && !byRules.read
    return { ...header, isHistory, isReadForAge, byRules, kept, sortsAt: post.sortsAt }
  })
  // A page that has just failed is not queued again, but a post that continues on further pages is.
  const withText = new Set([...described, ...changed].filter(({ words }) => words > 0).map(({ id }) => id))
  const choiceFor = ({ id, excerpt }: Downloadable): Pick<FeedRecord, 'fullText'> =>
    rules.saves !== 'pictures' && (batch.readFrom === 'feed' || (excerpt && withText.has(id)))
      ? feed
      : { fullText: 'never' }
  const downloads = [
    ...toSave([...added, ...changed]).flatMap((each) => downloadRequests(choiceFor(each), [each])),
    ...outdated.map((id) => ({ id, page: 'again' as const })),
  ]
  const delivery = { feedId: feed.id, added, revised: [...changed, ...plan.revised], adopted: plan.adopted, downloads }
  const newestPostAt = await writeInTurn(() => articles.writes.addDelivery(delivery))
  const announcements = await withoutKnownStories(needs, news)
  if (!rules.countsAsCoverage) return { learnt: { newestPostAt }, announcements }

  const lastArrivalAt = added.some(({ isHistory }) => !isHistory) && !isFirst ? now : feed.lastArrivalAt
  const trial = updatesStats ? await queueTrial(needs, { ...feed, excerptShare: share }, batch, staged) : {}
  return { learnt: { excerptShare: share, newestPostAt, lastArrivalAt, ...trial }, announcements }
}

/** Drops notifications for stories that the user has read, or has been notified of, in another feed. */
async function withoutKnownStories(
  { articles, catalogue }: HeaderNeeds,
  news: Announcement[],
): Promise<Announcement[]> {
  const notifies = (feed: FeedRecord | undefined): boolean => feed?.notify === true && !isQuiet(catalogue, feed)
  const listed = await Promise.all(news.map(({ articleId }) => articles.reads.listed(articleId)))
  return news.filter((_, index) => {
    const { read, alsoIn = [] } = listed[index] ?? {}
    return !alsoIn.some((id) => read || notifies(catalogue.feeds.get(id)))
  })
}

/** Some summaries look like whole posts, so one post's page is occasionally fetched to compare their lengths. */
async function queueTrial(
  { articles, clock }: HeaderNeeds,
  feed: FeedRecord,
  { items }: Batch,
  staged: Staged,
): Promise<Partial<FeedRecord>> {
  const { plan, fresh, edited } = staged
  const reset = areStatsOutdated(feed, staged) ? { givesSummaries: false, pageTriedAt: 0 } : {}
  if (fresh.length + edited.length === 0 || !isTrialDue({ ...feed, ...reset }, clock.now())) return reset
  const place = (await postToTry(items, feed.excerptShare)) ?? -1
  const id = fresh.find((entry) => entry.place === place)?.id ?? plan.known[place]
  if (id) await articles.writes.queueDownloads([{ id, page: 'again' }])
  return { ...reset, pageTriedAt: clock.now() }
}
