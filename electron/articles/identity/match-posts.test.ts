import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { DAY, HOUR, WEEK } from '../../../shared/time'
import { matchPosts } from './match-posts'
import { comparableId, comparableLink, comparableTitle } from '../../text/comparable'
import type { PostKey } from '../../feed/model'

type Change = (key: PostKey, n: number) => Partial<PostKey>

const START = Date.UTC(2024, 5, 4, 9, 17)
const post = (n: number): PostKey => ({
  guid: `http://quay.example/log/${n}`,
  url: `http://quay.example/log/${n}`,
  title: `Field notes ${n}`,
  date: START + n * HOUR,
  textHash: `text${n}`,
  opening: '',
})
const posts = (numbers: number[], ...changes: Change[]): PostKey[] =>
  numbers.map((n) => changes.reduce((key, change) => ({ ...key, ...change(key, n) }), post(n)))

const moved: Change = (_, n) => ({ guid: `tag:new.example,2025:${n * 7}`, url: `https://new.example/p/slug-${n}` })
const retitled: Change = (_, n) => ({ title: `Quite another name ${n}` })
const corrected: Change = (key) => ({ title: `${key.title} (updated)` })
const reworded: Change = (_, n) => ({ title: `Notes from field ${n}` })
const numbered: Change = (_, n) => ({ guid: `urn:post:${n}` })
const edited: Change = (key) => ({ textHash: `${key.textHash}+` })
const redated: Change = (key) => ({ date: key.date === null ? null : key.date + WEEK })
const shifted: Change = (key) => ({ date: key.date === null ? null : key.date + 2 * HOUR })
const respelt: Change = (key) => ({
  guid: key.guid && `${key.guid.replace('http:', 'https:')}/?utm_source=x`,
  url: key.url && `${key.url.replace('quay', 'www.quay')}?PHPSESSID=9a8b`,
})

const KINDS: Record<string, Change> = {
  'ordinary posts': () => ({}),
  'posts that share a guid': () => ({ guid: 'post' }),
  'posts that share a link': () => ({ url: 'http://quay.example/log' }),
  'posts that share a guid and a link': () => ({ guid: 'post', url: 'http://quay.example/log' }),
  'posts that share a title': (_, n) => ({ title: 'Weekly links', date: START + n * WEEK }),
  'posts that share a date': () => ({ date: START }),
  'posts that share their text': () => ({ textHash: 'read more' }),
  'posts with no text': () => ({ textHash: '' }),
  'undated posts': () => ({ date: null }),
  'posts with no guid': () => ({ guid: null }),
  'posts with no guid and no link': () => ({ guid: null, url: null }),
  'posts with only a title and text': () => ({ guid: null, url: null, date: null }),
}

describe.each(Object.entries(KINDS))('%s', (_name, kind) => {
  const stored = posts([1, 2, 3, 4, 5], kind)

  it('are all different', () => expect(matchPosts([], stored)).toEqual(Array(5).fill('new')))

  it('are distinguished from a later one, as older ones leave the feed', () => {
    expect(matchPosts(stored, posts([6, 5, 4], kind))).toEqual(['new', 4, 3])
    expect(matchPosts(stored, posts([7, 6], kind))).toEqual(['new', 'new'])
  })

  it('count once when listed twice', () =>
    expect(matchPosts(stored, posts([6, 5, 6, 5], kind))).toEqual(['new', 4, 'repeat', 'repeat']))

  it.each(Object.entries({ respelt, moved, corrected, edited, redated }))(
    'are recognised when all are %s',
    (_, change) => {
      expect(matchPosts(stored, posts([6, 5, 4, 3], kind, change))).toEqual(['new', 4, 3, 2])
    },
  )

  it.each(Object.entries({ respelt, corrected, retitled, edited }))('are recognised when one is %s', (_, change) => {
    expect(matchPosts(stored, [...posts([5, 4], kind), ...posts([3], kind, change)])).toEqual([4, 3, 2])
  })
})

describe('a post is recognised when it is', () => {
  it.each<[string, Change[]]>([
    ['given a new id and slug', [moved]],
    ['given a new id and slug, and edited', [moved, edited]],
    ['given a new title, id and slug', [moved, retitled]],
    ['corrected and edited, with a new slug', [moved, corrected, edited]],
    ['rewritten under its id', [retitled, edited]],
    ['edited and redated', [edited, redated]],
    ['corrected, edited and redated', [corrected, edited, redated]],
    ['reworded, edited and redated', [reworded, edited, redated]],
    ['reworded and edited, with a new slug', [moved, reworded, edited]],
  ])('%s', (_, changes) => expect(matchPosts(posts([1, 2, 3]), [post(3), ...posts([2], ...changes)])).toEqual([2, 1]))

  it('retitled, edited and redated, if it keeps both its link and an id that is not the link', () => {
    const incoming = [...posts([2], numbered, retitled, edited, redated), ...posts([1], numbered)]
    expect(matchPosts(posts([1, 2], numbered), incoming)).toEqual([1, 0])
  })

  it('given a new id, slug and date while older posts stay', () => {
    expect(matchPosts(posts([1, 2]), [...posts([2], moved, redated), post(1)])).toEqual([1, 0])
  })
})

describe('a post is new when', () => {
  it.each<[string, Partial<PostKey>]>([
    ['it reuses a guid', { guid: post(1).guid }],
    ['it reuses a link', { url: post(1).url }],
    ['it reuses both', { guid: post(1).guid, url: post(1).url }],
    ['it reuses a title', { title: post(1).title }],
    ['it reuses a text', { textHash: post(1).textHash }],
    ['it reuses a date', { date: post(1).date }],
    ['it repeats an announcement later', { title: post(1).title, textHash: post(1).textHash }],
  ])('%s', (_, reused) => {
    expect(matchPosts(posts([1, 2, 3]), [{ ...post(4), ...reused }, post(3), post(2)])).toEqual(['new', 2, 1])
    expect(matchPosts(posts([1]), [{ ...post(4), ...reused }])).toEqual(['new'])
  })

  it('a feed of one post gives each the same id and link', () => {
    expect(matchPosts(posts([1], numbered), posts([1], numbered, reworded, edited, redated))).toEqual(['new'])
  })

  it("a recurring title appears with the next day's text", () => {
    const nextDay: Change = (key) => ({ date: (key.date ?? 0) + DAY })
    expect(matchPosts(posts([1, 2, 3]), posts([1, 2, 3], moved, edited, nextDay))).toEqual(['new', 'new', 'new'])
  })
})

describe('a whole feed is recognised when', () => {
  it.each<[string, Change[]]>([
    ['a move shifts its dates and cuts its text', [moved, shifted, edited]],
    ['a move resets its dates', [moved, redated]],
    ['its ids are positions in the feed', [(_, n) => ({ guid: post(n - 1).guid })]],
  ])('%s', (_, changes) =>
    expect(matchPosts(posts([1, 2, 3]), posts([4, 3, 2, 1], ...changes))).toEqual(['new', 2, 1, 0]),
  )

  it('it has no addresses, stamps every post with the present time, and edits one', () => {
    const at =
      (date: number): Change =>
      () => ({ guid: null, url: null, date })
    const incoming = [...posts([4, 3, 2], at(START + DAY)), ...posts([1], at(START + DAY), edited)]
    expect(matchPosts(posts([1, 2, 3], at(START)), incoming)).toEqual(['new', 2, 1, 0])
  })
})

it('no stored post is matched twice, and matching the same feed again finds nothing new', () => {
  const key = fc.record({
    guid: fc.constantFrom(null, 'a', 'b', 'c'),
    url: fc.constantFrom(null, 'http://a.example/', 'http://a.example/1', 'https://b.example/1'),
    title: fc.constantFrom('', 'One', 'Two'),
    date: fc.constantFrom(null, START, START + WEEK),
    textHash: fc.constantFrom('', 'x', 'y'),
    opening: fc.constant(''),
  })
  const property = fc.property(fc.array(key), fc.array(key), (history, incoming) => {
    const matches = matchPosts(history, incoming)
    const used = matches.filter((match) => typeof match === 'number')
    const stored = [...history]
    incoming.forEach((arrival, index) => {
      const match = matches[index]
      if (match !== undefined && match !== 'repeat') stored[match === 'new' ? stored.length : match] = arrival
    })
    return new Set(used).size === used.length && !matchPosts(stored, incoming).includes('new')
  })
  fc.assert(property, { seed: 5, numRuns: 1000 })
})

it('links, ids and titles are normalised before they are compared', () => {
  expect(comparableLink('https://www.a.example/caf%C3%A9/?utm_medium=rss&p=2&fbclid=x#xtor=1')).toBe('/café?p=2')
  expect(comparableLink('http://a.example/day.html#a10')).not.toBe(comparableLink('http://a.example/day.html#a11'))
  expect(comparableId('12 at http://a.example')).toBe(comparableId('12 at https://b.example'))
  expect(comparableTitle('It’s  LOW tide!')).toBe(comparableTitle("It's low tide"))
  expect(comparableTitle('C++')).not.toBe(comparableTitle('C#'))
})

describe.each([true, false])('a change of blog engine (at another address: %s) still matches', (isMove) => {
  const EVENING = Date.UTC(2024, 5, 5, 5, 17)
  const weekly: Change = (_, n) => ({ date: EVENING + n * WEEK })
  const sameSlug: Change = (_, n) => ({ guid: null, url: `https://quay.example/posts/notes-${n}/` })
  const slugged: Change = (_, n) => ({ url: `http://quay.example/2024/06/notes-${n}.html` })
  const dayOnly: Change = (key) => ({ date: key.date! - 29 * HOUR - 17 * 60_000 })
  const recurring: Change = () => ({ title: 'Weeknotes' })
  const withTag: Change = (_, n) => ({ title: `Folding <details> lists, part ${n}` })

  it.each<[string, Change[], Change[]]>([
    ['evening posts that a date-only engine puts 29 hours away', [], [moved, edited, dayOnly]],
    ['posts whose dates all became the build time', [], [numbered, edited, () => ({ date: START + 99 * WEEK })]],
    ['rewritten titles under the same slugs', [slugged], [sameSlug, edited, retitled, dayOnly]],
    ['titles that lose a tag', [withTag], [moved, edited, (key) => ({ title: key.title.replace('<details> ', '') })]],
    ['a recurring title, shifted by an hour', [recurring], [moved, edited, (key) => ({ date: key.date! + HOUR })]],
  ])('%s', (_, before, after) => {
    const incoming = posts([4, 3, 2, 1], weekly, ...before, ...after)
    expect(matchPosts(posts([1, 2, 3], weekly, ...before), incoming, { moved: isMove })).toEqual(['new', 2, 1, 0])
  })
})

it('a status notice repeated under a new guid and date is new, whatever else the feed lists', () => {
  const notice = (n, title): PostKey => ({ ...post(n), url: 'http://quay.example/status', title, textHash: title })
  const [down, up] = ['Lock gates stuck', 'Lock gates back to normal']
  expect(matchPosts([notice(1, up)], [notice(99, up)])).toEqual(['new'])
  expect(matchPosts([post(0), notice(1, up)], [notice(99, up), post(0)])).toEqual(['new', 0])
  expect(matchPosts([notice(1, down), notice(2, up)], [notice(99, up), notice(98, down)])).toEqual(['new', 'new'])
})

it('a yearly title is new after a move, if the stored one has left the feed', () => {
  const greeting = (n, year): PostKey => ({ ...post(n), title: 'Happy new year', date: Date.UTC(year, 0, 1, 9, 1) })
  const incoming = [{ ...greeting(9, 2025), ...moved(post(9), 9) }, ...posts([3, 2], moved)]
  expect(matchPosts([greeting(1, 2024), ...posts([2, 3])], incoming, { moved: true })).toEqual(['new', 2, 1])
})

describe('a post with the same title every year is not matched with last year’s', () => {
  const weekly: Change = (_, n) => ({ date: START + n * WEEK })
  const greeting = (n, year): PostKey => {
    const url = `http://quay.example/${year}/happy-new-year`
    return { ...posts([n], weekly)[0], guid: url, url, title: 'Happy new year' }
  }

  it.each([true, false])('though a pinned post is older than that (at another address: %s)', (isMove) => {
    const stored = [...posts([1, 2, 3], weekly), greeting(4, 2024), ...posts([5, 6, 7, 8, 9], weekly)]
    const incoming = [...posts([1], weekly), greeting(56, 2025), ...posts([9, 8], weekly)]
    expect(matchPosts(stored, incoming, { moved: isMove })).toEqual([0, 'new', 8, 7])
  })

  it.each([true, false])('in a part of a feed, which may not list last year’s (at another address: %s)', (isMove) => {
    const stored = [...posts([2, 3], weekly), greeting(4, 2024)]
    const incoming = [...posts([3, 2], weekly), greeting(-48, 2023)]
    expect(matchPosts(stored, incoming, { moved: isMove, partial: true })).toEqual([1, 0, 'new'])
  })
})

it('in a part of a feed, two posts with the same time and similar titles stay separate', () => {
  const release = (n, title): PostKey => ({ ...post(n), title, date: START })
  const [stored, incoming] = [release(1, 'Release notes for Anchor'), release(2, 'Release notes for Buoy')]
  expect(matchPosts([stored], [incoming], { partial: true })).toEqual(['new'])
})
