import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { contentOf, scratchTextStore } from '../../testing/scratch-text-store'

const TEXTS = [
  'A café by the slipway',
  'slipway by a boathouse',
  '今天的港口天气很好，iPhone也好',
  'Notes on C++ and x-ray; it’s NEAR done',
  'Straße, Tromsø, Łódź, ΟΔΟΣ, МОРЕ',
  'Plain C, or a ray of x',
  '항구에서 ガラス 🚢',
]

it.each([
  ['CAFE', { 1: 'café' }],
  ['slipw', { 1: 'slipway', 2: 'slipway' }],
  ['"slipw"', {}],
  ['boat slip', { 2: 'slipway|boathouse' }],
  ['"by the slipway"', { 1: 'by the slipway' }],
  ['“by the sli', { 1: 'by the slipway' }],
  ['港口', { 3: '港口' }],
  ['港', { 3: '港' }],
  ['口港', {}],
  ['iphone', { 3: 'iPhone' }],
  ['항구', { 7: '항구' }],
  ['ｶﾞﾗｽ', { 7: 'ガラス' }],
  ['カラス', {}],
  ['🚢', { 7: '🚢' }],
  ['c++', { 4: 'C++' }],
  ['x-ray', { 4: 'x-ray' }],
  ["it's (", { 4: 'it’s' }],
  ['NEAR AND', { 4: 'and|NEAR' }],
  ['strasse tromso lodz οδός море', { 5: 'Straße|Tromsø|Łódź|ΟΔΟΣ|МОРЕ' }],
  ['text:cafe', {}],
  ['* " -', {}],
])('finds and marks %s', (search, expected) => {
  const { writer } = scratchTextStore()
  writer.addArticles(
    TEXTS.map((text) => contentOf(text)),
    0,
  )
  const marked = (id: number) =>
    writer
      .previews([id], search)[0]
      ?.snippet?.flatMap(({ text, match }) => (match ? [text] : []))
      .join('|')
  expect(Object.fromEntries([...writer.search(search)].map((id) => [id, marked(id)]))).toEqual(expected)
})

it('searches titles and authors, but not markup', () => {
  const { writer } = scratchTextStore()
  writer.addArticles([contentOf('<a href="/hidden">Text</a>', { title: 'Bowline', author: 'Zoë' })], 0)
  expect(['bowline zoe', 'hidden'].map((search) => writer.search(search).length)).toEqual([1, 0])
  expect(writer.previews([1], 'bowline')[0]?.snippet).toEqual([{ text: 'Text', match: false }])
})

it('cuts a snippet from around a match deep in the text', () => {
  const { writer } = scratchTextStore()
  writer.addArticles([contentOf(`${'before '.repeat(500)}bowline${' after'.repeat(500)}`)], 0)
  expect(writer.previews([1], 'bowl')[0]?.snippet).toEqual([
    { text: expect.stringMatching(/^…(before ){3,6}$/), match: false },
    { text: 'bowline', match: true },
    { text: expect.stringMatching(/^( after){20,35}…$/), match: false },
  ])
})

it('matches a common word as a prefix, in a small library and a large one', () => {
  const { writer } = scratchTextStore()
  writer.addArticles([contentOf('theory'), contentOf('the tide')], 0)
  expect(writer.search('the')).toHaveLength(2)
  writer.addArticles(Array(10_000).fill(contentOf('the tide')), 0)
  expect(['the', 'theo', 'tid'].map((search) => writer.search(search).length)).toEqual([10_002, 1, 10_001])
})

it('finds any text when it is used as the query, and throws on no query', () => {
  const { writer } = scratchTextStore()
  const piece = fc.oneof(
    fc.constantFrom('"', '*', '(', ':', '^', ' OR ', '\0', '\ud800', ' '),
    fc.string({ unit: 'binary' }),
  )
  const property = fc.property(fc.array(piece), (pieces) => {
    const search = pieces.join('')
    const content = contentOf('')
    const [id = 0] = writer.addArticles([{ ...content, title: `tide ${search}` }], 0)
    writer.previews([...writer.search(search)], search)
    // In capitals it is an operator, which is resolved before the text store is asked.
    expect(writer.search(`tide ${search.replaceAll('OR', 'or')}`)).toContain(id)
  })
  fc.assert(property, { seed: 6, numRuns: 200 })
})

describe.each([0, 50_000, 500_000])('with ids %d apart', (gap) => {
  it.each([
    'slipw',
    'a slipw',
    '"by the slip',
    'CAF',
    '港口 ipho',
    'x-ra',
    'c++ not',
    'slipw -cafe',
    'tromso',
    'untit',
  ])('finds the same articles for %s by scanning candidates as by the index', (search) => {
    const { writer } = scratchTextStore()
    const candidates = [0, gap].flatMap((floor) =>
      writer.addArticles(
        TEXTS.map((text) => contentOf(text)),
        floor,
      ),
    )
    const all = [...writer.search(search)]
    const half = all.slice(0, all.length / 2)
    expect(half).not.toEqual([])
    expect([...writer.search(search, { candidates, count: half.length })]).toEqual(half)
  })
})

it.each(['"by the slipway"', 'boathouse -cafe'])(
  'finds the first few matches of %s among many candidates that lack it',
  (search) => {
    const { writer } = scratchTextStore()
    const texts = Array.from({ length: 120 }, (_, place) => (place % 20 > 17 ? TEXTS[place % 2] : 'by the tide'))
    const ids = writer.addArticles(
      texts.map((text) => contentOf(text)),
      0,
    )
    const [, ...later] = writer.search(search)
    const candidates = ids.slice(20)
    expect([...writer.search(search, { candidates, count: 3 })]).toEqual(later.slice(0, 3))
    expect(writer.search(search, { candidates, count: 6 })).toHaveLength(6)
  },
)

it.each([
  ['the', [1, 2, 3, 5, 6]],
  ['the -tide', [2, 5, 6, 8, 9]],
  ['"the"', [1, 3, 5, 6, 7]],
])('finds the first page of %s, where nearly every candidate matches', (search, expected) => {
  const { writer } = scratchTextStore()
  const texts = ['the tide', 'theory', 'the tide', 'a bathe', 'the sea', 'the sea', 'the tide', 'the sea', 'the sea']
  const candidates = writer.addArticles(
    texts.map((text) => contentOf(text)),
    0,
  )
  expect([...writer.search(search, { candidates, count: 5 })].slice(0, 5)).toEqual(expected)
})

it.each([0, 50_000, 500_000])('gives a page of the whole index’s matches, with ids %d apart', (gap) => {
  const { writer } = scratchTextStore()
  // The newest twenty lack most words, so that checking them one by one gives up.
  const word = fc.constantFrom('tide', 'tides', 'tidal', 'low', 'lower', 'sea', '港口', '天气', 'fog', 'fog', 'fog')
  const texts = fc.sample(fc.array(word, { maxLength: 4 }), { seed: 3, numRuns: 120 }).map((words) => words.join(' '))
  const ids = [texts, Array<string>(20).fill('fog')].flatMap((some, half) =>
    writer.addArticles(
      some.map((text, at) =>
        contentOf(text, { title: half ? '' : (texts[at + 1] ?? ''), author: at % 3 ? 'Ann' : 'Tidewell' }),
      ),
      half * gap,
    ),
  )
  const part = fc.constantFrom('tide', 'tid', '"tide"', 'low', 'sea', 'fog', '-sea', '"low tide"', '"fog tid')
  const otherPart = fc.constantFrom('港口', '港', '-天气', '-"low tide"', '-title:fog', '-author:ann', 'title:tid')
  const searches = fc
    .array(fc.oneof(part, part, otherPart), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join(' '))
  const property = fc.property(searches, fc.integer({ min: 1, max: 30 }), fc.boolean(), (search, count, isNewest) => {
    const candidates = isNewest ? ids.toReversed() : ids
    const pageOf = (found: Uint32Array) => candidates.filter((id) => found.includes(id)).slice(0, count)
    expect(pageOf(writer.search(search, { candidates, count }))).toEqual(pageOf(writer.search(search)))
  })
  fc.assert(property, { seed: 4, numRuns: 250 })
})
