import { assert, expect, it } from 'vitest'
import { extractText } from './extract-text'
import type { Extraction, PreparedText } from '../model'
import { prepareText } from '../prepare-text'

const HOME = 'https://harbour.example/'
const TITLE = 'Taking the pilot aboard'
const OPENING = 'The harbour pilot boards two miles out, in any weather, and takes the wheel from there to the quay.'
const BODY = `<p>${OPENING}</p>${'<p>A ladder hangs on the lee side, and the launch holds station, rising and falling.</p>'.repeat(15)}`
const OTHER = '<p>Sourdough wants flour, water, salt and patience, and rewards a cold night of proving.</p>'.repeat(20)
const EXCERPT = `<p>${OPENING} […]</p>`

const page = (body: string, title = `${TITLE} | Harbour Log`): string =>
  `<!doctype html><title>${title}</title><nav><a href="/shop">Visit our shop</a></nav><article>${body}</article>`

const extract = (html: string, feedHtml = EXCERPT, url = `${HOME}log/pilot`): Extraction =>
  extractText({ html, url }, { title: TITLE, feedHtml, source: `${HOME}feed` })

function extracted(html: string, feedHtml?: string): PreparedText {
  const result = extract(html, feedHtml)
  assert(result.kind === 'extracted')
  return result.text
}

it('takes the post and its lazy picture, and drops the boilerplate', () => {
  const text = extracted(
    page(`${BODY}<figure><img data-src="boat.svg" src="data:image/gif;base64,R0lGODlhAQABAAAAACw="></figure>`),
  )
  expect(text.text).toContain('lee side')
  expect(text.text).not.toContain('shop')
  expect(text.pictures).toEqual([`${HOME}log/boat.svg`])
})

it("resolves addresses against the page's base, and keeps its direction and players", () => {
  const body = `${BODY}<p>See <img src="a.png"></p><iframe src="https://open.spotify.com/embed/track/1"></iframe>`
  const { html, pictures } = extracted(`<html dir="rtl"><base href="/files/">${page(body)}`)
  expect(pictures).toEqual([`${HOME}files/a.png`])
  expect(html).toContain('dir="rtl"')
  expect(html).toContain('href="https://open.spotify.com/track/1"')
})

it('includes the referenced footnotes from a footer', () => {
  const body = `${BODY}<p>Rope<a href="#fn2">2</a></p><footer><ol><li id="fn1">No</li><li id="fn2">Manila</li></ol></footer>`
  const { html } = extracted(page(body))
  expect(html).toContain('<a href="#post-fn2">')
  expect(html).toContain('<ol start="2"><li id="post-fn2">Manila')
})

it.each([
  ['the feed has no text', page(BODY), ''],
  [
    'the summary was written separately',
    page(BODY),
    'Why every large ship that nears this harbour slows down, lowers a ladder and waits for a stranger.',
  ],
  ['the page has another title', page(BODY, 'Harbour Log'), EXCERPT],
  ['a long post mentions cookies', page(`${BODY}<p>We use cookies as bait.</p>`), EXCERPT],
])('accepts the post when %s', (_, html, feedHtml) => expect(extract(html, feedHtml).kind).toBe('extracted'))

const SMALL_PRINT = '<p>Plans renew each month, and may be cancelled at any time, from any device.</p>'.repeat(5)
const listed = (title: string, body: string): string => `<h2><a href="/${title}">${title}</a></h2>${body}`

it.each([
  ['a paywall', page(`<p>${OPENING}</p><p>Subscribe now to continue reading.</p>${SMALL_PRINT}`)],
  ['a cookie wall', page(`<p>We and our partners use cookies. Accept all cookies?</p>${SMALL_PRINT}`)],
  ['a login', page(`<p>Forgot your password?</p>${SMALL_PRINT}`, 'Sign in')],
  ['an error page', page(`<p>Page not found.</p>${SMALL_PRINT}`, 'Oops')],
  ['another post', page(OTHER, 'Bread')],
  ['other text under the same title', page(OTHER)],
  ['an index with the post on it', page(listed(TITLE, BODY) + listed('Bread', OTHER) + listed('Buns', OTHER), 'Log')],
  ['no more than the feed gave', page(`<p>${OPENING}</p>`)],
  ['an empty page', ''],
  ['a page nested beyond the limit', page('<div>'.repeat(20_000) + BODY)],
])('prefers the feed’s text to %s', (_, html) => expect(extract(html).kind).toBe('no-better'))

it('prefers the feed’s text to the homepage, even with the post at its top', () => {
  expect(extract(page(BODY + OTHER, 'Harbour Log'), EXCERPT, HOME).kind).toBe('no-better')
})

it('keeps a technical post’s code comments, code language and formulas', () => {
  const code =
    '<figure class="highlight sh"><table><tr><td><pre>1</pre></td><td><pre><span class="comment"># wait</span></pre></td></tr></table></figure>'
  const { html } = extracted(page(`${BODY}${code}<p>So <script type="math/tex">a<b</script></p>${BODY}`))
  expect(html).toContain('<pre class="language-sh"><span># wait</span></pre>')
  expect(html).toContain('<code class="tex">a&lt;b</code>')
})

it.each(['id="respond"', 'class="talk"'])('does not take a photograph’s comment form (%s) for its text', (name) => {
  const photo = prepareText({ html: '<img src="dawn.jpg">', baseUrl: HOME, postUrl: HOME, source: HOME }).html
  expect(extract(page(`<div ${name}>${SMALL_PRINT.repeat(3)}</div>`), photo).kind).toBe('no-better')
})

it('keeps a summary that was written separately, and the picture that the page’s text lacks', () => {
  const summary = 'Why every large ship that nears this harbour slows down, lowers a ladder and waits for a stranger.'
  const attached = [{ url: `${HOME}a.jpg`, description: '', isCover: true }]
  const text = extracted(
    page(BODY),
    prepareText({ html: summary, attached, baseUrl: HOME, postUrl: HOME, source: HOME }).html,
  )
  expect(text.text).toContain(`${summary} ${OPENING}`)
  expect(text.pictures).toEqual([`${HOME}a.jpg`])
})

it('returns the target of a page that is only a meta refresh', () => {
  expect(extract('<meta http-equiv="Refresh" content="0; URL=\'/real\'">')).toEqual({
    kind: 'no-better',
    leadsTo: `${HOME}real`,
  })
})

it('extracts the whole post when one section is much longer than the rest', () => {
  const heavy = `<ul><li><div>${OTHER}</div></li></ul>`
  expect(extracted(page(`<p>${OPENING}</p><h2>Bread</h2>${heavy}<p>The end.</p>`)).html).toMatch(
    /<p>The harbour.*Bread.*The end/s,
  )
})

it('keeps a picture whose credit is a link, and an aside amid the text', () => {
  const figure = '<div><img src="a.png"><p>By <a href="/ann">Ann of the harbour office</a></p></div>'
  const text = extracted(page(`${BODY}${figure}${BODY}<aside><p>By the way, tugs.</p></aside>${BODY}`))
  expect([text.pictures.length, text.text.includes('By the way')]).toEqual([1, true])
})

it('accepts a page of any title for a post with no text, unless its address led elsewhere', () => {
  const kindAt = (url) =>
    extractText(
      { html: page(BODY, 'Harbour Log'), url },
      { title: 'Boarding', feedHtml: '', source: HOME, url: `${HOME}pilot` },
    ).kind
  expect([`${HOME}2024/pilot/`, `${HOME}welcome`, HOME].map(kindAt)).toEqual(['extracted', 'no-better', 'no-better'])
})

it('does not report a teaser as the whole post when the rest is behind a paywall', () => {
  const closed = page(`<p>${OPENING}</p><div class="paywall"></div>`)
  expect(extract(closed, `<p>${OPENING}</p>`)).toEqual({ kind: 'no-better' })
})

const WELSH = '<p>Tanysgrifiwch heddiw i ddarllen gweddill yr erthygl hon a phob erthygl arall ar ein gwefan.</p>'

it.each([
  ['in its own <div>', `<div>${WELSH}</div>`],
  ['that ends by asking the reader to sign in', `${WELSH}<p>Eisoes yn aelod? Mewngofnodwch yma.</p>`],
  ['that links to a login', `${WELSH}<p><a href="/login">Mewngofnodi</a></p>`],
])('refuses an offer to subscribe in any language, %s', (_, offer) => {
  expect(extract(page(`<p>${OPENING}</p>${offer}`), `<p>${OPENING} Read more…</p>`)).toEqual({ kind: 'no-better' })
})

it('accepts a short continuation on the same subject, though it is in its own <div>', () => {
  const rest = 'In foul weather the pilot stays aboard as far as the next harbour, and comes home by train.'
  expect(extracted(page(`<p>${OPENING}</p><div><p>${rest}</p></div>`)).text).toContain(rest)
})

it('takes a post whose page has the name of its site as its title and its h1', () => {
  const html = `<title>Harbour Log</title><h1>Harbour Log</h1><main><h2>${TITLE}</h2>${BODY}</main>`
  expect(extracted(html, '<p>Some thoughts from this week.</p>').text).toContain('lee side')
})
