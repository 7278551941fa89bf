import { limits } from '../../shared/limits'
import type { ChangesListState, FeedId } from '../../shared/model'
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time'
import type { EngineEvent } from '../../shared/events'
import { say, t, type Words } from '../../shared/translate'
import type { HttpClient } from '../http/http-client'
import type { BackgroundWork } from '../runtime/background-work'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { Remote } from '../workers/remote'
import type { readPings } from './read-pings'
import { addressKey, hostOf } from '../http/addresses'
import { failureWords, isBlameless } from '../http/failure-words'
import { ACCEPT, isHeld } from '../http/headers'
import type { Validators } from '../http/model'
import { subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { wordsOf } from '../runtime/refusal'

const SHORT_PERIOD = 5 * MINUTE
/** The short list reaches back five minutes; after a longer gap, only the hourly one has what was missed. */
const GAP = SHORT_PERIOD + MINUTE
/** An entry's time is computed from two rounded figures, so it varies a little from one reading to the next. */
const ROUNDING = 5 * SECOND

interface Parts {
  catalogue: Catalogue
  clock: Clock
  http: HttpClient
  background: BackgroundWork
  reading: Remote<{ readPings: typeof readPings }>
  emit(event: EngineEvent): void
}

interface Source {
  url: string
  kind: ChangesListState['kind']
}

interface Reading {
  askedAt: number
  lastReadAt: number | null
  updatedAt: number | null
  entries: number
  failures: number
  problem: Words | null
  validators: Validators | null
}

const NEVER_READ: Reading = {
  askedAt: -Infinity,
  lastReadAt: null,
  updatedAt: null,
  entries: 0,
  failures: 0,
  problem: null,
  validators: null,
}

/** Reads Weblogs.com-style lists of changed blogs, and has those that they name polled early. */
export class ChangesLists {
  private readonly readings = new Map<string, Reading>()
  private readonly busy = new Set<string>()
  /** Parsing every feed's addresses again at each reading would be most of its cost. */
  private readonly addressKeys = new Map<string, string>()

  constructor(
    private readonly context: Parts,
    private readonly poll: (ids: FeedId[]) => void,
  ) {}

  states(): ChangesListState[] {
    const now = this.context.clock.now()
    return this.sources().map(({ url, kind }) => {
      const { lastReadAt, updatedAt, entries, problem } = this.readings.get(url) ?? NEVER_READ
      const stale = updatedAt !== null && now - updatedAt > DAY
      return { url, kind, lastReadAt, entries, problem: problem ? say(problem) : stale ? t('polling.listStale') : null }
    })
  }

  tick(): void {
    const { catalogue, clock, background } = this.context
    const now = clock.now()
    const sources = this.sources()
    const short = sources.find(({ kind }) => kind === 'short')
    const shortReading = short && this.readings.get(short.url)
    const afterGap = shortReading !== undefined && shortReading.failures === 0 && now - shortReading.askedAt > GAP
    for (const source of sources) {
      const { askedAt, failures } = this.readings.get(source.url) ?? NEVER_READ
      const period = source.kind === 'hourly' && !afterGap ? HOUR : Math.min(HOUR, SHORT_PERIOD * 2 ** failures)
      const isHostHeld = isHeld(catalogue.hostHolds.get(hostOf(source.url))?.until, now)
      if (isHostHeld || this.busy.has(source.url) || (now >= askedAt && now - askedAt < period)) continue
      this.busy.add(source.url)
      background.start('Reading a changes list', () => this.read(source).finally(() => this.busy.delete(source.url)))
    }
  }

  private sources(): Source[] {
    const { catalogue } = this.context
    const { shortUrl, hourlyUrl } = catalogue.settings().changes
    const sources = new Map<string, Source>()
    const add = (url: string | null, kind: Source['kind']): void => {
      if (url && !sources.has(url)) sources.set(url, { url, kind })
    }
    add(shortUrl, 'short')
    add(hourlyUrl, 'hourly')
    for (const { hints, paused } of subscriptions(catalogue)) if (!paused) add(hints.changesUrl, 'named-by-feed')
    return [...sources.values()]
  }

  private keysOf({ url, homepage, ownLink }: FeedRecord): string[] {
    return [url, homepage, ownLink ?? url].map((address) => {
      const key = this.addressKeys.get(address) ?? addressKey(address)
      this.addressKeys.set(address, key)
      return key
    })
  }

  private async read({ url, kind }: Source): Promise<void> {
    const { catalogue, http, reading, clock, emit } = this.context
    // A list that a feed names applies only to the feeds that name it.
    const feeds = subscriptions(catalogue).filter(
      ({ paused, hints }) => !paused && (kind !== 'named-by-feed' || hints.changesUrl === url),
    )
    const last = this.readings.get(url) ?? NEVER_READ
    const askedAt = clock.now()
    const note = (fields: Partial<Reading>): void => {
      const failures = fields.problem ? last.failures + 1 : 0
      this.readings.set(url, { ...last, askedAt, failures, problem: null, ...fields })
      emit({ type: 'changesLists' })
    }
    const fetched = await http.fetch({
      url,
      from: kind === 'named-by-feed' ? (feeds[0]?.url ?? url) : null,
      requestOptions: { priority: 'background' },
      accept: ACCEPT.anything,
      maxBytes: limits.documentBytes,
      validators: last.validators,
    })
    if (fetched.kind === 'failed') {
      const { failure } = fetched
      if (!isBlameless(failure)) note({ problem: failureWords(failure) })
      return
    }
    const { validators } = fetched
    if (fetched.kind === 'not-modified') return note({ lastReadAt: askedAt, validators })
    const pings = await reading
      .readPings(fetched.document, new Set(feeds.flatMap((feed) => this.keysOf(feed))))
      .catch((error: unknown) => ({ kind: 'unreadable' as const, message: wordsOf(error) }))
    if (pings.kind === 'unreadable') return note({ problem: pings.message, validators: null })
    note({ lastReadAt: askedAt, validators, updatedAt: pings.updatedAt, entries: pings.entries })
    if (pings.latest.size > 0) await this.pollChanged(feeds, pings.latest)
  }

  private async pollChanged(feeds: FeedRecord[], latest: Map<string, number>): Promise<void> {
    const { catalogue } = this.context
    const named = await catalogue.record((tx) =>
      feeds.flatMap(({ id }) => {
        const feed = tx.feeds.get(id)
        const pingAt = feed ? Math.max(...this.keysOf(feed).map((key) => latest.get(key) ?? 0)) : 0
        // Remembering the entry keeps a list whose clock runs fast from causing a poll at every reading.
        if (!feed || pingAt <= (feed.lastCheckedAt ?? 0) || Math.abs(pingAt - (feed.lastPingAt ?? 0)) <= ROUNDING)
          return []
        tx.feeds.update(id, { lastPingAt: pingAt })
        return [id]
      }),
    )
    this.poll(named)
  }
}
