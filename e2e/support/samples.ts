import { crc32, deflateSync } from 'node:zlib'
import { escapeUTF8 as escape } from 'entities'
import { HOUR } from '../../shared/time'
import type { Reply } from './web'

export interface Post {
  title: string
  url: string
  publishedAt: number
  html: string
  /** The post's address, unless given. */
  id?: string
  author?: string
  categories?: string[]
  enclosure?: { url: string; type: string }
}

export interface SampleFeed {
  title: string
  home: string
  posts: Post[]
  /** Further XML for the channel, such as `<ttl>30</ttl>`. */
  extra?: string
}

const loadedAt = Date.now()

/** "Topic 1" to "Topic N", newest first and an hour apart, ending at `newestAt`. */
export function samplePosts(home: string, count: number, topic = 'Note', newestAt = loadedAt - HOUR): Post[] {
  return Array.from({ length: count }, (_, age) => {
    const title = `${topic} ${count - age}`
    const paragraph = `<p>${'The tide turned at noon, and the boats came in one after another. '.repeat(8)}</p>`
    return {
      title,
      url: new URL(title.toLowerCase().replaceAll(' ', '-'), home).href,
      publishedAt: newestAt - age * HOUR,
      // Long enough not to be taken for an excerpt.
      html: `<p>This is the text of ${escape(title)}.</p>${paragraph.repeat(4)}`,
    }
  })
}

const element = (name: string, text?: string): string =>
  text === undefined ? '' : `<${name}>${escape(text)}</${name}>`

export function rss({ title, home, posts, extra = '' }: SampleFeed): Reply {
  const items = posts.map((post) =>
    [
      element('title', post.title),
      element('link', post.url),
      element('guid', post.id ?? post.url),
      element('pubDate', new Date(post.publishedAt).toUTCString()),
      element('author', post.author),
      ...(post.categories ?? []).map((category) => element('category', category)),
      post.enclosure ? `<enclosure url="${escape(post.enclosure.url)}" type="${post.enclosure.type}"/>` : '',
      element('description', post.html),
    ].join(''),
  )
  const channel =
    element('title', title) + element('link', home) + extra + items.map((item) => `<item>${item}</item>`).join('\n')
  return {
    type: 'application/rss+xml',
    body: `<?xml version="1.0"?><rss version="2.0"><channel>${channel}</channel></rss>`,
  }
}

export function htmlPage(title: string, body: string, head = ''): Reply {
  return { body: `<!doctype html><html><head>${element('title', title)}${head}</head><body>${body}</body></html>` }
}

/** A post as a blog's page lists it, or shows it if `text` is given. */
export const postEntry = ({ title, url, publishedAt }: Post, text = ''): string =>
  `<article><h2><a href="${url}">${title}</a></h2><time datetime="${new Date(publishedAt).toISOString()}"></time>${text}</article>`

/** A page that lists these feeds for autodiscovery. */
export function homepage(...feedUrls: string[]): Reply {
  const links = feedUrls.map((url) => `<link rel="alternate" type="application/rss+xml" href="${escape(url)}">`)
  return htmlPage('A blog', '<p>Hello.</p>', links.join(''))
}

/** An OPML file of subscriptions. */
export function opml(feeds: { title: string; feedUrl: string; home: string }[]): string {
  const outlines = feeds.map(
    ({ title, feedUrl, home }) =>
      `<outline text="${escape(title)}" xmlUrl="${escape(feedUrl)}" htmlUrl="${escape(home)}"/>`,
  )
  return `<?xml version="1.0"?><opml version="2.0"><body>${outlines.join('\n')}</body></opml>`
}

function pngChunk(name: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(name), data, Buffer.alloc(4)])
  chunk.writeUInt32BE(data.length)
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4)
  return chunk
}

/** A PNG of one colour. */
export function picture(width = 320, height = 200, rgb = [70, 130, 180]): Reply {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0])
  header.writeUInt32BE(width)
  header.writeUInt32BE(height, 4)
  const row = Buffer.concat([Buffer.alloc(1), Buffer.alloc(width * 3, Buffer.from(rgb))])
  const chunks = [pngChunk('IHDR', header), pngChunk('IDAT', deflateSync(Buffer.alloc(row.length * height, row)))]
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')
  return { type: 'image/png', body: Buffer.concat([signature, ...chunks, pngChunk('IEND', Buffer.alloc(0))]) }
}

/** A WAV file of silence. */
export function sound(seconds: number): Reply {
  const rate = 8000
  const file = Buffer.alloc(44 + seconds * rate, 128)
  file.write('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data', 'latin1')
  file.writeUInt32LE(file.length - 8, 4)
  file.writeUInt32LE(rate, 24)
  file.writeUInt32LE(rate, 28)
  file.writeUInt32LE(seconds * rate, 40)
  return { type: 'audio/wav', body: file }
}
