import { say } from '../../../shared/translate'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readOpml } from './read-opml'
import { writeOpml } from './write-opml'

const read = (body: string): ReturnType<typeof readOpml> => readOpml(Buffer.from(`<opml><body>${body}</body></opml>`))

it('reads nested and empty folders, and a feed as often as it is listed', () => {
  const one = '<outline text="One" xmlUrl="http://ann:pw@one.example/rss?a=1&b=2" htmlUrl="http://one.example/log/"/>'
  const feed = { url: 'http://ann:pw@one.example/rss?a=1&b=2', title: 'One', homepage: 'http://one.example/log/' }
  expect(
    read(`<outline text="Sea & sky"><outline title="Deep">${one}</outline></outline><outline text="Empty"/>${one}`),
  ).toEqual({
    kind: 'opml',
    skipped: [],
    folders: [['Sea & sky'], ['Sea & sky', 'Deep'], ['Empty']],
    feeds: [
      { ...feed, folder: ['Sea & sky', 'Deep'] },
      { ...feed, folder: [] },
    ],
  })
})

it.each([
  ['<OUTLINE TITLE="Two" xmlurl=" feed://two.example/ "/>', 'Two'],
  ['<outline text="Two" type="rss" url="two.example"/>', 'Two'],
  ['<outline text="The "Best" <b>blog</b>" xmlUrl="http://two.example/"/>', 'The "Best" <b>blog</b>'],
  ['<outline text="Two" description="<a href="/x" rel="me">me</a>" xmlUrl="http://two.example/"/>', 'Two'],
  ["<outline text='Ann's' xmlUrl=http://two.example/ />", "Ann's"],
])('reads %s', (outline, title) =>
  expect(read(outline)).toMatchObject({ feeds: [{ url: 'http://two.example/', title }] }),
)

it('says what it skipped and why', () => {
  expect(
    read('<outline text="Local" xmlUrl="file:///a.xml"/><outline text="Site" htmlUrl="http://a.example/"/>'),
  ).toMatchObject({
    feeds: [],
    folders: [],
    skipped: [
      { title: 'Local', reason: { id: 'reading.skippedBadAddress', values: { address: 'file:///a.xml' } } },
      { title: 'Site', reason: { id: 'reading.skippedNoAddress' } },
    ],
  })
})

it('keeps the feeds before the cut in a truncated file, and reports it', () => {
  const cut = readOpml(Buffer.from('<opml><body><outline xmlUrl="http://one.example/"/><outline xmlUrl="http://tw'))
  expect(cut).toMatchObject({
    feeds: [{ url: 'http://one.example/' }],
    skipped: [{ reason: { id: 'reading.skippedCutShort' } }],
  })
})

it.each([
  ['', 'empty'],
  ['<rss/>', 'wrong-format'],
  ['<html>', 'web-page'],
  [`<opml>${'<outline>'.repeat(600)}`, 'too-deep'],
])('refuses a file that is not a subscription list (%#)', (text, problem) =>
  expect(readOpml(Buffer.from(text))).toMatchObject({ problem }),
)

it('loses nothing in a round trip', () => {
  const name = fc
    .string({ unit: fc.constantFrom('a', ' ', '&', 'amp;', '<b>', '"', "'", '\n', 'ø', '🐦', '/') })
    .map((text) => `a${text}z`)
  const feed = fc.record({
    title: name,
    url: fc.constant('https://a.example/?a=1&b=2'),
    homepage: fc.constantFrom(null, 'https://a.example/'),
    folder: fc.array(name, { maxLength: 3 }),
  })
  const property = fc.property(feed, name, (written, empty) => {
    expect(readOpml(Buffer.from(writeOpml([written], [[empty]])))).toMatchObject({
      feeds: [{ ...written }],
      skipped: [],
      folders: expect.arrayContaining([[empty]]),
    })
  })
  fc.assert(property, { seed: 5, numRuns: 300 })
})

it('returns a list or a problem with a message, for any bytes', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('<outline ', 'xmlUrl="', 'text=', '"', '/>', '>', '</outline>', 'http://a.example/'),
  )
  const files = fc.oneof(
    fc.uint8Array(),
    fc.array(piece).map((pieces) => Buffer.from(`<opml>${pieces.join('')}`)),
  )
  const property = fc.property(files, (bytes) => {
    const result = readOpml(bytes)
    return result.kind === 'opml' || say(result.message).length > 0
  })
  fc.assert(property, { seed: 5, numRuns: 1000 })
})

it('keeps feeds apart when a quote is missing, and takes an address without its scheme', () => {
  const body = '<outline text="A" xmlUrl="http://a.example/1/><outline text="B" xmlUrl="//b.example/2"/>'
  expect(readOpml(Buffer.from(`<opml><body>${body}</body></opml>`))).toMatchObject({
    feeds: [
      { title: 'A', url: 'http://a.example/1' },
      { title: 'B', url: 'http://b.example/2' },
    ],
  })
})

it('makes no folders of the settings in a Tiny Tiny RSS export', () => {
  const opml = readOpml(
    Buffer.from(`<opml><body><outline text="tt-rss-news"><outline xmlUrl="http://one.example/rss"/></outline>
      <outline text="tt-rss-prefs" schema-version="126"><outline pref-name="A" value="true"/></outline></body></opml>`),
  )
  expect(opml).toMatchObject({ folders: [['tt-rss-news']], skipped: [] })
})
