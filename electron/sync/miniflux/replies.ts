import * as v from 'valibot'
import { lineFromUnknown, oneLine } from '../../feed/plain-text'
import type { ServerItem, ServerSubscription } from '../backend/model'
import { plainPath } from '../backend/names'
import {
  numberedId,
  optionalNumeral,
  optionalList,
  optionalText as text,
  parseReply,
  postOf,
  validAmong,
  withoutLogin,
} from '../backend/replies'
import { unproxiedHtml, unproxiedUrl } from './media-proxy'

/** Every feed has a category, and an account starts with this one. */
export const TOP_LEVEL = 'All'

const category = v.object({ id: v.number(), title: v.string() })
export const categoryReplies = { one: category, all: v.array(category) }

const feed = v.object({ id: v.number(), feed_url: v.string(), site_url: text, title: text, category })

const entry = v.object({
  id: numberedId,
  feed_id: v.number(),
  status: v.picklist(['read', 'unread']),
  starred: v.boolean(),
  created_at: v.string(),
  changed_at: v.string(),
  published_at: text,
  url: text,
  title: text,
  author: text,
  content: text,
  tags: optionalList(v.string()),
  enclosures: optionalList(v.object({ url: text, mime_type: text, size: optionalNumeral })),
  feed: v.fallback(v.object({ site_url: text }), { site_url: '' }),
})

/** `changedAt` is by the server's clock. */
export type Entry = ServerItem & { changedAt: number }

export interface EntryPage {
  /** How many entries match, on all pages. */
  total: number
  /** How many this page has, with any that could not be read. */
  length: number
  entries: Entry[]
}

function readMinifluxFeeds(bytes: Uint8Array): ServerSubscription[] | null {
  const feeds = parseReply(v.array(feed), bytes)
  if (!feeds) return null
  return feeds.map((each) => ({
    id: String(each.id),
    url: withoutLogin(each.feed_url),
    title: oneLine(each.title),
    homepage: each.site_url,
    folder: each.category.title === TOP_LEVEL ? '' : plainPath(each.category.title),
  }))
}

const entryOf = (given: v.InferOutput<typeof entry>): Entry => ({
  id: given.id,
  subscription: String(given.feed_id),
  // Times come in the user's time zone, which can be changed.
  stamp: String(Date.parse(given.created_at)),
  fetchedAt: Date.parse(given.created_at) || undefined,
  changedAt: Date.parse(given.changed_at),
  read: given.status === 'read',
  starred: given.starred,
  post: postOf({
    url: given.url,
    homepage: given.feed.site_url,
    title: lineFromUnknown(given.title),
    author: lineFromUnknown(given.author),
    date: Date.parse(given.published_at),
    html: unproxiedHtml(given.content),
    categories: given.tags,
    enclosures: given.enclosures.map(({ url, mime_type: type, size }) => ({
      url: unproxiedUrl(url),
      type,
      bytes: Number(size),
    })),
  }),
})

function readMinifluxEntries(bytes: Uint8Array): EntryPage | null {
  const page = parseReply(v.object({ total: v.number(), entries: v.array(v.unknown()) }), bytes)
  if (!page) return null
  return { total: page.total, length: page.entries.length, entries: validAmong(entry, page.entries).map(entryOf) }
}

function readMinifluxIds(bytes: Uint8Array): { total: number; ids: string[] } | null {
  const page = parseReply(v.object({ total: v.number(), entry_ids: v.array(numberedId) }), bytes)
  return page && { total: page.total, ids: page.entry_ids }
}

export const minifluxJobs = { readMinifluxFeeds, readMinifluxEntries, readMinifluxIds }
