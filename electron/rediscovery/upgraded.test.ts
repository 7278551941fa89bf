import { expect, onTestFinished, test } from 'vitest'
import { HOUR } from '../../shared/time'
import { formatOne, unpackFormatOne } from '../testing/format-one'
import { Rig } from '../testing/rig'
import { rss } from '../testing/samples'

const { feeds, articles, moves } = formatOne.contents
const [harbour] = feeds
const PARAGRAPH = `<p>${'The tide turned at noon, and the boats came in one after another. '.repeat(8)}</p>`
const toPost = ({ title, url, publishedAt }) => {
  return { title, link: url, date: publishedAt, html: `<p>This is the text of ${title}.</p>${PARAGRAPH.repeat(4)}` }
}

async function openUpgraded() {
  const rig = new Rig()
  onTestFinished(() => rig.dispose())
  rig.clock.jump(formatOne.storedAt - rig.clock.now())
  unpackFormatOne(rig.directory)
  await rig.open()
  return rig
}

test('the first poll of a format 1 library duplicates no post and edits none', async () => {
  const rig = await openUpgraded()
  const before = await rig.articles({ feedId: harbour.id })
  const stored = articles.filter(({ feedId }) => feedId === harbour.id)
  const fresh = { title: 'Note 6', url: `${harbour.homepage}note-6`, publishedAt: stored[0].publishedAt + HOUR }
  const channel = { title: harbour.publisherTitle, home: harbour.homepage }
  rig.web.serve({ [harbour.url]: rss([fresh, ...stored].map(toPost), channel) })
  rig.events.length = 0
  await rig.reader.refresh({ feedId: harbour.id })
  expect(await rig.articles({ feedId: harbour.id })).toMatchObject([{ title: 'Note 6', read: false }, ...before])
  expect(rig.events.filter(({ type }) => type === 'content')).toEqual([])
})

test('format 1 moves keep their reasons, and can be undone and accepted', async () => {
  const rig = await openUpgraded()
  expect((await rig.reader.listMoves()).map(({ reason }) => reason)).toEqual([
    'The old address is gone. The homepage now lists this one. All 5 of its posts match.',
    'The old address is gone. The homepage now lists this one. None of its posts match.',
    expect.stringContaining('The old address redirects to this one for good. All 5 of its posts match.'),
  ])
  const [made, suggested] = moves
  await rig.reader.undoMove({ id: made.id })
  await rig.reader.acceptMove({ id: suggested.id })
  await rig.settle()
  expect(await rig.feed(made.feedId)).toMatchObject({ url: made.from })
  expect(await rig.articles({ feedId: made.feedId })).toHaveLength(5)
  expect(await rig.feed(suggested.feedId)).toMatchObject({ url: suggested.to })
  expect(rig.faults).toEqual([])
})
