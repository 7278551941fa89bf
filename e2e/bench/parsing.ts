import { matchPosts } from '../../electron/articles/identity/match-posts'
import type { ParsedItem } from '../../electron/feed/model'
import type { WebDocument } from '../../electron/text/web-document'
import { readFeed } from '../../electron/feed/read-feed'
import { HOUR } from '../../shared/time'
import { check, memoryInUse, rounded } from './figures'

const MEGABYTE = 1024 * 1024
const RUNS = 5

interface Figures {
  readMs: number
  matchMs: number
  megabytes: number
}

/** Shows that time and memory grow with a feed's length, and no faster. */
export async function run(): Promise<void> {
  const large = measure(10_000)
  const small = measure(1000)
  const row = (name: keyof Figures): Record<string, number> => ({
    '1,000 items': rounded(small[name]),
    '10,000 items': rounded(large[name]),
    ratio: rounded(large[name] / small[name]),
  })
  console.log(`Parsing: one feed of 3.6 KB posts, best of ${RUNS} runs. Linear growth is a ratio of 10.`)
  console.table({
    'read (ms)': row('readMs'),
    'match after a move (ms)': row('matchMs'),
    'memory held (MB)': row('megabytes'),
  })
}

function measure(count: number): Figures {
  const document = feedOf(count)
  const memory = (): number => {
    const { heapUsed, external } = memoryInUse()
    return heapUsed + external
  }
  const before = memory()
  const items = itemsOf(document)
  const megabytes = (memory() - before) / MEGABYTE
  check(items.length === count, 'read every post')
  const moved = items.map((item, n) => ({ ...item, guid: `new-${n}`, url: `https://new.example/${n}` }))
  return { megabytes, readMs: fastest(() => itemsOf(document)), matchMs: fastest(() => matchPosts(items, moved)) }
}

function itemsOf(document: WebDocument): ParsedItem[] {
  const reading = readFeed(document)
  if (reading.kind !== 'feed') throw new Error(`The benchmark's feed was not read: ${JSON.stringify(reading)}`)
  return reading.feed.items
}

function fastest(job: () => unknown): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now()
    job()
    return performance.now() - start
  })
  return Math.min(...times)
}

function feedOf(count: number): WebDocument {
  const items = Array.from({ length: count }, (_, n) => {
    const paragraph = `<p>${`Note ${n} is a sentence about the harbour, of ordinary length. `.repeat(9)}</p>`
    return `<item><title>Field notes ${n}</title><link>https://quay.example/log/${n}</link><guid>post-${n}</guid>
      <pubDate>${new Date(Date.UTC(2024, 0) - n * HOUR).toUTCString()}</pubDate>
      <description><![CDATA[${paragraph.repeat(6)}]]></description></item>`
  })
  const xml = `<rss version="2.0"><channel><title>Quay</title>${items.join('\n')}</channel></rss>`
  return { bytes: Buffer.from(xml), url: 'https://quay.example/feed', contentType: 'application/rss+xml' }
}
