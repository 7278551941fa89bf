import { expect, onTestFinished } from 'vitest'
import { prepareItems } from '../markup/prepare-items'
import { test } from '../testing/engine-test'
import { unpackFormatOne } from '../testing/format-one'
import { Rig } from '../testing/rig'
import { FEED, HOME, posts, rss } from '../testing/samples'
import { readFeed } from './read-feed'

const LONG = 'x'.repeat(300_000)
const read = (text: string) => readFeed({ url: FEED, contentType: null, bytes: Buffer.from(text) }).feed
const longest = (value: unknown): number =>
  typeof value === 'string' ? value.length : Math.max(0, ...Object.values(value ?? {}).map(longest))

const FEEDS = {
  RSS: `<rss><channel xml:base="${HOME}${LONG}/"><title>${LONG}</title><link>${HOME}${LONG}</link><language>${LONG}</language>
    <image><url>/${LONG}</url></image><item><title>${LONG}</title><link>a</link><guid>${LONG}</guid><author>${LONG}</author>
    <category>${LONG}</category><enclosure url="/a.mp3" type="audio/${LONG}"/><enclosure url="/${LONG}.mp3"/></item></channel></rss>`,
  Atom: `<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${LONG}"><id>${LONG}</id><author><name>${LONG}</name></author>
    <entry><id>1</id><link href="/${LONG}"/></entry></feed>`,
  JSON: JSON.stringify({
    version: 'https://jsonfeed.org/version/1.1',
    title: LONG,
    language: LONG,
    authors: [{ name: LONG }],
    next_url: HOME + LONG,
    items: [{ id: LONG, title: LONG, tags: [LONG], image: HOME + LONG }],
  }),
}

test.for(Object.keys(FEEDS))('no field of %s is of unbounded length', (format) => {
  const feed = read(FEEDS[format])
  expect(feed.items).toHaveLength(1)
  expect(longest(feed)).toBeLessThanOrEqual(1000)
})

test.for([
  ['RSS', (count) => `<rss><channel>${'<item><guid>1</guid></item>'.repeat(count)}</channel></rss>`],
  ['Atom', (count) => `<feed>${'<entry><id>1</id></entry>'.repeat(count)}</feed>`],
  [
    'JSON',
    (count) => JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', items: Array(count).fill({ id: '1' }) }),
  ],
])(
  '%s with over 50,000 posts fails with a message that names the limit, and keeps its stored posts',
  async ([, withPosts], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    rig.web.serve({ [FEED]: { body: withPosts(50_001) } })
    await rig.reader.refresh({ feedId })
    expect(await rig.feed(feedId)).toMatchObject({ unread: 5, error: expect.stringContaining('50,000') })
  },
)

test('long ids that differ only at their ends stay apart', () => {
  const { items } = read(
    `<rss><channel><item><guid>${LONG}1</guid></item><item><guid>${LONG}2</guid></item></channel></rss>`,
  )
  expect(new Set(items.map(({ guid }) => guid)).size).toBe(2)
})

test('an embedded player with a huge id does not give a huge link', () => {
  const html = `<iframe src="https://www.youtube.com/embed/${LONG}"></iframe>`
  expect(prepareItems([{ html, baseUrl: HOME, url: HOME }], FEED)[0].html.length).toBeLessThan(2000)
})

test('a huge title that is already stored is truncated for the window', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.reader.updateFeed({ feedId, title: LONG })
  expect((await rig.reader.listFeeds())[0].title).toHaveLength(300)
})

test('huge titles in a library of format 1 are truncated for the window', async () => {
  const rig = new Rig()
  onTestFinished(() => rig.dispose())
  unpackFormatOne(
    rig.directory,
    `UPDATE feeds SET document = json_set(document, '$.title', '${LONG}', '$.customTitle', NULL)`,
    `UPDATE headers SET title = '${LONG}'`,
  )
  await rig.open()
  const { reader } = rig
  const [feeds, articles] = [await reader.listFeeds(), await rig.articles()]
  const opened = await reader.getArticle({ id: articles[0].id })
  expect([longest(feeds), longest(articles), opened.title.length]).toEqual([300, 1000, 1000])
  expect(longest([opened, await reader.listMoves(), rig.events])).toBeLessThan(LONG.length)
})

test('a password in a feed’s own link is neither shown nor exported', async ({ rig }) => {
  rig.web.serve({ [FEED]: rss(posts(1, 2), { home: 'https://ann:s3cret@orchard.example/blog/' }) })
  expect((await rig.feed(await rig.subscribe(FEED))).homepage).toBe(`${HOME}blog/`)
  expect(JSON.stringify(await rig.reader.exportOpml())).not.toContain('s3cret')
})

test('a post keeps every chapter of an audiobook', () => {
  const files = Array.from({ length: 365 }, (_, n) => `<enclosure url="/${n}.mp3" type="audio/mpeg"/>`).join('')
  const [{ enclosures }] = read(`<rss><channel><item><guid>1</guid>${files}</item></channel></rss>`).items
  expect([enclosures.length, enclosures.at(-1).url]).toEqual([365, `${HOME}364.mp3`])
})
