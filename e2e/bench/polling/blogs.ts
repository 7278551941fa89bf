import { hash } from 'node:crypto'
import type { Transport, TransportReply, TransportRequest } from '../../../electron/http/transport'
import { homepage, rss } from '../../../electron/testing/samples'
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../../shared/time'
import { seeded } from '../figures'

export const SHORT_LIST = 'https://pings.example/shortChanges.xml'
export const HOURLY_LIST = 'https://pings.example/changes.xml'

const POSTS_IN_FEED = 10
const KINDS = [
  { kind: 'hourly', share: 0.05, period: HOUR },
  { kind: 'daily', share: 0.2, period: DAY },
  { kind: 'weekly', share: 0.25, period: WEEK },
  { kind: 'monthly', share: 0.2, period: 30 * DAY },
  { kind: 'dormant', share: 0.3, period: WEEK },
] as const

export interface Blog {
  home: string
  feed: string
  kind: (typeof KINDS)[number]['kind']
  pings: boolean
  /** The times of its past and future posts, oldest first. */
  times: number[]
}

/** Each gap between posts is from half to one and a half of the blog's period. Every other blog pings. */
export function makeBlogs(count: number, start: number, end: number): Blog[] {
  const random = seeded(20_011)
  const kinds = KINDS.flatMap((kind) => Array.from({ length: Math.round(count * kind.share) }, () => kind))
  return kinds.map(({ kind, period }, index) => {
    const last = kind === 'dormant' ? start - 365 * DAY : end
    const times: number[] = []
    for (let at = Math.min(start, last) - 2 * POSTS_IN_FEED * period; at < last; at += period * (0.5 + random())) {
      times.push(Math.round(at / SECOND) * SECOND)
    }
    const home = `https://blog${index}.example/`
    return { home, feed: `${home}feed.xml`, kind, pings: index % 2 === 0, times }
  })
}

/** What a request fetched. An unchanged feed has a body only if it was asked for without validators. */
export const PURPOSES = [
  'first polls',
  'changed feeds',
  'unchanged feeds',
  'homepages',
  'changes lists',
  'other',
] as const
type Purpose = (typeof PURPOSES)[number]

export interface Traffic {
  totals: Record<Purpose, { requests: number; bytes: number }>
  /** How long each new post waited to be fetched. */
  delays: { blog: Blog; ms: number }[]
}

interface Resource {
  purpose: Purpose
  body: Buffer
  etag: string
}

/** Serves the blogs as they stand at each moment, and records the traffic. */
export class SimulatedWeb implements Transport {
  readonly traffic: Traffic = {
    totals: Object.fromEntries(PURPOSES.map((purpose) => [purpose, { requests: 0, bytes: 0 }])) as Traffic['totals'],
    delays: [],
  }
  private readonly byHost: Map<string, Blog>
  private readonly served = new Map<Blog, { count: number; body: Buffer }>()

  constructor(
    private readonly blogs: Blog[],
    private readonly now: () => number,
  ) {
    this.byHost = new Map(blogs.map((blog) => [new URL(blog.home).host, blog]))
  }

  isOnline = (): boolean => true
  resolve = (): Promise<string[]> => Promise.resolve([])

  send({ url, headers }: Omit<TransportRequest, 'signal'>): Promise<TransportReply> {
    const found = this.find(url)
    const status = !found ? 404 : headers['if-none-match'] === found.etag ? 304 : 200
    const body = found && status === 200 ? [found.body] : []
    const total = this.traffic.totals[found?.purpose ?? 'other']
    total.requests += 1
    total.bytes += body[0]?.length ?? 0
    return Promise.resolve({ status, headers: found ? { etag: found.etag } : ({} as Record<string, string>), body })
  }

  private find(url: string): Resource | null {
    const blog = this.byHost.get(url.split('/')[2] ?? '')
    if (url === blog?.feed) return this.feedOf(blog)
    const listPeriod = url === SHORT_LIST ? 5 * MINUTE : url === HOURLY_LIST ? 3 * HOUR : 0
    const text = url === blog?.home ? homepage(blog.feed).body : listPeriod && this.changes(listPeriod)
    const purpose = listPeriod ? 'changes lists' : 'homepages'
    return text ? { purpose, body: Buffer.from(text), etag: `"${hash('md5', text)}"` } : null
  }

  private feedOf(blog: Blog): Resource {
    const now = this.now()
    let served = this.served.get(blog)
    let count = served?.count ?? 0
    for (; (blog.times[count] ?? Infinity) <= now; count++) {
      if (served) this.traffic.delays.push({ blog, ms: now - (blog.times[count] ?? 0) })
    }
    const purpose = !served ? 'first polls' : served.count === count ? 'unchanged feeds' : 'changed feeds'
    if (served?.count !== count) {
      const items = blog.times.slice(Math.max(0, count - POSTS_IN_FEED), count).map((date) => {
        const html = `<p>${`We wrote this at ${date}, and it runs to a fair length. `.repeat(16)}</p>`
        return { title: `Post ${date}`, link: `${blog.home}${date}`, date, html }
      })
      served = { count, body: Buffer.from(rss(items.toReversed(), { title: blog.home, home: blog.home }).body ?? '') }
      this.served.set(blog, served)
    }
    return { purpose, body: served.body, etag: `"${count}"` }
  }

  private changes(periodMs: number): string {
    const now = this.now()
    const entries = this.blogs.flatMap(({ home, pings, times }) => {
      const age = now - ((pings && times.findLast((time) => time <= now)) || 0)
      return age <= periodMs ? [`<weblog name="Blog" url="${home}" when="${Math.round(age / SECOND)}"/>`] : []
    })
    return `<weblogUpdates version="2" updated="${new Date(now).toUTCString()}">${entries.join('')}</weblogUpdates>`
  }
}
