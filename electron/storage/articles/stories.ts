import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { comparableTitle } from '../../text/comparable'
import { postAddressOf } from '../../text/post-address'
import { AMONG, type Connection, FLAGGED, flagsOf, listOf } from '../sqlite/connection'

// A story is one post that several feeds carry. Each feed keeps its own copy, and the copies share a `story` number.

interface Copy {
  id: ArticleId
  feedId: FeedId
  story: number | null
  url: string | null
  title: string
  date: number | null
  textHash: string
  opening: string
  words: number
  excerpt: number
}

const COPY = `id, feed_id AS feedId, story, url, title, date, text_hash AS textHash, opening, words, excerpt
  FROM articles JOIN headers USING (id)`
/** Some podcasts give every episode the same link. */
const MAX_CANDIDATES = 50
/** Posts with the same link that are further apart than this are separate mentions of the page. */
const LONGEST_STORY_SPAN = 30 * DAY
/** Above this many ids, walking the index of stories is quicker than looking each one up. */
const FEW_IDS = 2000

/** Compares two posts that have the same link. A link blog copies the page's title, but has its own text and date. */
function isSameStory(one: Copy, other: Copy): boolean {
  if (comparableTitle(one.title) !== comparableTitle(other.title)) return false
  const opensAlike = one.opening !== '' && one.opening === other.opening
  // A date with no time of day is shared by chance too often.
  if (one.date !== null && one.date === other.date && (one.date % DAY !== 0 || opensAlike)) return true
  if (one.date !== null && other.date !== null && Math.abs(one.date - other.date) > LONGEST_STORY_SPAN) return false
  if (one.textHash === other.textHash || one.words === 0 || other.words === 0) return true
  return opensAlike && one.excerpt + other.excerpt > 0
}

function findCopy(db: Connection, id: ArticleId, url: string | null): Copy | undefined {
  const address = postAddressOf(url)
  if (!address) return undefined
  const sql = `SELECT article FROM addresses WHERE key = ? AND host = ? AND article != ?
    ORDER BY rowid DESC LIMIT ${MAX_CANDIDATES}`
  const candidates = db.column<ArticleId>(sql, address.key, address.host, id)
  const own = candidates.length > 0 && db.row<Copy>(`SELECT ${COPY} WHERE id = ?`, id)
  if (!own || own.story !== null || own.feedId === NO_FEED) return undefined
  const isInOwnFeed = ({ story }: Copy): boolean =>
    db.number(
      'SELECT count(*) FROM articles INDEXED BY by_story WHERE story = ? AND story IS NOT NULL AND feed_id = ? AND NOT twin',
      story,
      own.feedId,
    ) > 0
  // An upgrade joins posts newest first, so the oldest copy may not have joined the story yet.
  return db
    .rows<Copy>(`SELECT ${COPY} WHERE id ${AMONG} ORDER BY story IS NULL, id`, listOf(candidates))
    .find((other) => ![NO_FEED, own.feedId].includes(other.feedId) && isSameStory(own, other) && !isInOwnFeed(other))
}

/**
 * Joins each post to the story of a copy in another feed, and returns those that had one. Call it after `addAddresses`.
 */
export function joinStories(db: Connection, posts: { id: ArticleId; url: string | null }[]): ArticleId[] {
  // Most posts share an address with no other, and one query rules all of those out.
  const sql = `SELECT article AS id FROM addresses AS own WHERE article ${AMONG}
    AND EXISTS (SELECT 1 FROM addresses WHERE key = own.key AND host = own.host AND article != own.article)`
  const sharing = new Set(db.ids(sql, listOf(posts.map(({ id }) => id))))
  return posts.flatMap(({ id, url }) => {
    const copy = sharing.has(id) && findCopy(db, id, url)
    if (!copy) return []
    db.run('UPDATE articles SET story = ? WHERE id IN (?, ?)', copy.story ?? copy.id, copy.id, id)
    return [id]
  })
}

/** A condition that holds for the articles of `ids`, which are in ascending order, that belong to a story. */
function inStories(ids: Uint32Array): [from: string, value: string | Uint8Array] {
  return ids.length > FEW_IDS
    ? [`articles INDEXED BY by_story WHERE story IS NOT NULL AND ${FLAGGED}`, flagsOf(ids)]
    : [`articles NOT INDEXED WHERE story IS NOT NULL AND id ${AMONG}`, listOf(ids)]
}

/** `ids`, and the other copies of their stories that are in view and lack the mark. Both lists are in ascending order. */
export function withCopies(db: Connection, ids: Uint32Array, read: boolean): Uint32Array {
  const [from, value] = inStories(ids)
  const copies = db.ids(
    `SELECT id FROM articles INDEXED BY by_story WHERE story IS NOT NULL AND story IN (SELECT story FROM ${from})
      AND shown AND (read_at > 0) != ?`,
    value,
    Number(read),
  )
  if (copies.length === 0) return ids
  const all = new Uint32Array(ids.length + copies.length)
  all.set(ids)
  all.set(copies, ids.length)
  return all.toSorted().filter((id, index, sorted) => id !== sorted[index - 1])
}

/** How many rows these articles, in ascending order, make in a list. */
export function countStories(db: Connection, ids: Uint32Array): number {
  const [from, value] = inStories(ids)
  return ids.length - db.number(`SELECT count(*) - count(DISTINCT story) FROM ${from}`, value)
}
