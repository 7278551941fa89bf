import { HOUR } from '../../shared/time'
import type { Page } from './fake-web'

/** Where the fake clock starts: a Wednesday noon. */
export const START = Date.UTC(2026, 5, 3, 12)

export const HOME = 'https://orchard.example/'
export const FEED = `${HOME}feed.xml`

export interface Post {
  title: string
  link: string
  guid?: string
  /** `null` for a post with no date. */
  date: number | null
  html: string
  /** More elements for the item. */
  extra?: string
}

interface PostOptions {
  home?: string
  topic?: string
  /** When post 100 is published. */
  at?: number
}

/** Post `n` of a blog that posts hourly. */
export function post(n: number, { home = HOME, topic = 'Grafting', at = START }: PostOptions = {}): Post {
  return {
    title: `${topic} ${n}`,
    link: `${home}${topic.toLowerCase()}/${n}`,
    date: at - (100 - n) * HOUR,
    html: `<p>${`Notes on ${topic.toLowerCase()}, week ${n}, written out at a decent length. `.repeat(25)}</p>`,
  }
}

/** The numbers from `last` down to `first`. */
export const countDown = (last: number, first: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => last - index)

/** Posts `first` to `last`, newest first. */
export const posts = (first: number, last: number, options?: PostOptions) =>
  countDown(last, first).map((n) => post(n, options))

interface FeedOptions {
  title?: string
  home?: string
  /** More elements for the channel or feed. */
  head?: string
}

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

export function rss(items: Post[], { title = 'Orchard Diary', home = HOME, head = '' }: FeedOptions = {}): Page {
  const item = ({ title, link, guid = link, date, html, extra = '' }: Post) =>
    `<item><title>${escaped(title)}</title><link>${escaped(link)}</link><guid isPermaLink="false">${escaped(guid)}</guid>` +
    `${date === null ? '' : `<pubDate>${new Date(date).toUTCString()}</pubDate>`}<description>${escaped(html)}</description>${extra}</item>`
  const namespaces = [
    'xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"',
    'xmlns:sy="http://purl.org/rss/1.0/modules/syndication/"',
    'xmlns:atom="http://www.w3.org/2005/Atom"',
    'xmlns:podcast="https://podcastindex.org/namespace/1.0"',
    'xmlns:blogChannel="http://backend.userland.com/blogChannelModule"',
  ]
  const channel = `<title>${escaped(title)}</title><link>${home}</link>${head}${items.map(item).join('')}`
  return { body: `<rss version="2.0" ${namespaces.join(' ')}><channel>${channel}</channel></rss>` }
}

export function atom(items: Post[], { title = 'Orchard Diary', home = HOME, head = '' }: FeedOptions = {}): Page {
  const entry = ({ title, link, guid = link, date, html }: Post) =>
    `<entry><id>${escaped(guid)}</id><title>${escaped(title)}</title><link href="${escaped(link)}"/>` +
    `${date === null ? '' : `<published>${new Date(date).toISOString()}</published>`}<content type="html">${escaped(html)}</content></entry>`
  const feed = `<title>${escaped(title)}</title><link href="${home}"/>${head}${items.map(entry).join('')}`
  return { body: `<feed xmlns="http://www.w3.org/2005/Atom">${feed}</feed>` }
}

/** A page that lists these feeds. */
export function homepage(...feeds: (string | { href: string; title: string })[]): Page {
  const link = (feed: (typeof feeds)[number]) => {
    const { href, title } = typeof feed === 'string' ? { href: feed, title: 'Feed' } : feed
    return `<link rel="alternate" type="application/rss+xml" title="${title}" href="${escaped(href)}">`
  }
  return {
    body: `<!doctype html><html><head><title>Welcome</title>${feeds.map(link).join('')}</head><body>Hello</body></html>`,
  }
}

export const SVG: Page = { body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' }

/** A file of this size that begins as a PNG does. Files with different `filler` have different hashes. */
export const png = (bytes: number, filler = ' '): Page => ({
  body: Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(bytes - 8, filler)]),
})

export const timeElement = (date: number | null) => `<time datetime="${new Date(date ?? 0).toISOString()}">then</time>`

export const status = (code: number, headers: Record<string, string> = {}): Page => ({ status: code, headers })
export const redirect = (code: number, location: string) => status(code, { location })

export function opml(...feeds: { url: string; title?: string; homepage?: string }[]) {
  const outline = ({ url, title = '', homepage }: (typeof feeds)[number]) =>
    `<outline text="${escaped(title)}" xmlUrl="${escaped(url)}"${homepage ? ` htmlUrl="${homepage}"` : ''}/>`
  return { bytes: new TextEncoder().encode(`<opml version="2.0"><body>${feeds.map(outline).join('')}</body></opml>`) }
}
