import { NO_FEED } from '../../shared/model'
import type { Clock } from '../runtime/clock'
import type { NewArticle } from '../storage/articles/deliveries'
import type { Header } from '../storage/articles/headers'
import { titleOf } from '../storage/catalogue/feeds'
import { isQuiet } from '../storage/catalogue/folders'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { Announcement } from './announcement'
import { type ClassifyNeeds, hasMoved } from './classify-batch'
import { type Downloadable, downloadRequests, wantsPage, worthSaving } from './download-requests'
import { excerptShare, isExcerpt, isResized, isTrialDue, postToTry } from './excerpts'
import { keyOf } from './identity/classify-posts'
import type { Batch } from './ingest-model'
import type { OriginRules } from './origins'
import { isKeptBy, judgeBy, ruleCovers } from './rule-matching'
import type { Prepared, Staged } from './store-texts'

export interface HeaderNeeds extends Pick<Stores, 'catalogue' | 'articles'>, Pick<ClassifyNeeds, 'writeInTurn'> {
  clock: Clock
}

type TextHabits = Pick<FeedRecord, 'excerptShare' | 'givesSummaries'>
type Described = Header & Downloadable

/** After a move, or once most of its posts have grown or shrunk, what was learnt of a feed's texts no longer holds. */
function startsAfresh(feed: FeedRecord, { plan, edited }: Staged): boolean {
  const own = edited.filter(({ header }) => header.feedId === feed.id)
  const resized = own.filter(({ header, content }) => isResized(header.words, content.text.words))
  return hasMoved(feed) || resized.length >= Math.max(2, plan.known.filter(Boolean).length / 2)
}

/** The headers of a batch's new and edited posts. */
function describe(
  { fresh, edited }: Staged,
  { readFrom }: Batch,
  { edits }: OriginRules,
  habits: TextHabits,
): { added: Described[]; changed: Described[] } {
  const ofText = ({
    content,
    post,
    isBlank,
    hasPictures,
  }: Prepared): Pick<Described, 'words' | 'excerpt' | 'hasPictures'> => ({
    words: content.text.words,
    // A page gives the whole post, unless it is the first of several, or could not be had and left only a link.
    excerpt:
      post.isSummary === true ||
      (readFrom === 'pages' ? isBlank || content.text.isCut === true : isExcerpt(content, habits)),
    hasPictures,
  })
  const added = fresh.map((entry) => {
    const { id, post } = entry
    return { id, ...keyOf(post), contentHash: post.contentHash, withdrawn: false, kept: false, ...ofText(entry) }
  })
  const changed = edited.map((entry) => {
    // The hash stays the feed's own, or its next delivery would count as an edit.
    const { contentHash } = edits === 'replace' ? entry.post : entry.header
    return { ...entry.header, contentHash, ...ofText(entry) }
  })
  return { added, changed }
}

const NO_RULES: NewArticle['byRules'] = { read: false, starred: false, tagIds: [], hiddenBy: [], awaiting: [] }

/** The reader's rules are for their subscriptions' posts, and none is applied to these. */
export async function storeStandaloneHeaders(
  { articles, writeInTurn }: HeaderNeeds,
  staged: Staged,
  batch: Batch,
  rules: OriginRules,
): Promise<void> {
  const { added, changed } = describe(staged, batch, rules, { excerptShare: 0 })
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

/** Applies the reader's rules, queues downloads, and gives what the batch has taught of the feed. */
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
  const afresh = startsAfresh(feed, staged)
  const showsHabits = rules.countsAsCoverage && batch.readFrom === 'feed'
  const samples = showsHabits ? [...fresh, ...(afresh ? edited : [])].map(({ content }) => content) : []
  const share = excerptShare(feed.excerptShare, samples, isFirst || afresh)
  const habits = { excerptShare: share, givesSummaries: feed.givesSummaries && !afresh }
  const { added: described, changed } = describe(staged, batch, rules, habits)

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
    return { ...header, isHistory, byRules, kept, sortsAt: post.sortsAt }
  })
  // A page that has just failed is not asked for again, but one that goes on over further pages is.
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
  const trial = showsHabits ? await queueTrial(needs, { ...feed, excerptShare: share }, batch, staged) : {}
  return { learnt: { excerptShare: share, newestPostAt, lastArrivalAt, ...trial }, announcements }
}

/** Leaves out the copy of a story that the reader has read, or that another feed has notified them of. */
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

/** Where wording cannot tell summaries from whole posts, one post's page is fetched to compare. */
async function queueTrial(
  { articles, clock }: HeaderNeeds,
  feed: FeedRecord,
  { items }: Batch,
  staged: Staged,
): Promise<Partial<FeedRecord>> {
  const { plan, fresh, edited } = staged
  const forgotten = startsAfresh(feed, staged) ? { givesSummaries: false, pageTriedAt: undefined } : {}
  if (fresh.length + edited.length === 0 || !isTrialDue({ ...feed, ...forgotten }, clock.now())) return forgotten
  const place = (await postToTry(items, feed.excerptShare)) ?? -1
  const id = fresh.find((entry) => entry.place === place)?.id ?? plan.known[place]
  if (id) await articles.writes.queueDownloads([{ id, page: 'again' }])
  return { ...forgotten, pageTriedAt: clock.now() }
}
