import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { limits } from '../../shared/limits'
import { say } from '../../shared/translate'
import { matchPosts } from '../articles/identity/match-posts'
import { atom, feedOf, read, rss, rssItem } from './samples.test-data'

const TWO = '<item><title>One</title></item><item><title>Two</title></item>'
const titles = (body: string): string[] => feedOf(body).items.map((item) => item.title)

describe('a feed is still read', () => {
  it.each([
    ['after blank lines', `\n\n \ufeff<?xml version="1.0"?>${rss(TWO)}`],
    [
      "after a server's warning",
      `<br />\n<b>Warning</b>: x < 1 in <b>feed.php</b><br />\n<?xml version="1.0"?>${rss(TWO)}`,
    ],
    ['after a whole error page', `<html><body>Oops</body></html>${rss(TWO)}`],
    ['under an HTML doctype', `<!DOCTYPE html>${rss(TWO)}`],
    ['with an unclosed declaration', `<?xml version="1.0">${rss(TWO)}`],
    ['with stray markup after it', `${rss(TWO)}<script>if (a < b) {`],
    ['in upper case', rss(TWO).replace(/<\/?\w+/g, (tag) => tag.toUpperCase())],
    ['with stray end tags', rss(`</p></item>${TWO}</div>`)],
    ['with an unclosed element before its items', rss(`<itunes:category text="Sea">${TWO}`)],
    ['with unclosed items', rss(TWO.replaceAll('</item>', ''))],
    ['with an unclosed title', rss(TWO.replace('One</title>', 'One<guid>1</guid>'))],
    [
      'with an unclosed CDATA section in a title',
      rss(TWO.replace('One', '<![CDATA[One').replace('Two', '<![CDATA[Two]]>')),
    ],
    [
      'with an unclosed CDATA section in a category',
      rss(TWO.replace('<title>', '<category><![CDATA[a</category><title>').replace('Two', '<![CDATA[Two]]>')),
    ],
    ['with an unclosed quote', rss(TWO.replace('<title>', '<guid isPermaLink="false>a</guid><title>'))],
    ['with an unclosed channel title', rss(TWO).replace('Quay</title>', 'Quay')],
    ['with an item in a comment', rss(`<!-- <item><title>No</title></item> -->${TWO}`)],
    ['with names that JavaScript reserves', rss(`<constructor __proto__="1"/>${TWO}`)],
    ['without its last end tag', rss(TWO).replace('</rss>', '')],
  ])('%s', (_, body) => {
    expect(titles(body)).toEqual(['One', 'Two'])
    expect(feedOf(body)).toMatchObject({ title: 'Quay', truncated: false })
  })

  it('with unescaped HTML in a description', () => {
    const html = `<p>It's<br>1 < 2 <img src=a.png alt="x > y">`
    expect(rssItem(`<description>${html}</description><guid>1</guid>`)).toMatchObject({ html, guid: '1' })
  })

  it('with an unclosed CDATA section in a description, which does not swallow the next post', () => {
    const item = (text: string): string => `<item><description><![CDATA[${text}</description></item>`
    const quoting = '<description>a</description><![CDATA[b'
    const { items } = feedOf(rss(item('<p>One</p>') + item('Two]]>') + item(`${quoting}]]>`)))
    expect(items.map(({ html }) => html)).toEqual(['<p>One</p>', 'Two', quoting])
  })

  it('with HTML that is escaped twice', () => {
    expect(rssItem('<description><![CDATA[&lt;p&gt;Fog&lt;/p&gt;]]></description>')?.html).toBe('<p>Fog</p>')
  })

  it('with an emoji escaped as a surrogate pair, and a type parameter among tags', () => {
    expect(rssItem('<title>&#55357;&#56832; &#xD83D;&#xDE00;</title>')?.title).toBe('😀 😀')
    expect(rssItem('<title><![CDATA[<b>New:</b> Vec<U>]]></title>')?.title).toBe('New: Vec<U>')
  })

  it('with a row of no-break spaces in Western text', () => {
    const bytes = Buffer.from(rss(`<item><title>Café${'\u00a0'.repeat(12)}à côté</title></item>`), 'latin1')
    expect(feedOf(bytes).items[0]?.title).toMatch(/^Café\s+à côté$/)
  })

  it('with sloppy attributes and a bare ampersand in a link', () => {
    expect(rssItem('<enclosure url=/a.mp3 type="audio/mpeg" explicit><link>/?a=1&copy=2</link>')).toMatchObject({
      url: 'https://quay.example/?a=1&copy=2',
      enclosures: [{ url: 'https://quay.example/a.mp3', type: 'audio/mpeg' }],
    })
  })

  it('with entities of its own, of which external ones are empty', () => {
    const dtd = '<!DOCTYPE rss [<!ENTITY a "Sea"><!ENTITY b "&a;side"><!ENTITY c SYSTEM "other.xml">]>'
    expect(titles(dtd + rss('<item><title>&b;&c;</title></item>'))).toEqual(['Seaside'])
  })
})

describe('a download that was cut short', () => {
  it('gives whole items only, wherever it was cut', () => {
    const body = rss(
      [1, 2, 3]
        .map(
          (n) =>
            `<item><title>Æ ${n}</title><enclosure url="/${n}"/><description><![CDATA[<p>${n}</p>]]></description></item>`,
        )
        .join(''),
    )
    const bytes = Buffer.from(body)
    const { items } = feedOf(body)
    for (let length = 5; length < bytes.indexOf('</channel>'); length++) {
      const part = bytes.subarray(0, length)
      const whole = part.toString().split('</item>').length - 1
      const expected = whole ? { feed: { truncated: true, items: items.slice(0, whole) } } : { kind: 'unreadable' }
      expect(read(part), part.toString()).toMatchObject(expected)
    }
  })
})

describe('a refusal names its cause', () => {
  const nestedEntities = Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('')
  const deep = (tag: string): string => `<${tag}>`.repeat(limits.nesting + 1)
  it.each([
    ['empty', ' \n'],
    ['web-page', '<!doctype html><title>Sorry</title><pre><rss><channel/></rss></pre>'],
    ['web-page', '<h1>404</h1>'],
    ['wrong-format', '<?xml version="1.0"?><tv><channel><title>One</title></channel></tv>'],
    ['wrong-format', '{"id":2,"items":[]}'],
    ['cut-short', '<rss><channel><item><title>On'],
    ['too-deep', rss(deep('x'))],
    ['too-deep', atom(`<entry><content type="xhtml">${deep('div')}</content></entry>`)],
    ['too-deep', `{"items":${'['.repeat(limits.nesting)}`],
    ['too-many-entities', `<!DOCTYPE rss [<!ENTITY e0 "ha">${nestedEntities}]>${rss('&e12;')}`],
    ['too-many-entities', `<!DOCTYPE rss [<!ENTITY a "&a;">]>${rss('&a;')}`],
  ])('%s (%#)', (problem, body) => expect(read(body)).toMatchObject({ kind: 'unreadable', problem }))

  it('too-large, with the limit', () => {
    expect(read(new Uint8Array(limits.documentBytes + 1))).toMatchObject({
      problem: 'too-large',
      message: { id: 'reading.tooLarge', values: { megabytes: 50 } },
    })
  })
})

describe('for any input', () => {
  const piece = fc.constantFrom(
    ...['item', 'entry', 'title', 'link', 'guid', 'description', 'pubDate', 'content', 'channel'].flatMap((name) => [
      `<${name}>`,
      `</${name}>`,
    ]),
    ...'<![CDATA[|]]>|<!--|-->|<?|<|>|"|&|&#0;|<a href="|<enclosure url=|2024-06-04|http://a.example/'.split('|'),
  )
  const tagSoup = fc
    .array(fc.oneof({ arbitrary: piece, weight: 5 }, fc.string()), { size: 'medium' })
    .map((pieces) => pieces.join(''))
  const json = fc
    .jsonValue()
    .map((value) => JSON.stringify({ version: 'https://jsonfeed.org/version/1', items: [value] }))
  const documents = fc.oneof(
    fc.uint8Array({ size: 'medium' }),
    tagSoup.map((text) => rss(text)),
    tagSoup.map((text) => atom(text)),
    json,
  )

  it('there is a feed or a named problem, and reading a feed twice adds nothing', () => {
    const property = fc.property(documents, (body) => {
      const reading = read(body)
      if (reading.kind !== 'feed') return reading.kind === 'moved' || say(reading.message).length > 0
      const first = matchPosts([], reading.feed.items)
      const stored = reading.feed.items.filter((_, index) => first[index] === 'new')
      return !matchPosts(stored, feedOf(body).items).includes('new')
    })
    fc.assert(property, { seed: 5, numRuns: 1500 })
  })
})
