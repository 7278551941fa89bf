import { type Fields, fieldsOf, isYes, listOf, textOf } from '../fields'

// Converts the entries of other feed readers to FreshRSS's form, which `readStarredItem` reads.

export function categoriesOf(starred: boolean, unread: boolean, labels: string[], keywords: string[] = []): string[] {
  const states = [...(starred ? ['starred'] : []), ...(unread ? ['unread'] : [])]
  return [
    ...states.map((state) => `user/-/state/com.google/${state}`),
    ...labels.map((label) => `user/-/label/${label}`),
    ...keywords.filter((keyword) => !keyword.startsWith('user/')),
  ]
}

export const isFeedlyEntry = (entry: Fields): boolean => 'originId' in entry || 'crawled' in entry

/** Read Later is Feedly's star, and its boards are tags. Its categories are the folders of the feed. */
export function fromFeedly(entry: Fields, stream: string): Fields {
  const tags = listOf(entry.tags).map(fieldsOf)
  const ids = [stream, ...tags.map(({ id }) => textOf(id))].filter(Boolean)
  const boards = tags.flatMap(({ id, label }) => (textOf(id).includes('/tag/global.') ? [] : textOf(label)))
  const starred = ids.length === 0 || ids.some((id) => id.endsWith('/tag/global.saved'))
  return {
    ...entry,
    guid: textOf(entry.originId),
    canonical: entry.canonicalUrl ? [{ href: entry.canonicalUrl }] : entry.canonical,
    content: textOf(entry.fullContent) || entry.content,
    published: entry.published ?? entry.crawled,
    categories: categoriesOf(starred, isYes(entry.unread), boards, listOf(entry.keywords).map(textOf)),
  }
}

export const isNextcloudEntry = (entry: Fields): boolean => 'starred' in entry && 'body' in entry

/** `feedLink` is the site's address, and not the feed's. */
export const fromNextcloud = (entry: Fields): Fields => ({
  guid: textOf(entry.guid),
  url: entry.url,
  title: entry.title,
  author: entry.author,
  published: entry.pubDate,
  content: entry.body,
  origin: { htmlUrl: entry.feedLink },
  enclosure: [{ href: entry.enclosureLink, type: entry.enclosureMime }],
  categories: categoriesOf(isYes(entry.starred), isYes(entry.unread), []),
})
