import type { PostKey } from '../../feed/model'
import { agree, disagree, type Feeds, type Likeness, likenessOf, scoreOf } from './likeness'
import { type FeedChange, hasNewId, isSameMoment, judgePair, REQUIRED_SCORE, DISTINCTIVE_SCORE } from './same-post'
import { type PostTraits, TraitIndex, traitsOf } from './traits'

export type Match = number | 'new' | 'repeat'

const SEVERAL = 2
/** After a move, this many rare titles, slugs or texts in common are no coincidence. */
const ENOUGH_RARE_MATCHES = 3

/**
 * Once this many stored posts in a row are missing, the feed has ended. Any older post that it still lists is pinned.
 */
const MISSING_AT_END = 3

/**
 * For each incoming post, returns the index of its stored copy, 'new', or 'repeat' if it was listed earlier in
 * `incoming`. Rarer shared traits score higher. One rare trait is enough if the address and date are unchanged;
 * otherwise two are needed. A new id with a new date means a new post, unless the whole feed changed that way. Posts
 * are paired one to one, best score first.
 */
export function matchPosts(
  stored: readonly PostKey[],
  incoming: readonly PostKey[],
  { moved = false, partial = false }: Partial<Pick<Feeds, 'moved' | 'partial'>> = {},
): Match[] {
  const matches = incoming.map((): Match => 'repeat')
  const arrivals = withoutRepeats(incoming.map(traitsOf))
  const titles = new Set(incoming.map((key) => key.title))
  const exact = new Map(stored.flatMap((key, index) => (titles.has(key.title) ? [[signatureOf(key), index]] : [])))
  const taken = new Set<Match>()
  for (const { index } of arrivals) {
    matches[index] = (exact.size > 0 ? exact.get(signatureOf(incoming[index] as PostKey)) : undefined) ?? 'new'
    if (matches[index] !== 'new') taken.add(matches[index])
  }
  const unmatched = arrivals.filter(({ index }) => matches[index] === 'new')
  if (unmatched.length === 0 || taken.size === stored.length) return matches

  const storedTraits = stored.map(traitsOf)
  const single = !moved && arrivals.length === 1
  const feeds = { stored: new TraitIndex(storedTraits), incoming: new TraitIndex(arrivals), single, moved, partial }
  const free = new TraitIndex(storedTraits.filter(({ index }) => !taken.has(index)))
  const pairs = unmatched
    .flatMap((post) => [...free.candidatesFor(post)].map((old) => likenessOf(old, post, feeds)))
    .filter((pair) => scoreOf(pair) > pair.date || isSameMoment(pair))
    .toSorted((a, b) => scoreOf(b) - scoreOf(a) || gapOf(a) - gapOf(b) || b.old.index - a.old.index)
  const unchanged = storedTraits.filter(({ index }) => taken.has(index))
  const change = detectFeedChange(pairs, unchanged, storedTraits, feeds)
  for (const { old, post } of oneToOne(pairs.filter((pair) => judgePair(pair, change, feeds).isOnePost)))
    matches[post.index] = old.index
  return matches
}

const signatureOf = (key: PostKey): string => JSON.stringify([key.guid, key.url, key.title, key.date, key.textHash])

const gapOf = ({ old, post }: Likeness): number => Math.abs((old.date ?? 0) - (post.date ?? 0))

function oneToOne(bestFirst: Likeness[]): Likeness[] {
  const used = new Set<PostTraits>()
  return bestFirst.filter(({ old, post }) => !used.has(old) && !used.has(post) && used.add(old).add(post))
}

function oldestListed(storedTraits: PostTraits[], listed: Set<PostTraits>, mostMissing: number): number {
  let [oldest, missing] = [Infinity, 0]
  for (const post of storedTraits
    .filter(({ date }) => date !== null)
    .toSorted((a, b) => (b.date ?? 0) - (a.date ?? 0))) {
    if (listed.has(post)) [oldest, missing] = [post.date ?? oldest, 0]
    else if (oldest < Infinity && ++missing >= mostMissing) break
  }
  return oldest
}

function detectFeedChange(
  pairs: Likeness[],
  unchanged: PostTraits[],
  storedTraits: PostTraits[],
  { moved, partial, incoming }: Feeds,
): FeedChange {
  // A status page repeats its notices, all under one link.
  const isNotice = (pair: Likeness): boolean =>
    !moved &&
    disagree(pair, 'id') &&
    disagree(pair, 'time') &&
    agree(pair, 'link') &&
    incoming.sharing(pair.post, 'link').length > 1
  const sharesName = (pair: Likeness): boolean =>
    pair.title === 1 || pair.words >= DISTINCTIVE_SCORE || (pair.link === 1 && agree(pair, 'slug'))
  const trustsNames = moved && !partial && pairs.filter(sharesName).length >= ENOUGH_RARE_MATCHES
  const sure = oneToOne(
    pairs.filter(
      (pair) => (scoreOf(pair) >= REQUIRED_SCORE.otherwise || (trustsNames && sharesName(pair))) && !isNotice(pair),
    ),
  )
  const holdsForMost = (test: (pair: Likeness) => boolean): boolean =>
    sure.filter(test).length >= Math.max(SEVERAL, (sure.length + unchanged.length) / 2)
  const listed = sure.filter(({ old }) => old.date !== null).toSorted((a, b) => a.post.index - b.post.index)
  const [top, bottom] = [listed[0], listed.at(-1)]
  const rising = listed.filter(({ old }, place) => (old.date ?? 0) > (listed[place - 1]?.old.date ?? Infinity))
  const oldestFirst = rising.length * 2 >= listed.length
  const newDates = holdsForMost(
    (pair) => pair.dates === 'apart' || (pair.dates === 'near' && !hasNewId(pair) && !moved),
  )
  // Without dates, posts that seem missing may only be unrecognised.
  const mostMissing = newDates || holdsForMost((pair) => pair.dates === 'unknown') ? Infinity : MISSING_AT_END
  const stillListed = new Set([...unchanged, ...sure.map(({ old }) => old)])
  return {
    listsAsOld: ({ index }) => !top || !bottom || (oldestFirst ? index < bottom.post.index : index > top.post.index),
    newIds: holdsForMost(hasNewId),
    rebuilt: moved ? sure.length + unchanged.length >= SEVERAL : holdsForMost((pair) => disagree(pair, 'link')),
    newDates,
    oldestListed: partial ? Infinity : oldestListed(storedTraits, stillListed, mostMissing),
    newestStored: storedTraits.reduce((newest, { date }) => Math.max(newest, date ?? -Infinity), -Infinity),
  }
}

function withoutRepeats(posts: PostTraits[]): PostTraits[] {
  const byId = Map.groupBy(posts, ({ id }) => id)
  const seen = new Set<string>()
  return posts.filter((post) => {
    const address = `${post.id}\n${post.link || post.host}\n${post.title}`
    const fingerprints = [`${address}\n${post.time}\n${post.text}`]
    // An id that is listed just twice, under one title, is a post and its revision.
    if (post.id && byId.get(post.id)?.length === 2) {
      if (post.text) fingerprints.push(`${address}\n*\n${post.text}`)
      if (post.time) fingerprints.push(`${address}\n${post.time}\n*`)
    }
    const isRepeat = fingerprints.some((fingerprint) => seen.has(fingerprint))
    for (const fingerprint of fingerprints) seen.add(fingerprint)
    return !isRepeat
  })
}
