import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { comparableLink } from '../../text/comparable'
import { postAddressOf, siteHostOf, withoutAnchor } from '../../text/post-address'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { headersByIds, headersOf, type StoredHeader } from './headers'
import { inView } from './marks'
import { changeFeed } from './merges'
import type { Transaction } from './transaction'

// A standalone article has no subscription: an imported star, or a saved page. It shows for as long as it is kept.

/** Where a standalone article came from, as far as is known. */
export interface PostSite {
  title: string
  homepage: string | null
  feedUrl: string | null
  /** This address decides whether the article may link to private addresses, as a feed's address does for its posts. */
  source: string
}

export const UNKNOWN_SITE: PostSite = { title: '', homepage: null, feedUrl: null, source: 'about:blank' }

/** The same for every spelling of a page's address: with either scheme, `www.`, a final slash or tracking parameters. */
export const postAddress = (url: string | null): string =>
  url ? (URL.parse(url)?.host.replace(/^www\./, '') ?? '') + comparableLink(url) : ''

export function putSites({ db }: Transaction, posts: { id: ArticleId; url: string | null; site?: PostSite }[]): void {
  // The pseudo-feed counts as gone, so its articles show only while they are kept.
  db.run('INSERT INTO feeds (id, gone) VALUES (?, 1) ON CONFLICT DO UPDATE SET gone = 1', NO_FEED)
  for (const { id, url, site = UNKNOWN_SITE } of posts) {
    const values = [postAddress(url), postAddress(site.feedUrl), site.title, site.homepage, site.feedUrl, site.source]
    db.run('INSERT OR REPLACE INTO standalone VALUES (?, ?, ?, ?, ?, ?, ?)', id, ...values)
  }
}

export const siteOfArticle = (db: Connection, id: ArticleId): PostSite | undefined =>
  db.row<PostSite>('SELECT site_title AS title, homepage, feed_url AS feedUrl, source FROM standalone WHERE id = ?', id)

/** The standalone articles at any of `postUrls`, and those that came from any of `feedUrls`. */
export function standaloneFor(
  db: Connection,
  postUrls: string[],
  feedUrls: string[],
): { atAddress: StoredHeader[]; fromFeed: StoredHeader[] } {
  const where = (column: string, urls: string[]): StoredHeader[] =>
    headersByIds(
      db,
      db.ids(`SELECT id FROM standalone WHERE ${column} ${AMONG}`, JSON.stringify(urls.map(postAddress))),
    )
  const present = where('address', postUrls)
  const isPresent = new Set(present.map(({ id }) => id))
  // A saved page takes the address that it redirected to, while the feed may list the one that was saved.
  const redirected = postUrls.flatMap((url) => {
    const former = articlesEverAt(db, url).filter((id) => !isPresent.has(id) && siteOfArticle(db, id))
    return former.length === 0 ? [] : headersByIds(db, former).map((header) => Object.assign(header, { url }))
  })
  return { atAddress: [...present, ...redirected], fromFeed: where('feed_address', feedUrls) }
}

const USABLE = 'NOT twin AND (kept OR NOT disowned)'

/** The articles that have had this address, now or before a move or a redirect. */
function articlesEverAt(db: Connection, url: string | null): ArticleId[] {
  const address = postAddressOf(url)
  return address
    ? db.column('SELECT article FROM addresses WHERE key = ? AND host = ?', address.key, address.host)
    : db.column('SELECT article FROM former_front_pages WHERE address = ?', postAddress(url))
}

/** The subscriptions' posts that the index of addresses may lack, and that are on the hosts of `urls`. */
function unindexedOnHosts(db: Connection, urls: string[]): ArticleId[] {
  const onHosts = (some: string[], among: string): ArticleId[] =>
    some.length === 0
      ? []
      : db.column(
          `SELECT id FROM (SELECT id, substr(url, instr(url, '//') + 2) || '/' AS rest FROM ${among})
            WHERE substr(rest, 1, instr(rest, '/') - 1) ${AMONG}`,
          JSON.stringify([...new Set(some.map(siteHostOf))].flatMap((host) => [host, `www.${host}`])),
        )
  const frontPages = urls.filter((url) => !postAddressOf(url))
  return [
    ...onHosts(urls, 'headers WHERE id <= (SELECT max(last_id) FROM unindexed_addresses)'),
    ...onHosts(frontPages, `articles INDEXED BY by_feed CROSS JOIN headers USING (id) WHERE feed_id > ${NO_FEED}`),
  ]
}

/** The articles, of any subscription or of none, that are at these addresses. `null` finds standalone ones with none. */
export function articlesAt(db: Connection, urls: (string | null)[]): StoredHeader[] {
  const addresses = new Set(urls.map(postAddress))
  const linked = urls.filter((url) => url !== null)
  const candidates = [
    ...db.ids(`SELECT id FROM standalone WHERE address ${AMONG}`, JSON.stringify([...addresses])),
    ...linked.flatMap((url) => articlesEverAt(db, url)),
    ...unindexedOnHosts(db, linked),
  ]
  const sql = `SELECT id, url FROM articles JOIN headers USING (id) WHERE id ${AMONG} AND ${USABLE}`
  const found = db.rows<{ id: ArticleId; url: string | null }>(sql, listOf(candidates))
  return headersByIds(
    db,
    found.filter(({ url }) => addresses.has(postAddress(url))).map(({ id }) => id),
  )
}

/**
 * For each address, the article that has it now, or else one that had it. It is tried with and without its fragment.
 * `rivalOf` excludes that article, and any article whose text has been purged.
 */
export function storedAt(db: Connection, urls: string[], rivalOf?: ArticleId): (StoredHeader | null)[] {
  const variants = urls.map((url) => [...new Set([url, withoutAnchor(url)])])
  const present = Map.groupBy(articlesAt(db, variants.flat()), ({ url }) => postAddress(url))
  const former = (url: string): StoredHeader[] => {
    const ids = articlesEverAt(db, url)
    const sql = `SELECT id FROM articles WHERE id ${AMONG} AND ${USABLE}`
    return ids.length === 0 ? [] : headersByIds(db, db.ids(sql, inView(db, ids)))
  }
  const isEligible = ({ id, url, purged }: StoredHeader): boolean =>
    url !== null && (rivalOf === undefined || (id !== rivalOf && !purged))
  return variants.map((some) => {
    const found = some.flatMap((url) => [...(present.get(postAddress(url)) ?? []), ...former(url)]).filter(isEligible)
    return found.find(({ shown }) => shown) ?? found[0] ?? null
  })
}

/** Moves standalone articles into a feed. They keep their ids and marks. */
export function adopt(tx: Transaction, feedId: FeedId, ids: ArticleId[]): void {
  if (ids.length === 0) return
  tx.db.run(`DELETE FROM standalone WHERE id ${AMONG}`, listOf(ids))
  changeFeed(tx, ids, NO_FEED, feedId)
}

/** Makes all of a feed's articles standalone. */
export function detachArticles(tx: Transaction, feedId: FeedId, site: PostSite): void {
  const headers = headersOf(tx.db, feedId)
  if (headers.length === 0) return
  putSites(
    tx,
    headers.map(({ id, url }) => ({ id, url, site })),
  )
  changeFeed(
    tx,
    headers.map(({ id }) => id),
    feedId,
    NO_FEED,
  )
}
