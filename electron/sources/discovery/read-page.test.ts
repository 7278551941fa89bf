import fc from 'fast-check'
import { expect, it } from 'vitest'
import type { Page } from './model'
import { readPage } from './read-page'

const SITE = 'https://quay.example'
const page = (html: string | Uint8Array, header: string | null = null): Page =>
  readPage({ bytes: Buffer.from(html), url: `${SITE}/log/post`, contentType: 'text/html' }, header)
const feeds = (html: string, header: string | null = null): string[] =>
  page(html, header).feeds.map(({ url, via }) => `${via} ${url.replace(SITE, '')}`)

it('reads link elements in any case, order and quoting, against the base', () => {
  expect(
    feeds(`<LINK HREF=rss TYPE="application/RSS+xml; charset=utf-8" REL=Alternate><BASE HREF="/news/">
    <link type='application/feed+json' rel='home alternate' href='/f?a=1&amp;b=2&copy=3'/>`),
  ).toEqual(['link /news/rss', 'link /f?a=1&b=2&copy=3'])
})

it('reads the Link header, and ignores a malformed one', () => {
  expect(
    feeds('', '</wp-json/>; rel="https://api.w.org/", </a,b.rss>; rel="alternate"; type="application/rss+xml"'),
  ).toEqual(['link /a,b.rss'])
  expect(feeds('', '<<;;"')).toEqual([])
})

it('leaves out APIs, translations, other schemes, comments and scripts', () => {
  const link = '<link rel=alternate type=application/rss+xml href=/old>'
  expect(
    feeds(`<link rel=alternate type=application/json href=/wp-json/wp/v2/pages/2><link rel=alternate hreflang=fr href=/fr/>
    <link rel=alternate type=text/xml+oembed href=/embed><link rel=alternate type=application/rss+xml href="file:///a.xml">
    <!-- ${link} --><script>'${link}'</script>`),
  ).toEqual([])
})

it("lists anchors after declared feeds, once each, the site's own first", () => {
  expect(
    feeds(`<a href="https://friend.example/feed">Friend</a><a href="/about">About</a><a href="/subscribe"><img alt="RSS"></a>
    <a href="/posts.rss">Follow</a><a href="/atom.xml">Atom</a><a href="https://feedly.com/i/subscription/feed/x">RSS</a>
    <a href="/2024/birds">What to feed the gulls in a long hard winter</a><link rel=alternate type=application/atom+xml href=/atom.xml>`),
  ).toEqual(['link /atom.xml', 'anchor /posts.rss', 'anchor /subscribe', 'anchor https://friend.example/feed'])
})

it('marks a comments feed', () => {
  expect(
    page('<link rel=alternate type=application/rss+xml title="Quay &raquo; Comments Feed" href=/c>').feeds[0]?.comments,
  ).toBe(true)
})

it('reads the title, icon, front page and refresh', () => {
  expect(
    page(`<title> Low &amp; high </title><link rel="shortcut icon" href=/i.png><a rel=home href=/log/>Quay</a>
    <meta http-equiv=Refresh content="0; URL='/new'">`),
  ).toMatchObject({
    title: 'Low & high',
    icon: `${SITE}/i.png`,
    home: `${SITE}/log/`,
    refresh: `${SITE}/new`,
    feeds: [],
  })
})

it.each([
  ['<meta name=Generator content="Hugo 0.140"><img src=/wp-content/a.png>', 'hugo'],
  ['<footer>Proudly powered by <a href="https://getpelican.com/">Pelican</a>', 'pelican'],
  ['<p>Hello', null],
])('detects the blog engine of %s', (html, engine) => expect(page(html).engine).toBe(engine))

it('finds the links that may lead to the blog, and trusts another site only in a move notice', () => {
  const links = (html) => page(`<a href=/cv>CV</a><a href=/talks>Talks</a><a href=/hire>Hire</a>${html}`).blogLinks
  const there = 'https://new.example/'
  expect(links('<a href=/w/>Writing</a>')).toEqual([{ url: `${SITE}/w/`, trusted: true }])
  expect(links(`<a href=${there}>Blog</a>`)).toEqual([{ url: there, trusted: false }])
  expect(links(`This blog now lives at <a href=${there}>new.example</a>`)).toEqual([
    { url: there, trusted: true, saysMoved: true },
  ])
  expect(links(`I moved to <a href=${there}>Berlin</a>`)).toEqual([])
})

it('does not mistake a reload for a move', () => {
  expect(page('<meta http-equiv=refresh content=5>').refresh).toBeNull()
  expect(page('<meta http-equiv=refresh content="900;url=/logout">').refresh).toBeNull()
})

it('returns only web addresses as feeds, for any bytes', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('<link rel=feed href=', '<a href="', '<base href=', '.rss', '">', '>', '<!--', '&#x110000;'),
  )
  const bodies = fc.oneof(
    fc.uint8Array(),
    fc.array(piece).map((pieces) => pieces.join('')),
  )
  const property = fc.property(bodies, fc.string(), (body, header) =>
    page(body, header).feeds.every(({ url }) => /^https?:\/\//.test(url)),
  )
  fc.assert(property, { seed: 5, numRuns: 1000 })
})

const NEW = 'https://new.example'

it.each([
  [`window.location.href = '${NEW}/'`, '/'],
  [`location.replace("${NEW}" + location.pathname + location.search)`, '/log/post'],
  [`const base = "${NEW}";\nconst to = \`\${base}\${window.location.pathname}\`; document.location = to`, '/log/post'],
  [`location = location.href.replace('quay.example', 'new.example')`, '/log/post'],
  [`location.assign('${NEW}/a/' + slugOf(location))`, '/a/'],
  [`location.hostname = 'new.example'`, '/log/post'],
  [`var redirects = {"":"${NEW}/b"}; var to = redirects[hash] || "/"; window.location.replace(to)`, '/b'],
  [`self.__next_f.push([1,"3:E{\\"digest\\":\\"NEXT_REDIRECT;replace;${NEW}/c;307;\\"}"])`, '/c'],
])('reads the target of the redirecting script %s', (script, path) =>
  expect(page(`<script>${script}</script>`).refresh).toBe(NEW + path),
)

it.each([
  `if (location.href == '${NEW}/') count()`,
  `location.href = location.href + '?checked=1'`,
  `location.replace('https:' + location.href.substring(5))`,
  `location = 'javascript:alert(1)'`,
  `var a = a + a + a; location = a`,
  `var location = 'Paris'; author.location = 'Lyon'`,
])('does not mistake %s for a move', (script) => expect(page(`<script>${script}</script>`).refresh).toBeNull())

it('treats a redirecting script on a page with content as a possible blog link, and does not follow it', () => {
  const read = page(`${'<a href=/cv>CV</a>'.repeat(5)}<script>function go() { location = '${NEW}/' }</script>`)
  expect(read).toMatchObject({ refresh: null, blogLinks: [{ url: `${NEW}/`, trusted: false }] })
})

it('puts the feed in the page’s language first', () => {
  const links = ['/en/rss.xml', '/rss.xml', '/blog.fr.xml'].map((href) => `<link rel=feed href=${href}>`).join('')
  expect(feeds(`<html lang=zh-CN>${links}`)[0]).toBe('link /rss.xml')
  expect(feeds(`<html lang=en-GB>${links}`)[0]).toBe('link /en/rss.xml')
  expect(feeds('<html lang=fr><link rel=feed hreflang=en href=/a><link rel=feed hreflang=fr href=/b>')[0]).toBe(
    'link /b',
  )
})
