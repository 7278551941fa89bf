import type { FeedReading, ParsedFeed, ParsedItem } from './model'
import { readFeed } from './read-feed'

export const FEED_URL = 'https://quay.example/feeds/all.xml'

export const read = (body: string | Uint8Array, contentType: string | null = null): FeedReading =>
  readFeed({ bytes: typeof body === 'string' ? Buffer.from(body) : body, url: FEED_URL, contentType })

export function feedOf(body: string | Uint8Array): ParsedFeed {
  const reading = read(body)
  if (reading.kind !== 'feed') throw new Error(`Expected a feed: ${JSON.stringify(reading)}`)
  return reading.feed
}

export const rss = (inside: string, attributes = ''): string =>
  `<rss version="2.0" ${attributes}><channel><title>Quay</title><link>https://quay.example/</link>${inside}</channel></rss>`

export const atom = (inside: string, attributes = ''): string =>
  `<feed xmlns="http://www.w3.org/2005/Atom" ${attributes}><title>Quay</title>${inside}</feed>`

export const rssItem = (inside: string, attributes = ''): ParsedItem | undefined =>
  feedOf(rss(`<item>${inside}</item>`, attributes)).items[0]

export const atomEntry = (inside: string): ParsedItem | undefined => feedOf(atom(`<entry>${inside}</entry>`)).items[0]
