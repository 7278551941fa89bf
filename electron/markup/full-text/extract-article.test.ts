import { describe, expect, it } from 'vitest'
import { prepareText } from '../prepare-text'
import { extractArticle } from './extract-article'
import { pageDocument } from './page-document'

const PAGE_URL = 'https://harbour.example/log/pilot'
const prose = (count, subject = 'pilot') =>
  Array.from(
    { length: count },
    (_, n) =>
      `<p>The ${subject} boards ${n + 2} miles out, in any weather, and takes the wheel from there to the quay.</p>`,
  ).join('')

function read(body: string, url = PAGE_URL, head = '') {
  const article = extractArticle(pageDocument(`<title>The pilot | Harbour</title>${head}<body>${body}`), url)
  return { ...article, ...prepareText({ html: article.html, baseUrl: url, postUrl: url, source: url }) }
}
const readInsideArticle = (part: string) => read(`<article><h1>The pilot</h1>${prose(6)}${part}${prose(4)}</article>`)

it.each([
  ['<p>On <span style="text-decoration:line-through">Monday</span> Friday</p>', '<s>Monday</s>'],
  ['<p style="white-space:pre-wrap">Ropes\nLetters</p>', 'Ropes<br />Letters'],
  ['<p><mjx-container><svg width="1ex"><path d="M1"/></svg></mjx-container></p>', 'class="formula"'],
  ['<div class=" highlight hl-ipython3"><pre>moor()</pre></div>', '<pre class="language-ipython3">'],
  ['<h2 id="Ropes">Ropes<a href="#Ropes">¶</a></h2>', 'Ropes</h2>'],
  ['<p><video src="/a.mp4"></video></p>', 'a.mp4'],
  ['<figure><noscript><img src="/gull.png"></noscript></figure>', 'gull.png'],
  ['<ul><li><input type="checkbox" checked> Moor</li></ul>', '☑ Moor'],
  ['<div class="highlight"><div><span class="comment"># slack</span></div><div>moor()</div></div>', '# slack'],
  ['<h2 class="header">Ropes</h2>', 'Ropes</h2>'],
  ['<div class="section-header"><h2>Ropes</h2></div>', 'Ropes</h2>'],
  ['<div class="share-heading"><h2 id="social">Ropes</h2></div>', 'Ropes</h2>'],
  [
    '<section id="related-work"><h2>2. Related work</h2><p>See <a href="/a">Ann on knots</a>.</p></section>',
    'Ann on knots',
  ],
  ['<section id="comments"><h2>Comments</h2><p>They start with a hash.</p></section>', 'with a hash'],
  ['<h3><button aria-expanded="false">Why?</button></h3>', 'Why?'],
  ['<p><button><img src="/hull.jpg"></button></p>', 'hull.jpg'],
  ['<div class="image-share"><img src="/hull.jpg"><button>Pin it</button></div>', 'hull.jpg'],
  ['<p><img class="social-share" src="/hull.jpg"></p>', 'hull.jpg'],
  ['<div><object data="/chart.svg"></object></div>', 'chart.svg" alt'],
  ['<div><p><a href="/a">The inquiry</a> and <a href="/b">its report</a></p></div>', 'its report'],
  ['<ul><li><a href="/a">Knots</a></li><li><a href="/b">Splices</a></li><li><a href="/c">Bends</a></li></ul>', 'Bends'],
  ['<aside><p>By the way, tugs.</p></aside>', 'tugs'],
  ['<blockquote><p>Aye.</p><footer class="author">Ann</footer></blockquote>', 'Ann'],
  ['<h2><span class="share-title">Ropes</span></h2>', 'Ropes'],
  [`<section id="sec-related"><h2>Prior art</h2>${prose(3, 'tug')}</section>`, 'Prior art'],
  ['<table><tr><td>Tugs</td><td><div class="market-share">41%</div></td></tr></table>', '41%'],
  ['<a class="image-popup" href="/hull.jpg"><img src="/hull-small.jpg"></a>', 'hull-small'],
  ['<div class="kg-card"><a href="/plan.pdf"><div class="kg-file-card-contents">Plan</div></a></div>', 'Plan'],
  ['<p>Nine feet<sup><a href="#n1">1</a></sup></p><footer><p id="n1">1. When laden</p></footer>', 'When laden'],
  ['<script src="https://gist.github.com/ada/5f1c.js"></script>', 'href="https://gist.github.com/ada/5f1c"'],
])('keeps %j', (part, expected) => expect(readInsideArticle(part).html).toContain(expected))

it.each([
  '<div class="share-buttons"><a href="/x">Junk</a></div>',
  '<div class="newsletter"><p>Junk, every week, in your inbox, for as long as you care to have it there.</p></div>',
  '<form><p>Junk</p><input type="email"></form>',
  '<div><div><h3><a href="/a">Junk</a></h3></div><div><h3><a href="/b">More</a></h3></div></div>',
  '<div id="comments"><h2>Comments</h2><div class="comment"><p>Junk</p></div></div>',
  '<pre><button>Junk</button><code>moor()</code></pre>',
])('drops %j', (part) => expect(readInsideArticle(part).text).not.toContain('Junk'))

describe('the top of an article', () => {
  it.each([
    '<p class="date">4 June 2024</p>',
    '<div>By <a href="/ann">Ann</a> · 5 min read</div>',
    '<div><div>Author</div><div class="authors"><p>Ann</p></div><div>Published</div><p>June 4, 2024</p></div>',
    '<a href="/log">← Back to the log</a>',
  ])('loses the title and %j', (credit) => {
    expect(read(`<article><h1>The pilot</h1>${credit}${prose(5)}</article>`).text).toMatch(/^The pilot boards 2/)
  })

  it.each([
    '<p>We sailed again on 4 June 2024.</p>',
    '<p>By the old quay</p>',
    '<p>2024年6月4日に京都の港へ行きました。</p>',
    '<h2>4 June 2024</h2>',
  ])('keeps %j', (line) => {
    expect(read(`<article><h1>The pilot</h1>${line}${prose(5)}</article>`).text).toContain(line.replace(/<.*?>/g, ''))
  })

  it('has the subtitle and the lead picture, and not the author’s avatar', () => {
    const header = `<header><h1>The pilot</h1><p class="subtitle">A climb at sea</p><img class="avatar" src="/ann.jpg">
      <figure><img src="/ladder.jpg"></figure></header>`
    const { text, pictures } = read(`<article>${header}<div class="entry-content">${prose(5)}</div></article>`)
    expect([text.slice(0, 24), pictures]).toEqual(['A climb at sea The pilot', ['https://harbour.example/ladder.jpg']])
  })
})

it.each([
  ['/log/pilot/ladder.jpg', 1],
  ['/log/pilot/og.png', 0],
  ['/logo.png', 0],
])('given the og:image %s, adds %i cover pictures', (address, count) => {
  const head = `<meta property="og:image" content="${address}">`
  expect(read(`<h1>The pilot</h1><div>${prose(5)}</div>`, `${PAGE_URL}/`, head).pictures).toHaveLength(count)
})

it('shows each tab’s panel under its label', () => {
  const tabs =
    '<div role="tablist"><button role="tab" aria-controls="b">Ebb</button></div><div id="b" role="tabpanel" hidden>Wait.</div>'
  expect(readInsideArticle(tabs).text).toContain('Ebb Wait.')
})

it.each(['<p>Update, 2024-06-04: mended</p>', '<p>Published in Pilots’ Monthly</p>'])(
  'keeps the author’s own %j',
  (line) => {
    const { text } = read(`<h1>The pilot</h1><div class="entry-content">${line}${prose(5)}${line}</div>`)
    expect(text).toMatch(/^(?:Update|Published).*(?:mended|Monthly)$/)
  },
)

it('keeps the page’s only h1 when it heads a section, and the text before it', () => {
  expect(read(`<div>${prose(1)}<h1>Ladders</h1>${prose(9)}</div>`).text).toMatch(/^The pilot.*Ladders/)
})

it('includes a footnote from below the article, whose id is on its number', () => {
  const body = `<div class="entry-content">${prose(5)}<p>Aye<a href="#fn1">1</a></p></div>`
  expect(read(`${body}<footer><p><a id="fn1">1</a> When laden.</p></footer>`).text).toMatch(/When laden\.$/)
})

describe('the extent of an article', () => {
  const other = `<h2>Bread</h2>${prose(20, 'baker')}`

  it.each([
    `<main><article><h1>The pilot</h1>${prose(3)}</article><article>${other}</article></main>`,
    `<div class="story"><h1>The pilot</h1>${prose(3)}</div><div class="story">${other}</div>`,
    `<main><article><h1>The pilot</h1>${prose(3)}</article></main><div>${other}</div>`,
    `<main><article><h1>The pilot</h1>${prose(7)}</article></main><div><div class="story">${other}</div></div>`,
    `<div class="post"><h1>The pilot</h1>${prose(1)}</div><div id="comments">${prose(20, 'baker')}</div>`,
  ])('ends before a longer text (%#)', (body) => {
    expect(read(body).text).toMatch(/^The pilot boards(?!.*baker)/)
  })

  it.each([
    `<main><h1>The pilot</h1><section>${prose(2, 'tug')}</section><section>${prose(20)}</section></main>`,
    `<div class="layout-sidebar-left"><h1>The pilot</h1><div>${prose(9, 'tug')}</div></div><div>${prose(1)}</div>`,
    `<h1>The pilot</h1><div>${prose(9)}<template id="P:1"></template></div><div hidden id="S:1">${prose(1, 'tug')}</div>`,
  ])('has all its parts (%#)', (body) => expect(read(body).text).toContain('The tug'))

  it('is the picture of a post that has no words', () => {
    const form = `<form>${prose(2)}<textarea></textarea></form>`
    expect(read(`<article><h1>The pilot</h1><img src="/quay.jpg"></article>${form}`)).toMatchObject({
      text: '',
      pictures: ['https://harbour.example/quay.jpg'],
    })
  })
})

describe('a discussion', () => {
  const messages = (name: string) =>
    ['Ann', 'Bo', 'Cy']
      .map(
        (
          author,
        ) => `<div class="${name}"><div><a href="/members/${author}">${author}</a> Joined 2009 <time>4 June</time></div>
          <div class="${name}-body">${prose(1, `tug of ${author}`)}<div class="signature">Fair winds</div></div></div>`,
      )
      .join('')

  it('has each message under its author and date, even inside <noscript>', () => {
    const { kind, starter, text } = read(`<noscript><h1>The pilot</h1>${messages('post')}</noscript>`)
    expect([kind, starter]).toEqual(['thread', 'Ann'])
    expect(text).toMatch(/^Ann · 4 June The tug of Ann [^·]+quay\. Bo · 4 June .* Cy · 4 June .*quay\.$/)
  })

  const commented = `<article><h1>The pilot</h1>${prose(2)}</article><div class="comments">${messages('comment')}</div>`

  it('starts with the text that the replies answer', () => {
    expect(read(commented, 'https://forum.example/pilot').text).toMatch(/^The pilot boards.*Ann · 4 June/)
  })

  it('is not found in the comments on a blog post', () => expect(read(commented).text).not.toContain('Ann'))
})

it.each([
  ['<a href="?page=2">Next</a>', `${PAGE_URL}?page=2`],
  ['<a href="/log/pilot/2/">2</a>', `${PAGE_URL}/2/`],
  ['<a href="/log/pilot-2.html">2</a>', `${PAGE_URL}-2.html`],
  ['<a rel="next" href="/log/pilot-2">The pilot, again</a>', null],
  ['<a rel="next" href="/log/tug">Next</a>', null],
  ['<a href="/log/pilot/comment-page-2/">2</a>', null],
  ['<div class="comments"><a href="?page=2">2</a></div>', null],
  ['<a href="/log/?page=2">2</a>', null],
  ['<ul class="pager"><li><a href="?page=1">2</a><li><a href="?page=2">3</a></ul>', `${PAGE_URL}?page=1`],
  ['<a href="?start=1">Next</a>', `${PAGE_URL}?start=1`],
  ['<a href="?page=2&from=pager">Next</a>', `${PAGE_URL}?page=2&from=pager`],
  ['<a href="pilot_2.html">下一页</a>', `${PAGE_URL}_2.html`],
  ['<div class="pagination">1 <a href="ladders">2</a></div>', 'https://harbour.example/log/ladders'],
  ['<div class="pagination"><a href="tugs">1</a> <a href="ladders">2</a> 3</div>', null],
  ['<div class="pagination">1 <a href="/page/2/">2</a></div>', null],
])('given %j, finds the next page at %s', (link, expected) => expect(readInsideArticle(link).nextPage).toBe(expected))

describe('a story below the article', () => {
  const bread = '<p>Sourdough wants flour, water, salt and patience, and rewards a cold night of proving.</p>'.repeat(
    20,
  )
  const below = (more) => read(`<div><h1>The pilot</h1>${prose(6)}</div>${more}`).text

  it.each([`<div><h1>Bread</h1>${bread}</div>`, `<div class="up-next"><h2>Bread</h2>${bread}</div>`])(
    'is left out',
    (story) => expect(below(story)).toMatch(/^The pilot boards(?!.*Sourdough)/),
  )

  it('is not confused with a section that has an h1', () => {
    expect(below(`<div><h1>Tugs</h1>${prose(9, 'tug')}</div>`)).toContain('The tug boards')
  })
})

it('leaves out a link to the next page, unless it is part of a sentence', () => {
  const { text } = readInsideArticle('<p>See <a href="?page=2">the tables</a>.</p><p><a href="?page=2">Next</a></p>')
  expect(text).toContain('See the tables. The pilot')
})

it('reads a story with its replies as a thread on a site that names no generator', () => {
  const reply = (name) =>
    `<li class="comment"><a href="/~${name}">${name}</a><div class="comment_text">${prose(2, name)}</div></li>`
  const story = `<div class="story_liner"><a href="https://far.example/">The pilot</a></div><div>${prose(2)}</div>`
  const { kind, text } = read(`${story}<ol class="comments">${['ada', 'bob', 'eve'].map(reply).join('')}</ol>`)
  expect([kind, text]).toEqual(['thread', expect.stringMatching(/The pilot boards.*ada The ada.*eve The eve/)])
})
