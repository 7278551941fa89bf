import { HOUR, MINUTE } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { looksPrivate } from '../text/private-addresses'
import { domainOf, hostOf } from './addresses'
import type { Outage, Validators } from './model'
import type { Sign } from './signs'
import type { Transport } from './transport'

/** Fewer sites than this could all be down by coincidence. */
const ENOUGH_SITES = 3
const MAX_REQUESTS = 6
const MAX_LOOKUPS = 48
/** For this long after a site has answered, a failure or two are blamed on the failing sites. */
const TRUST_MS = 5 * MINUTE
const LONG_TROUBLE = 2 * HOUR
const OFFLINE: Outage = { kind: 'offline' }

/** A subscription whose feed can be fetched to test the network. */
export interface ProbeFeed {
  url: string
  homepage: string
  validators: Validators | null
  /** When it last worked; `null` if it never has, or was failing before the present trouble began. */
  workedAt: number | null
}

export type FetchProbe = (feed: ProbeFeed) => Promise<Sign>

interface Parts {
  transport: Transport
  clock: Clock
  probeFeeds: (troubleSince: number) => ProbeFeed[]
}

/** Up to `count` evenly spaced items, different on each turn. Neighbouring feeds often share a host, and fail together. */
function spread<Item>(items: Item[], count: number, turn: number): Item[] {
  const step = Math.ceil(items.length / count)
  return items.filter((_, index) => index % step === turn % step)
}

/** Tells a site that is down from a network that is: offline, behind a captive portal, or behind a failing proxy. */
export class Connectivity {
  outage: Outage | null
  onChange: () => void = () => {}
  /** The failures since `since` have turned out to be the network's. */
  onMisjudged: (since: number) => void = () => {}
  private systemOnline: boolean
  private systemEverOnline: boolean
  private reachedAt = -Infinity
  /** The sites that have failed since one last answered. */
  private trouble: { since: number; sites: Set<string> } | null = null
  private lastGoodProbe: string | null = null
  private turn = 0
  private lookup: Promise<boolean> | null = null
  private networkTest: Promise<Sign[]> | null = null

  constructor(private readonly parts: Parts) {
    this.systemOnline = this.systemEverOnline = parts.transport.isOnline()
    this.outage = this.systemOnline ? null : OFFLINE
  }

  get online(): boolean {
    return this.outage === null
  }

  /** Some systems, such as containers, always report being offline. If it has never reported otherwise, try anyway. */
  get worthProbing(): boolean {
    return this.systemOnline || !this.systemEverOnline
  }

  /** Picks up changes in the system's online state. */
  tick(): void {
    const systemOnline = this.parts.transport.isOnline()
    if (systemOnline === this.systemOnline) return
    this.systemOnline = systemOnline
    this.systemEverOnline ||= systemOnline
    if (systemOnline) this.startAfresh()
    else this.set(OFFLINE)
  }

  /** Forgets past results, after the network or the proxy has changed. */
  startAfresh(): void {
    this.reachedAt = -Infinity
    this.forgiveFailures()
    this.set(null)
  }

  /** Finds out whether an outage is over, by fetching a feed that used to work. */
  async recheck(ask: FetchProbe): Promise<void> {
    if (!this.systemOnline) return
    if (this.working().length === 0) this.set(null)
    else await this.testNetwork(ask)
  }

  /** Takes note of how a request for `url` ended. Returns the outage that explains it, if one does. */
  async review(url: string, sign: Sign, ask: FetchProbe): Promise<Outage | null> {
    if (sign.kind === 'reached') this.reached()
    if (sign.kind === 'local' && this.outage?.kind === 'offline') this.set(null)
    if (sign.kind === 'reached' || sign.kind === 'unclear' || sign.kind === 'local') return null
    if (sign.kind === 'page') {
      if (this.outage?.kind === 'portal') await this.testNetwork(ask)
      else this.set(null)
      return this.outage
    }
    this.trouble ??= { since: this.parts.clock.now(), sites: new Set() }
    this.trouble.sites.add(domainOf(url))
    const outage =
      sign.kind === 'blocked' ? await this.explainBlock(url, sign, ask) : await this.explainLookupFailure(url, sign)
    if (!outage) return null
    this.forgiveFailures()
    this.set(outage)
    return outage
  }

  /** Behind a router with no uplink the system reports being online, but no other host resolves either. */
  private async explainLookupFailure(url: string, sign: Sign): Promise<Outage | null> {
    if (sign.kind === 'offline') return OFFLINE
    const others = new Set(this.working().flatMap((each) => [each.url, each.homepage].map(hostOf)))
    others.delete(hostOf(url))
    if (this.parts.transport.isOnline() && others.size < ENOUGH_SITES) return null
    this.lookup ??= this.anyResolves().finally(() => (this.lookup = null))
    if (!(await this.lookup)) return OFFLINE
    // A portal answers lookups too.
    return this.outage?.kind === 'portal' ? this.outage : null
  }

  private async anyResolves(): Promise<boolean> {
    const addresses = this.probeFeeds().flatMap(({ url, homepage }) => [url, homepage])
    const hosts = [...new Set(addresses.filter((url) => !looksPrivate(url)).map(hostOf))]
    for (const count of [MAX_REQUESTS, MAX_LOOKUPS]) {
      const lookups = spread(hosts, count, this.turn++).map((host) =>
        this.parts.transport.resolve(host).catch(() => []),
      )
      if ((await Promise.all(lookups)).some((found) => found.length > 0)) return true
    }
    return false
  }

  private async explainBlock(url: string, sign: Sign & { kind: 'blocked' }, ask: FetchProbe): Promise<Outage | null> {
    const others = this.working().filter((each) => domainOf(each.url) !== domainOf(url))
    if (sign.isCertain && others.length === 0) return sign.outage
    if (!sign.isCertain) {
      if (others.length < ENOUGH_SITES - 1) return null
      const age = this.parts.clock.now() - this.reachedAt
      const isTrusted = this.online && age >= 0 && age < TRUST_MS
      if (isTrusted && (this.trouble?.sites.size ?? 0) < ENOUGH_SITES) return null
    }
    const signs = [sign, ...(await this.testNetwork(ask, domainOf(url)))]
    if (signs.some(({ kind }) => kind === 'reached' || kind === 'unclear')) return this.outage
    const blocks = signs.filter((each) => each.kind === 'blocked')
    // Sites that each answer with a page of their own are not behind one portal.
    if (new Set(blocks.flatMap(({ page }) => page ?? [])).size > 1) return this.outage
    return blocks.find(({ outage }) => outage.kind !== 'offline')?.outage ?? OFFLINE
  }

  /** Fetches the feed that is likeliest to answer, and others only if it does not. Concurrent failures share one test. */
  private testNetwork(ask: FetchProbe, suspect?: string): Promise<Sign[]> {
    const test = async (feed: ProbeFeed): Promise<Sign> => {
      const sign = await ask(feed)
      if (sign.kind === 'reached') {
        this.lastGoodProbe = feed.url
        this.reached()
      }
      return sign
    }
    const run = async (): Promise<Sign[]> => {
      const all = this.working().filter(({ url }) => domainOf(url) !== suspect)
      const best = this.online ? (all.find(({ url }) => url === this.lastGoodProbe) ?? all[0]) : undefined
      const first = best ?? all[this.turn++ % all.length]
      if (!first) return []
      const sign = await test(first)
      if (sign.kind === 'reached' || !best) return [sign]
      const rest = all.filter((each) => each !== first)
      return [sign, ...(await Promise.all(spread(rest, MAX_REQUESTS - 1, this.turn++).map(test)))]
    }
    return (this.networkTest ??= run().finally(() => (this.networkTest = null)))
  }

  private probeFeeds(): ProbeFeed[] {
    return this.parts.probeFeeds(this.trouble?.since ?? Infinity)
  }

  /** One working feed from each public site, most recently fetched first. */
  private working(): ProbeFeed[] {
    const working = this.probeFeeds().filter(({ url, workedAt }) => workedAt !== null && !looksPrivate(url))
    const latestFirst = working.toSorted((a, b) => (b.workedAt ?? 0) - (a.workedAt ?? 0))
    return [...Map.groupBy(latestFirst, ({ url }) => domainOf(url)).values()].flatMap((feeds) => feeds.slice(0, 1))
  }

  private reached(): void {
    this.reachedAt = this.parts.clock.now()
    // In a library too small to test the network, this is the first evidence that the network was at fault.
    if (this.trouble && this.trouble.sites.size > 1 && this.reachedAt - this.trouble.since > LONG_TROUBLE)
      this.forgiveFailures()
    this.trouble = null
    this.set(null)
  }

  private forgiveFailures(): void {
    if (this.trouble) this.onMisjudged(this.trouble.since)
    this.trouble = null
  }

  private set(outage: Outage | null): void {
    if (JSON.stringify(outage) === JSON.stringify(this.outage)) return
    this.outage = outage
    this.onChange()
  }
}
