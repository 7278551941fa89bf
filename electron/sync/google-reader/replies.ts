import * as v from 'valibot'
import { SECOND } from '../../../shared/time'
import { lineFromUnknown, oneLine } from '../../feed/plain-text'
import type { ItemPage, ServerItem, ServerSubscription } from '../backend/model'
import {
  optionalNumeral as numeral,
  optionalList,
  optionalText as text,
  parseReply,
  postOf,
  validAmong,
  withoutLogin,
} from '../backend/replies'
import { unproxiedHtml, unproxiedUrl } from '../miniflux/media-proxy'
import { type Dialect, folderOf, withPlainPunctuation } from './names'

const LABEL = /^user\/[^/]*\/label\//
/** The form of The Old Reader's ids, which are written the same in lists and in items. */
const OBJECT_ID = /^[\da-f]{24}$/i

const links = optionalList(v.object({ href: text }))
const body = v.fallback(v.object({ content: text }), { content: '' })

const subscriptionList = v.object({
  subscriptions: v.array(
    v.object({
      id: v.string(),
      url: text,
      title: text,
      htmlUrl: text,
      categories: optionalList(v.object({ id: text, label: text })),
    }),
  ),
})

const idList = v.object({
  itemRefs: v.nullable(v.array(v.object({ id: v.pipe(v.string(), v.regex(/^(?:-?\d{1,20}|[\da-f]{24})$/i)) }))),
  continuation: numeral,
})

const item = v.object({
  id: v.pipe(v.string(), v.regex(/(?:^|\/)(?:[\da-f]{1,16}|[\da-f]{24})$/i)),
  origin: v.object({ streamId: v.string(), htmlUrl: text }),
  categories: v.array(v.string()),
  crawlTimeMsec: numeral,
  published: numeral,
  title: text,
  author: text,
  canonical: links,
  alternate: links,
  content: body,
  summary: body,
  enclosure: optionalList(v.object({ href: text, url: text, type: text, length: numeral })),
})

/** `category` is the folder as the server spells it. */
export type Subscription = ServerSubscription & { category: string }
/** `labels` includes the feed's category. */
export type Item = ServerItem & { labels: string[] }

function readGoogleSubscriptions(bytes: Uint8Array, dialect: Dialect): Subscription[] | null {
  const listed = parseReply(subscriptionList, bytes)?.subscriptions
  if (!listed) return null
  return listed.map(({ id, url, title, htmlUrl, categories: [first] }) => {
    const category = first?.label || (first?.id.replace(LABEL, '') ?? '')
    return {
      id,
      url: withoutLogin(url || id.replace(/^feed\//, '')),
      title: withPlainPunctuation(oneLine(title), dialect, 'feed'),
      homepage: htmlUrl,
      folder: folderOf(category, dialect),
      category,
    }
  })
}

/** The API has one list for categories and labels. */
export function readTagList(bytes: Uint8Array): { categories: string[]; labels: string[] } | null {
  const tags = parseReply(v.object({ tags: v.array(v.object({ id: v.string(), type: text })) }), bytes)?.tags
  if (!tags) return null
  const names = (areLabels: boolean): string[] =>
    tags
      .filter(({ id, type }) => LABEL.test(id) && (type === 'tag') === areLabels)
      .map(({ id }) => id.replace(LABEL, ''))
  return { categories: names(false), labels: names(true) }
}

/** Lists give ids in decimal, too large for a number, and items give them in hexadecimal. */
function readGoogleIds(bytes: Uint8Array): ItemPage | null {
  const page = parseReply(idList, bytes)
  if (!page) return null
  const ids = (page.itemRefs ?? []).map(({ id }) =>
    OBJECT_ID.test(id) ? id.toLowerCase() : BigInt.asUintN(64, BigInt(id)).toString(16).padStart(16, '0'),
  )
  return { ids, next: page.continuation || null }
}

/** FreshRSS adds a player and a link for each episode, which the item also lists as an enclosure. */
function withoutPlayers(html: string): string {
  const [own = '', ...added] = html.split(/(?=\n<figure class="enclosure">)/)
  return own + added.filter((figure) => !figure.includes('>💾</a>')).join('')
}

function itemOf(given: v.InferOutput<typeof item>, dialect: Dialect): Item {
  const hasState = (state: string): boolean =>
    given.categories.some((tag) => /^user\/[^/]+\/state\/com\.google\/(.*)/.exec(tag)?.[1] === state)
  const line = (words: string): string => withPlainPunctuation(lineFromUnknown(words), dialect, 'post')
  return {
    id: (given.id.split('/').at(-1) ?? '').toLowerCase().padStart(16, '0'),
    subscription: given.origin.streamId,
    stamp: given.crawlTimeMsec,
    fetchedAt: Number(given.crawlTimeMsec) || undefined,
    read: hasState('read'),
    starred: hasState('starred'),
    labels: given.categories.filter((tag) => LABEL.test(tag)).map((tag) => tag.replace(LABEL, '')),
    post: postOf({
      url: given.canonical[0]?.href || (given.alternate[0]?.href ?? ''),
      homepage: given.origin.htmlUrl,
      title: line(given.title),
      author: line(given.author),
      date: Number(given.published) * SECOND,
      html: unproxiedHtml(withoutPlayers(given.content.content || given.summary.content)),
      categories: given.categories.filter((tag) => !tag.startsWith('user/')),
      enclosures: given.enclosure.map(({ href, url, type, length }) => ({
        url: unproxiedUrl((href || url).replaceAll('&amp;', '&')),
        type,
        bytes: Number(length),
      })),
    }),
  }
}

function readGoogleItems(bytes: Uint8Array, dialect: Dialect): Item[] | null {
  const items = parseReply(v.object({ items: v.array(v.unknown()) }), bytes)?.items
  return items ? validAmong(item, items).map((each) => itemOf(each, dialect)) : null
}

export const googleReaderJobs = { readGoogleSubscriptions, readGoogleIds, readGoogleItems }
