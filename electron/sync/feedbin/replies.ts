import * as v from 'valibot'
import { lineFromUnknown } from '../../feed/plain-text'
import type { ServerItem } from '../backend/model'
import { numberedId, optionalNumeral, optionalText as text, parseReply, postOf, validAmong } from '../backend/replies'

export const subscriptionReply = v.object({
  id: v.number(),
  feed_id: v.number(),
  feed_url: v.string(),
  site_url: text,
  title: text,
})

export const taggingReply = v.object({ id: v.number(), feed_id: v.number(), name: v.string() })

const entry = v.object({
  id: numberedId,
  feed_id: v.number(),
  created_at: v.string(),
  published: text,
  url: text,
  title: text,
  author: text,
  content: text,
  enclosure: v.fallback(
    v.nullable(v.object({ enclosure_url: text, enclosure_type: text, enclosure_length: optionalNumeral })),
    null,
  ),
})

/** Feedbin keeps marks apart from entries. */
export type Entry = Omit<ServerItem, 'read' | 'starred'>

const entryOf = ({ enclosure, ...given }: v.InferOutput<typeof entry>): Entry => ({
  id: given.id,
  subscription: String(given.feed_id),
  stamp: given.created_at,
  fetchedAt: Date.parse(given.created_at) || undefined,
  post: postOf({
    url: given.url,
    homepage: '',
    title: lineFromUnknown(given.title),
    author: lineFromUnknown(given.author),
    date: Date.parse(given.published),
    html: given.content,
    categories: [],
    enclosures: enclosure
      ? [{ url: enclosure.enclosure_url, type: enclosure.enclosure_type, bytes: Number(enclosure.enclosure_length) }]
      : [],
  }),
})

/** `length` also counts the entries that could not be read. */
function readFeedbinEntries(bytes: Uint8Array): { entries: Entry[]; length: number } | null {
  const entries = parseReply(v.array(v.unknown()), bytes)
  return entries && { entries: validAmong(entry, entries).map(entryOf), length: entries.length }
}

const readFeedbinIds = (bytes: Uint8Array): string[] | null =>
  parseReply(v.array(numberedId), bytes)?.toSorted().toReversed() ?? null

export const feedbinJobs = { readFeedbinEntries, readFeedbinIds }
