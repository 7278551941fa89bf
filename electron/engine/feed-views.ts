import { type Gap, NO_ARCHIVE } from '../../shared/backfill'
import { pictureAddress } from '../../shared/local-addresses'
import type { Feed, FeedDetails } from '../../shared/model'
import { DAY } from '../../shared/time'
import { openGaps } from '../articles/coverage/coverage'
import { t } from '../../shared/translate'
import { describeAttempt } from '../subscriptions/moves/explain'
import { explainSchedule } from '../polling/schedule/explain-schedule'
import { describePollFailure, needsPassword, passwordOriginOf } from '../subscriptions/poll-failures'
import { standInOf } from '../storage/catalogue/sources'
import { isInGrace } from '../subscriptions/schedule/grace'
import { scheduleFacts } from '../polling/schedule/next-check'
import type { Clock } from '../runtime/clock'
import type { Stores } from '../storage/stores'
import type { FeedRecord, MoveRecord } from '../storage/catalogue/records'
import { titleOf } from '../storage/catalogue/feeds'
import { servedUntil } from '../polling/schedule/served'

const SILENT_AFTER = 365 * DAY
/** A newly added feed is not flagged as silent: the user has just seen how old its posts are. */
const NEWLY_ADDED = 30 * DAY

function attentionOf(feed: FeedRecord, moves: MoveRecord[], now: number): Feed['attention'] {
  if (moves.some(({ status }) => status === 'suggested')) return 'suggestion'
  if (feed.paused) return null
  if (feed.failure && !standInOf(feed)) {
    // The grace period is for temporary outages. It does not apply if the user has rejected a move since the failure
    // began.
    const { since } = feed.failure
    return isInGrace(feed) && !moves.some(({ status, at }) => status === 'rejected' && at >= since) ? null : 'failing'
  }
  if (feed.mayBeSilent || now - (feed.addresses[0]?.since ?? 0) < NEWLY_ADDED) return null
  const lastPost = Math.max(feed.newestPostAt ?? feed.addresses[0]?.since ?? now, feed.lastArrivalAt ?? 0)
  return now - lastPost > SILENT_AFTER ? 'silent' : null
}

const gapView = ({ after, before, state }: Gap): Gap => ({ after, before, state })

function standInView(feed: FeedRecord): Feed['standIn'] {
  const page = standInOf(feed)
  return page && { url: page.url, since: page.since, dismissed: page.dismissed }
}

type ViewNeeds = Pick<Stores, 'catalogue' | 'articles'> & { clock: Clock }

export function feedViews({ catalogue, articles: { unread }, clock }: ViewNeeds, feeds: FeedRecord[]): Feed[] {
  const now = clock.now()
  const moves = Map.groupBy(catalogue.moves.all(), (move) => move.feedId)
  return feeds.map((feed) => ({
    id: feed.id,
    title: titleOf(feed),
    url: feed.url,
    source: standInOf(feed) ? 'page' : feed.source.kind,
    homepage: feed.homepage,
    unread: unread.get(feed.id) ?? 0,
    standIn: standInView(feed),
    archive: feed.archive ?? NO_ARCHIVE,
    gapsToShow: openGaps(feed.coverage)
      .filter(({ dismissed }) => !dismissed)
      .map(gapView),
    error: feed.failure && !standInOf(feed) ? describePollFailure(feed.failure).message : null,
    nextCheckAt: feed.paused ? null : feed.nextCheckAt,
    folderId: feed.folderId,
    icon: feed.icon && pictureAddress(feed.icon),
    paused: feed.paused,
    paceDays: feed.pace?.everyDays ?? null,
    quiet: feed.quiet ?? false,
    attention: attentionOf(feed, moves.get(feed.id) ?? [], now),
    ...(feed.newestPostAt !== null && now - feed.newestPostAt > SILENT_AFTER && { silentSince: feed.newestPostAt }),
    needsPassword: feed.failure !== null && needsPassword(feed.failure),
  }))
}

export function feedDetails(needs: ViewNeeds, feed: FeedRecord): FeedDetails {
  const { catalogue, clock } = needs
  const [view] = feedViews(needs, [feed]) as [Feed]
  const { lastCheckedAt, newestPostAt, intervalMinutes, fullText, notify, lastLookAt, tried, addresses } = feed
  const served = feed.paused ? 0 : servedUntil(catalogue, clock.now())(feed)
  return {
    ...view,
    lastCheckedAt,
    newestPostAt,
    intervalMinutes,
    fullText,
    notify,
    lapseDays: feed.lapseDays ?? null,
    keepEpisodes: feed.keepEpisodes ?? 0,
    mayBeSilent: feed.mayBeSilent ?? false,
    lastLookAt,
    tried: tried.map(describeAttempt),
    addresses,
    gaps: openGaps(feed.coverage).map(gapView),
    publisherTitle: feed.title,
    errorDetail: feed.failure && describePollFailure(feed.failure).detail,
    failingSince: feed.failure?.since ?? null,
    scheduleReason: explainSchedule(scheduleFacts(feed, catalogue.settings()), feed.paused, clock.now()),
    passwordOrigin: passwordOriginOf(feed),
    username: feed.credentials?.username ?? null,
    nextLookAt: feed.paused ? null : feed.nextLookAt,
    ...(served > feed.nextCheckAt && { nextCheckAt: served, scheduleReason: t('polling.served') }),
  }
}
