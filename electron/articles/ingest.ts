import pLimit from 'p-limit'
import type { EngineEvent } from '../../shared/events'
import { type FeedId, NO_FEED } from '../../shared/model'
import type { Clock } from '../runtime/clock'
import { UNKNOWN_SITE } from '../storage/articles/standalone'
import type { Transaction } from '../storage/catalogue/catalogue'
import { unmoved } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { Announcement, Batch, Ingest, Ingested, Stored, StrangerCheck } from './ingest-model'
import {
  classifyForFeed,
  type ClassifyNeeds,
  classifyStandalone,
  type Plan,
  planFor,
  withAdoptions,
} from './classify-batch'
import { afterServerNews, extendedBy } from './coverage/coverage'
import { recordCoverage } from './coverage/record-coverage'
import type { FeedLocks } from './feed-locks'
import type { Intents } from './intents'
import { ORIGINS, type OriginRules } from './origins'
import { storeHeaders, storeStandaloneHeaders } from './store-headers'
import { type Staged, storeTexts, type TextNeeds } from './store-texts'
import type { Visibility } from './visibility'

export type { Batch, Ingest, Ingested }

export interface IngestNeeds extends Stores {
  clock: Clock
  locks: FeedLocks
  intents: Intents
  visibility: Visibility
  strangers: StrangerCheck
  reading: ClassifyNeeds['reading'] & TextNeeds['reading']
  emit(event: EngineEvent): void
  announce(announcements: Announcement[]): void
}

type Recorder = Parameters<Ingest>[2]

function outcomeOf({ plan, fresh }: Staged): Stored {
  const ids = [...plan.known]
  for (const { place, id } of fresh) ids[place] = id
  return { kind: 'stored', ids, added: fresh.map(({ id }) => id) }
}

/** Writes the text store, then the headers, then the catalogue. Each step is safe to repeat after a crash. */
export function createIngest(parts: IngestNeeds): Ingest {
  // Many polls finish together. Their writes are queued one at a time, so that a user's mark waits for at most one.
  const needs = { ...parts, writeInTurn: pLimit(1) }
  // Two feeds may list the address of one standalone article, and only one can have it.
  const adoptInTurn = pLimit(1)
  const { catalogue, articles, locks, intents, visibility, strangers } = needs

  async function stage(plan: Plan, { items }: Batch, servedBy: string): Promise<Staged> {
    const purged = plan.edited.flatMap(({ header }) => (header.purged ? [header.id] : []))
    if (purged.length > 0) await articles.writes.forgetContent(purged)
    return storeTexts(needs, plan, items, servedBy)
  }

  /**
   * Records that the source is still the same blog, so the articles stored so far count as evidence at its next
   * delivery.
   */
  function confirmOwner(tx: Transaction, id: FeedId, { oldestShared }: Plan, { listing }: Batch): void {
    const sharesStoredPost = oldestShared !== null || listing?.hasStoredPost === true
    const known = tx.feeds.get(id)?.ownership
    const verifiedAt = sharesStoredPost ? null : (known?.verifiedAt ?? null)
    const ownership = { ...known, confirmedId: articles.totals.lastId, verifiedAt, isVouchedFor: false }
    tx.feeds.update(id, { ownership })
  }

  function emitEdits({ edited }: Staged): void {
    if (edited.length > 0) needs.emit({ type: 'content', ids: edited.map(({ header }) => header.id) })
  }

  /**
   * Updates the feed's coverage. Two kinds of batch are skipped: a followed page records coverage from its whole list,
   * and a gap's posts count only once its search has ended.
   */
  function applyCoverage(
    tx: Transaction,
    { id }: FeedRecord,
    { sightings }: Plan,
    batch: Batch,
    { speaker }: OriginRules,
  ): void {
    const { items, olderUrl, readFrom } = batch
    const now = needs.clock.now()
    if (speaker === 'source' && readFrom === 'feed')
      recordCoverage(tx, id, { sightings, olderUrl, guid: items[0]?.guid }, now)
    if (speaker !== 'relay') return
    const before = tx.feeds.get(id)?.coverage ?? null
    const checked = batch.isBacklog ? before : afterServerNews(before, items, now, batch.sourceLength)
    tx.feeds.update(id, { coverage: extendedBy(checked, items, now) })
  }

  async function store(
    feed: FeedRecord,
    plan: Plan,
    batch: Batch,
    rules: OriginRules,
    record: Recorder,
  ): Promise<Stored> {
    const staged = await stage(plan, batch, batch.servedBy ?? feed.url)
    const current = catalogue.feeds.get(feed.id) ?? feed
    const { learnt, announcements } = await storeHeaders(needs, current, staged, batch, rules)
    const stored = outcomeOf(staged)
    await catalogue.record((tx) => {
      tx.feeds.update(feed.id, learnt)
      if (rules.countsAsCoverage) applyCoverage(tx, feed, plan, batch, rules)
      if (rules.speaker === 'source') confirmOwner(tx, feed.id, plan, batch)
      record?.(tx, stored)
    })
    emitEdits(staged)
    if (announcements.length > 0) needs.announce(announcements)
    return stored
  }

  function intoFeed(
    asked: NonNullable<Batch['feed']>,
    batch: Batch,
    rules: OriginRules,
    record: Recorder,
    { isSourceVerified = false } = {},
  ): Promise<Ingested> {
    return locks.hold([asked.id], async () => {
      await intents.finish(asked.id)
      await visibility.settle()
      const feed = unmoved(catalogue, asked)
      if (!feed) return { kind: 'outdated' }
      const classified = await classifyForFeed(needs, feed, batch, rules)
      const { known, fresh, oldestShared } = classified
      const owner = await strangers.screen(feed, {
        batch,
        speaker: rules.speaker,
        fresh: fresh.flatMap((place) => batch.items[place] ?? []),
        isSourceVerified,
        oldestShared,
      })
      if (owner !== 'own') return { kind: owner, ids: known }
      const own = await planFor(needs, classified, batch, rules)
      const adopting = (): Promise<Plan> => withAdoptions(needs, own, feed, batch, rules)
      if ((await adopting()).adopted.length === 0) return store(feed, own, batch, rules, record)
      return adoptInTurn(async () => store(feed, await adopting(), batch, rules, record))
    })
  }

  /** Any feed may have these posts, or be about to store them, so this takes every feed's lock. */
  function standalone(batch: Batch, rules: OriginRules, record: Recorder): Promise<Ingested> {
    return locks.hold([NO_FEED, ...catalogue.feeds.all().map(({ id }) => id)], async () => {
      await intents.finish()
      const plan = await planFor(needs, await classifyStandalone(needs, batch), batch, rules)
      const staged = await stage(plan, batch, batch.servedBy ?? UNKNOWN_SITE.source)
      await storeStandaloneHeaders(needs, staged, batch, rules)
      const stored = outcomeOf(staged)
      if (record) await catalogue.record((tx) => record(tx, stored))
      emitEdits(staged)
      return stored
    })
  }

  return async (batch, origin, record) => {
    const rules = ORIGINS[origin]
    if (!batch.feed) return standalone(batch, rules, record)
    const first = await intoFeed(batch.feed, batch, rules, record)
    const feed = unmoved(catalogue, batch.feed)
    if (first.kind !== 'unverified' || rules.speaker === 'source' || !feed) return first
    // Outside the feed's lock, since it waits for the network.
    const fresh = batch.items.filter((_, place) => !first.ids[place])
    const { verdict, withheld, sourceLength } = await strangers.verifySource(feed, {
      batch,
      speaker: rules.speaker,
      fresh,
    })
    if (verdict !== 'own') return verdict === 'stranger' ? { kind: verdict, ids: first.ids } : first
    const isWithheld = new Set(withheld)
    const items = batch.items.filter((post) => !isWithheld.has(post))
    const second = await intoFeed(batch.feed, { ...batch, items, sourceLength }, rules, record, {
      isSourceVerified: true,
    })
    if (withheld.length === 0 || second.kind === 'outdated') return second
    const idOf = new Map(items.map((post, place) => [post, second.ids[place]]))
    return { kind: 'stranger', ids: batch.items.map((post) => idOf.get(post) ?? null) }
  }
}
