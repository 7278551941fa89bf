import * as v from 'valibot'
import { readingPlaceSchema } from '../../../shared/reading'
import { withHash } from '../../articles/batch'
import { boundedItem } from '../../feed/bounds'
import { openingHash } from '../../feed/opening'
import { textHash } from '../../feed/text-hash'
import { Refusal } from '../../runtime/refusal'
import { webAddress } from '../../text/web-address'
import type { Fields } from '../importing/fields'
import { addLink, type Findings, refuseIfFull } from '../importing/findings'

export const KEPT_FORMAT = { format: 'homing-articles', version: 1 }

const time = v.pipe(v.string(), v.transform(Date.parse), v.number())
const address = v.nullable(
  v.pipe(
    v.string(),
    v.transform((written) => webAddress(written)),
  ),
)
const count = v.nullable(v.number())

const keptArticle = v.object({
  url: address,
  guid: v.nullable(v.string()),
  title: v.string(),
  author: v.string(),
  language: v.nullable(v.string()),
  categories: v.array(v.string()),
  site: v.object({ title: v.string(), homepage: address, feedUrl: address }),
  publishedAt: time,
  /** `null` for a post that is not a saved page. */
  savedAt: v.nullable(time),
  read: v.boolean(),
  later: v.boolean(),
  /** When it was put on Later, if it is there. */
  laterAt: v.nullish(time, null),
  starred: v.boolean(),
  tags: v.array(v.string()),
  highlights: v.array(
    v.object({ exact: v.string(), prefix: v.string(), suffix: v.string(), note: v.string(), createdAt: time }),
  ),
  enclosures: v.array(v.object({ url: v.string(), type: v.string(), bytes: count, seconds: count })),
  /** Where reading stopped, and playback of each file, in seconds. */
  place: v.nullish(readingPlaceSchema, null),
  positions: v.optional(v.array(v.object({ url: v.string(), position: v.pipe(v.number(), v.minValue(0)) })), []),
  /** Set where `html` is not the whole text. */
  isSummary: v.boolean(),
  html: v.string(),
})

/** An article as it is in Homing's own JSON. */
export type KeptArticle = v.InferInput<typeof keptArticle>

function add(entry: v.InferOutput<typeof keptArticle>, found: Findings): void {
  const { url, guid, site, publishedAt, savedAt, isSummary, title, author, language, categories, html } = entry
  const { read, later, laterAt, starred, tags, highlights, place, positions } = entry
  const marks = { read, later, laterAt: later ? laterAt : null, starred, tags, highlights, place, positions }
  const enclosures = entry.enclosures.filter((file) => webAddress(file.url))
  const content = { title, author, language, categories, html, enclosures }
  if (savedAt !== null && url)
    return addLink(found, { ...content, ...marks, url, savedAt, publishedAt, isSummary, siteName: site.title })
  refuseIfFull(found)
  const hashes = { textHash: textHash(content.html), opening: openingHash(content.html) }
  const baseUrl = url ?? site.homepage ?? 'about:blank'
  const post = withHash(boundedItem({ ...content, ...hashes, url, guid, baseUrl, date: publishedAt, image: null }))
  found.posts.push({ ...marks, post: { ...post, isSummary }, origin: site, tagsMayBeFolders: false })
}

/** Reads Homing's own JSON export. Returns false for any other JSON. */
export function readKeptList(json: Fields, found: Findings): boolean {
  if (json.format !== KEPT_FORMAT.format) return false
  if (json.version !== KEPT_FORMAT.version) throw new Refusal({ id: 'importing.newerFile' })
  const articles = v.safeParse(v.array(keptArticle), json.articles, { abortEarly: true })
  if (!articles.success) throw new Refusal({ id: 'importing.damaged' })
  for (const entry of articles.output) add(entry, found)
  return true
}
