import * as v from 'valibot'
import { type IncomingPost, withHash } from '../../articles/batch'
import { boundedItem } from '../../feed/bounds'
import { openingHash } from '../../feed/opening'
import { firstWords, oneLine } from '../../feed/plain-text'
import { textHash } from '../../feed/text-hash'
import { webAddress } from '../../text/web-address'
import { SyncFailure } from './failure'

export const optionalText = v.fallback(v.string(), '')
export const optionalList = <Item extends v.GenericSchema>(item: Item) => v.fallback(v.array(item), [])
/** A number or a string, as a string. */
export const optionalNumeral = v.fallback(v.pipe(v.union([v.string(), v.number()]), v.transform(String)), '')

/** An item's number, padded so that it sorts as text. */
export const numberedId = v.pipe(
  v.number(),
  v.safeInteger(),
  v.transform((id) => String(id).padStart(16, '0')),
)

export const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).trim()

/** `null` for a reply that does not fit the schema. Such a reply must never be taken for an empty list. */
export function parseReply<Schema extends v.GenericSchema>(
  schema: Schema,
  bytes: Uint8Array,
): v.InferOutput<Schema> | null {
  try {
    return v.parse(schema, JSON.parse(textOf(bytes)))
  } catch {
    return null
  }
}

/** Drops invalid items, so that one bad item cannot block the others for ever. */
export const validAmong = <Schema extends v.GenericSchema>(schema: Schema, all: unknown[]): v.InferOutput<Schema>[] =>
  all.flatMap((each) => {
    const parsed = v.safeParse(schema, each)
    return parsed.success ? [parsed.output] : []
  })

export function requireValid<Reply>(reply: Reply | null): Reply {
  if (reply === null) throw new SyncFailure('garbled')
  return reply
}

/** Homing must never store a feed's password unsealed. A server may list a feed under any scheme, such as `feed://`. */
export const withoutLogin = (url: string): string => url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1')

interface ServerPost {
  url: string
  homepage: string
  title: string
  author: string
  date: number
  html: string
  categories: string[]
  enclosures: { url: string; type: string; bytes: number }[]
}

export function postOf({ homepage, title, author, date, html, categories, ...given }: ServerPost): IncomingPost {
  const url = webAddress(given.url)
  const enclosures = given.enclosures.flatMap(({ url: typed, type, bytes }) => {
    const address = webAddress(typed)
    return address ? [{ url: address, type: type.toLowerCase(), bytes: bytes > 0 ? bytes : null, seconds: null }] : []
  })
  return withHash(
    boundedItem({
      guid: null,
      url,
      title: title || firstWords(html),
      date: date > 0 && !Number.isNaN(new Date(date).getTime()) ? date : null,
      textHash: textHash(html),
      opening: openingHash(html),
      html,
      baseUrl: url ?? webAddress(homepage) ?? '',
      author,
      categories: [...new Set(categories.map(oneLine))].filter(Boolean),
      language: null,
      enclosures: enclosures.filter(({ type }) => !type.startsWith('image')),
      image: enclosures.find(({ type }) => type.startsWith('image'))?.url ?? null,
    }),
  )
}
