import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { HOUR, startOfDay } from '../../../shared/time'
import { seeded } from '../figures'

export const ARTICLES_A_FEED = 100
const HOSTS = 200
const DELAY_MS = 50
const VOCABULARY = 20_000
const PARAGRAPHS = 30_000
const COMMON = 'the of and to in that is was for with it as on be at by this had not are but from or have'.split(' ')
const SYLLABLES = 'ba ko ri mu sen tal ver dor pi la nu gra est ol im fe chu wy zan hob que jit'.split(' ')

const random = seeded(1999)
const pick = (items: string[]): string => items[Math.floor(random() * items.length)] ?? ''

/** In order of frequency. */
export const words = [
  ...COMMON,
  ...Array.from({ length: VOCABULARY }, () =>
    Array.from({ length: 2 + Math.floor(random() * 3) }, () => pick(SYLLABLES)).join(''),
  ),
]

/** Zipf's law, as in real prose. */
const phrase = (length: number): string =>
  Array.from({ length }, () => words[Math.floor(words.length ** random()) - 1]).join(' ')

const paragraphs = Array.from(
  { length: PARAGRAPHS },
  (_, n) =>
    `<p>${phrase(40)} <a href="/about/${n}">${phrase(3)}</a> ${phrase(22)} <em>${phrase(2)}</em> ${phrase(14)}.</p>`,
)
const titles = Array.from({ length: PARAGRAPHS }, () => phrase(5))

export const feedUrl = (feed: number): string => `http://host${feed % HOSTS}.example/${feed}/feed.xml`

/** Feeds of 100 articles of about 3.6 KB, on 200 hosts that answer after 50 ms. It also serves as a proxy for them. */
export class BigWeb {
  port = 0
  /** Raise it to give every feed that many new posts. */
  published = 0
  /** How many requests for a feed have been answered with 304. */
  notModified = 0
  /** The same all day, so that a kept library finds its posts unchanged. */
  private readonly started = startOfDay(Date.now())
  private readonly server = createServer((request, response) => void this.answer(request, response))

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening')
    this.port = (this.server.address() as AddressInfo).port
    return this
  }

  stop(): void {
    this.server.close().closeAllConnections()
  }

  get etag(): string {
    return `"${this.published}"`
  }

  /** Post 100 is the newest at first, and those below 1 are the back catalogue. */
  post(feed: number, post: number): { title: string; url: string; date: number; paragraphs: string[] } {
    const next = seeded(feed * 1009 + post + 1e6)
    return {
      paragraphs: Array.from({ length: 6 }, () => paragraphs[Math.floor(next() * 1e7) % PARAGRAPHS] ?? ''),
      title: `${titles[Math.floor(next() * PARAGRAPHS)]} ${feed}.${post}`,
      url: new URL(String(post), feedUrl(feed)).href,
      date: this.started - (2 * ARTICLES_A_FEED - post) * HOUR - feed * 3000,
    }
  }

  feed(feed: number): string {
    const home = new URL('.', feedUrl(feed)).href
    const items = Array.from({ length: ARTICLES_A_FEED }, (_, place) => {
      const { title, url, date, paragraphs: text } = this.post(feed, ARTICLES_A_FEED + this.published - place)
      return `<item><title>${title}</title><link>${url}</link><guid>${url}</guid><pubDate>${new Date(date).toUTCString()}</pubDate><description><![CDATA[${text.join('')}]]></description></item>`
    })
    return `<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel><title>Blog ${feed}</title><link>${home}</link>${items.join('')}</channel></rss>`
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    await sleep(DELAY_MS)
    const feed = /\/(\d+)\/feed\.xml$/.exec(request.url ?? '')?.[1]
    if (feed === undefined) response.writeHead(404, { 'content-length': 0 }).end()
    else if (request.headers['if-none-match'] === this.etag) {
      this.notModified += 1
      response.writeHead(304, { etag: this.etag }).end()
    } else
      response.writeHead(200, { etag: this.etag, 'content-type': 'application/rss+xml' }).end(this.feed(Number(feed)))
  }
}
