import { describe, expect, test } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { START } from '../testing/samples'
import { bestOf, judge } from './judge'

const post = (n, fields = {}) => ({
  guid: `id-${n}`,
  url: `https://orchard.example/posts/${n}`,
  title: `Grafting ${n}`,
  date: START + n * 3 * DAY,
  textHash: '',
  opening: '',
  words: 300,
  ...fields,
})
const postsFrom = (first, last, fields = () => ({})) =>
  Array.from({ length: last - first + 1 }, (_, index) => post(last - index, fields(last - index)))
const postsNumbered = (...numbers) => numbers.map((n) => post(n))

const old = (situation, fields = {}) => ({
  url: 'https://orchard.example/feed',
  title: 'Orchard Diary',
  uid: null,
  posts: postsFrom(1, 5),
  situation,
  coveredSince: null,
  dormant: false,
  onceListed: false,
  hasCredentials: false,
  ...fields,
})
const candidate = (fields = {}) => ({
  url: 'https://press.example/orchard',
  title: 'Orchard Diary',
  uid: null,
  pointsTo: null,
  posts: postsFrom(2, 6),
  ...fields,
})
const verdict = (...pair) => judge(...pair).verdict
const unrelated = { title: 'Lucky Spins', posts: postsFrom(20, 24) }

describe('a post is shared', () => {
  const other = { guid: 'other', url: 'https://orchard.example/other', title: 'Other' }
  const shared = (fields, oldFields = {}) =>
    judge(old('broken', { posts: [post(1, oldFields)] }), candidate({ posts: [post(1, { ...other, ...fields })] }))
      .evidence.shared

  test.each([
    ['id', { guid: 'id-1' }],
    ['title', { title: 'GRAFTING 1!' }],
    ['link, whatever its scheme, host and tracking', { url: 'http://cider.example/posts/1/?utm_source=rss' }],
  ])('by its %s, if its date agrees within two days', (_, fields) => {
    expect(shared({ ...fields, date: post(1).date + 47 * HOUR })).toBe(1)
    expect(shared({ ...fields, date: post(1).date + 49 * HOUR })).toBe(0)
  })

  test('never by its date alone', () => expect(shared({})).toBe(0))

  test('when undated, only if two of its fields match', () => {
    const { title, url } = post(1)
    expect(shared({ date: null, title, url }, { date: null })).toBe(1)
    expect(shared({ date: null, title }, { date: null })).toBe(0)
    expect(shared({ date: null, url })).toBe(0)
  })

  test.each(['about', 'hello-world'])('never by a page named "%s", which any site may have', (name) => {
    const page = { title: name, url: `https://orchard.example/${name}/` }
    expect(shared({ ...page, date: START + 900 * DAY }, page)).toBe(0)
  })

  test('never by a link that every post has', () => {
    const linked = (prefix) =>
      postsFrom(1, 5, (n) => ({ guid: null, title: `${prefix} ${n}`, url: 'https://a.example/blog' }))
    expect(judge(old('broken', { posts: linked('Pear') }), candidate({ posts: linked('Slot') })).evidence.shared).toBe(
      0,
    )
  })
})

describe('a candidate is the same feed', () => {
  const sameFeed = (...pair) => judge(...pair).evidence.sameFeed

  test('if it shares a post, whatever its title', () => {
    expect(sameFeed(old('unlisted'), candidate({ title: 'Cider Notes', posts: postsFrom(5, 9) }))).toBe(true)
  })

  test('if it has the same id', () => {
    expect(sameFeed(old('unlisted', { uid: 'urn:a' }), candidate({ ...unrelated, uid: 'urn:a' }))).toBe(true)
    expect(sameFeed(old('unlisted', { uid: 'urn:a' }), candidate({ ...unrelated, uid: 'urn:b' }))).toBe(false)
  })

  test.each([
    ['broken', false],
    ['points', true],
    ['unlisted', false],
  ])('by title alone when the old one is %s: %s', (situation, expected) => {
    expect(sameFeed(old(situation), candidate({ posts: postsFrom(20, 24) }))).toBe(expected)
  })

  test.each(['Blog', 'My Blog', 'News', 'Latest posts', 'RSS Feed', ''])('not by the generic title "%s"', (title) => {
    expect(verdict(old('broken', { title }), candidate({ ...unrelated, title }))).toBe('suggest')
  })
})

describe('a candidate is wider (it covers more of the blog than the old feed did)', () => {
  const wider = (oldFields, posts) => judge(old('broken', oldFields), candidate({ posts })).evidence.wider

  test('if the old feed lacked half of its posts', () =>
    expect(wider({ posts: postsNumbered(6, 2) }, postsFrom(2, 6))).toBe(true))
  test('not if the old feed lacked less than half', () =>
    expect(wider({ posts: postsNumbered(6, 3) }, postsFrom(2, 6))).toBe(false))
  test.each([
    ['address', { url: 'https://orchard.example/tag/pears/feed' }, true],
    ['title', { title: 'Pears on Orchard Diary' }, true],
    ['nothing', {}, false],
  ])('for a few more posts, only if the old feed is marked as a section (marked by: %s)', (_, fields, expected) =>
    expect(wider({ posts: postsNumbered(9, 8, 6, 4, 2, 1), ...fields }, postsFrom(1, 9))).toBe(expected),
  )
  test('even if the posts are undated', () => {
    const undated = postsFrom(1, 5, () => ({ date: null }))
    expect(wider({ posts: [undated[0], undated[4]] }, undated)).toBe(true)
  })
  test('not for back-dated posts, if it has all of a site’s main feed', () => {
    const stored = { posts: postsNumbered(16, 13, 10, 7, 4, 1) }
    expect(wider({ ...stored, url: 'https://orchard.example/feed.xml' }, postsFrom(1, 16))).toBe(false)
    expect(wider({ ...stored, url: 'https://orchard.example/pears/feed.xml', title: 'Pears' }, postsFrom(1, 16))).toBe(
      true,
    )
  })
  test('not for reaching further back or forward', () => expect(wider({}, postsFrom(-3, 9))).toBe(false))
  test('not for posts from a time when Homing was closed', () => {
    expect(wider({ posts: postsNumbered(9, 8, 1), coveredSince: post(8).date }, postsFrom(1, 9))).toBe(false)
  })
  test('not for a post that the old feed once had', () => {
    expect(wider({ posts: postsFrom(1, 5, (n) => ({ withdrawn: n === 3 })) }, postsFrom(2, 6))).toBe(false)
  })
})

describe('an old feed that points to the candidate', () => {
  test('adopts the same feed, even a wider one or from a private address', () => {
    expect(verdict(old('points', { posts: postsNumbered(5, 3), hasCredentials: true }), candidate())).toBe('adopt')
  })
  test('only suggests an unrelated feed', () => expect(verdict(old('points'), candidate(unrelated))).toBe('suggest'))
})

// A frozen feed works, but is dormant and unlisted, while the candidate has newer posts.
describe.each([
  ['broken', (fields) => old('broken', fields)],
  ['frozen', (fields) => old('unlisted', { dormant: true, ...fields })],
])('a %s feed', (_, feed) => {
  test('adopts the same feed, even retitled and in excerpts', () => {
    expect(verdict(feed(), candidate({ title: 'Cider Notes', posts: postsFrom(2, 6, () => ({ words: 20 })) }))).toBe(
      'adopt',
    )
  })

  test.each([
    ['another feed', {}, unrelated],
    ['a wider one', { posts: postsNumbered(6, 2) }, { posts: postsFrom(2, 7) }],
    ['a feed of one of its categories', {}, { title: 'Orchard Diary: Pears', posts: postsNumbered(6, 4, 1) }],
    [
      'a category feed with too few posts to compare',
      {},
      { url: 'https://orchard.example/tag/pears/feed', title: 'Pears', posts: postsNumbered(6, 5) },
    ],
    [
      'the whole blog in place of a category',
      { url: 'https://orchard.example/category/pears/feed', title: 'Pears', posts: postsNumbered(2) },
      {},
    ],
    ['a successor to an address with a token', { url: 'https://orchard.example/feed?token=abc' }, {}],
    ['a successor to an address with credentials', { hasCredentials: true }, {}],
  ])('only suggests %s', (_what, oldFields, fields) => {
    expect(verdict(feed(oldFields), candidate(fields))).toBe('suggest')
  })
})

test('a category feed is adopted at a new address that does not name the category', () => {
  expect(verdict(old('broken', { url: 'https://orchard.example/category/pears/feed' }), candidate())).toBe('adopt')
})

test('a dormant feed is not replaced unless the candidate has newer posts', () => {
  expect(verdict(old('unlisted', { dormant: true }), candidate({ title: 'Cider Notes', posts: postsFrom(1, 5) }))).toBe(
    'ignore',
  )
})

describe('a working feed that the homepage does not list', () => {
  test('adopts an equivalent feed', () => expect(verdict(old('unlisted'), candidate())).toBe('adopt'))

  test('adopts an equivalent feed with another title only if it was once listed itself', () => {
    const retitled = candidate({ title: 'Cider Notes' })
    expect(verdict(old('unlisted', { onceListed: true }), retitled)).toBe('adopt')
    expect(verdict(old('unlisted'), retitled)).toBe('ignore')
  })

  test('does not require the candidate to have a post that was withdrawn', () => {
    const posts = postsFrom(1, 5, (n) => ({ withdrawn: n === 4 }))
    expect(verdict(old('unlisted', { posts }), candidate({ posts: postsNumbered(6, 5, 3, 2) }))).toBe('adopt')
  })

  test.each([
    ['lacks a post', {}, { posts: postsNumbered(6, 5, 3, 2) }],
    ['has shorter text', {}, { posts: postsFrom(2, 6, () => ({ words: 200 })) }],
    [
      'shortens one post of many',
      { posts: postsFrom(1, 15) },
      { posts: postsFrom(1, 16, (n) => ({ words: n === 9 ? 40 : 300 })) },
    ],
    ['is wider', { posts: postsNumbered(6, 2) }, { posts: postsFrom(2, 7) }],
    ['is another feed', {}, unrelated],
    ['would replace a private address', { hasCredentials: true }, {}],
  ])('suggests a candidate that %s if it was once listed, and otherwise ignores it', (_, oldFields, fields) => {
    expect(verdict(old('unlisted', { ...oldFields, onceListed: true }), candidate(fields))).toBe('suggest')
    expect(verdict(old('unlisted', oldFields), candidate(fields))).toBe('ignore')
  })

  test('ignores a doubtful candidate that has no newer post', () => {
    expect(verdict(old('unlisted', { onceListed: true }), candidate({ posts: postsFrom(1, 3) }))).toBe('ignore')
  })

  test('ignores an empty feed that has its id', () => {
    expect(verdict(old('unlisted', { uid: 'urn:a' }), candidate({ uid: 'urn:a', posts: [] }))).toBe('ignore')
  })
})

test('a working feed that is still listed never moves', () => {
  expect(verdict(old('listed', { dormant: true, onceListed: true }), candidate())).toBe('ignore')
})

test.each(['points', 'broken', 'unlisted'])(
  'from https to http is only a suggestion when the old feed is %s',
  (situation) => {
    expect(verdict(old(situation), candidate({ url: 'http://press.example/orchard' }))).toBe('suggest')
  },
)

test.each([
  ['title', { title: 'Comments for Orchard Diary' }],
  ['address', { url: 'https://orchard.example/comments/feed/' }],
  ['links', { posts: postsFrom(2, 6, (n) => ({ url: `${post(n).url}#comment-${n}` })) }],
])('a comments feed, recognised by its %s, is ignored', (_, fields) => {
  expect(verdict(old('broken'), candidate(fields))).toBe('ignore')
})

test('someone who follows a comments feed keeps it when it moves', () => {
  const title = 'Comments for Orchard Diary'
  expect(verdict(old('points', { title }), candidate({ title }))).toBe('adopt')
})

describe('of several candidates', () => {
  const best = (feed, ...candidates) => {
    const judged = candidates.map((each) => judge(feed, candidate(each)))
    return judged.indexOf(bestOf(judged))
  }

  test('shared posts outrank a title', () => {
    expect(best(old('broken'), { posts: postsFrom(20, 24) }, { title: 'Cider Notes' })).toBe(1)
  })
  test('the first of two equal feeds wins', () => expect(best(old('broken'), unrelated, {}, {})).toBe(1))
  test('the whole blog outranks a category of it', () =>
    expect(best(old('broken'), { posts: postsNumbered(5, 2) }, {})).toBe(1))
  test('a category’s successor outranks the whole blog', () => {
    expect(best(old('broken', { posts: postsNumbered(5, 3) }), {}, { posts: postsNumbered(5, 3) })).toBe(1)
  })
})

test('a renamed feed that has dropped posts is a category, unless it is the site’s main feed', () => {
  const pruned = { title: 'Cider House', posts: postsNumbered(8, 6, 4, 1) }
  const broken = old('broken', { posts: postsFrom(1, 8) })
  expect(verdict(broken, candidate({ ...pruned, url: 'https://orchard.example/cider/index.xml' }))).toBe('suggest')
  expect(verdict(broken, candidate({ ...pruned, url: 'https://orchard.example/index.xml' }))).toBe('adopt')
})
