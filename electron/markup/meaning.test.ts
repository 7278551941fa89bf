import { describe, expect, it } from 'vitest'
import { HOME, POST, prepare } from './prepare.test-data'
import { fallbacksOf, readPrepared } from './read-prepared'

const link = (href: string, text = href) => `<a href="${href}">${text}</a>`

it.each([
  ['Tugs.\n\n00:00 Hello\n04:10 Ropes', '<p>Tugs.</p><p>00:00 Hello<br />04:10 Ropes</p>'],
  [
    'The harbour pilot boards two miles out, in\n  any weather.',
    '<p>The harbour pilot boards two miles out, in any weather.</p>',
  ],
  [`See (${HOME}a_(b)).`, `See (${link(`${HOME}a_(b)`)}).`],
  [
    '<p>At www.harbour.com, or main.rs</p>',
    `<p>At ${link('https://www.harbour.com/', 'www.harbour.com')}, or main.rs</p>`,
  ],
  [`${HOME}a。次`, `${link(`${HOME}a`)}。次`],
  [`Cut at ${HOME}lo…`, `Cut at ${HOME}lo…`],
  [`<code>${HOME}</code>${link(POST, HOME)}`, `<code>${HOME}</code>${link(POST, HOME)}`],
  ['<p style="white-space:pre-wrap">a\n  <b>b\nc</b></p>', '<p>a<br />&nbsp;&nbsp;<b>b<br />c</b></p>'],
  ['<div style="white-space:pre;font-family:Menlo,monospace">a\n b</div>', '<pre>a\n b</pre>'],
  ['<span style="text-decoration: underline line-through">a</span>', '<span><s>a</s></span>'],
  ['a<div style="display: none">b</div><p hidden>c</p><i style="max-height:0;overflow:hidden">d</i>', 'a'],
  ['<div style="display:none">All of it</div>', 'All of it'],
  ['<a href="#n">1</a><p id="n" hidden>Note</p>', '<a href="#post-n">1</a><p id="post-n">Note</p>'],
  ['a<pre hidden>b</pre>', 'a<details><summary></summary><pre>b</pre></details>'],
  ['<table><tr><td style="text-align: right">1</td></tr></table>', '<table><tr><td align="right">1</td></tr></table>'],
  [
    '<div class="language-ruby highlighter-rouge"><pre><code>a</code></pre></div>',
    '<div><pre class="language-ruby"><code>a</code></pre></div>',
  ],
  ['<table><tr><td class="gutter"><pre>1\n2</pre></td><td><pre>a\nb</pre></td></tr></table>', '<pre>a\nb</pre>'],
  ['<p>If $x<y$, an Option<T></p><p>b</p>', '<p>If $x&lt;y$, an Option&lt;T&gt;</p><p>b</p>'],
  ['<script type="math/tex">a<b^2</script>', '<code class="tex">a&lt;b^2</code>'],
  ['Tugs.\n\n00:00 <b>Hello</b>\n04:10 Ropes', 'Tugs.<br /><br />00:00 <b>Hello</b><br />04:10 Ropes'],
  ['<h2 style="text-decoration:line-through">a</h2>', '<h2><s>a</s></h2>'],
  [
    '<table><col align="RIGHT"><tr><td>1</td><td align="x">2</td></tr><tr align="center"><td>3</td></tr></table>',
    '<table><col /><tr><td align="right">1</td><td>2</td></tr><tr><td align="center">3</td></tr></table>',
  ],
  ['<mfenced><mi>a</mi> <mi>b</mi></mfenced>', '<mrow><mo>(</mo><mi>a</mi><mo>,</mo><mi>b</mi><mo>)</mo></mrow>'],
  ['<pre><span class="ln">1</span>a</pre>', '<pre>a</pre>'],
  ['<script type="math/tex; mode=display">% <![CDATA[\na %]]></script>', '<code class="tex-display">a</code>'],
  [
    '<mjx-container><svg width="1ex"><path/></svg><mjx-assistive-mml><math><mi>x</mi></math></mjx-assistive-mml></mjx-container>',
    '<math><mi>x</mi></math>',
  ],
  [
    '<lite-youtube videoid="a1" playlabel="Play: Knots"></lite-youtube>',
    '<a class="embed-card" href="https://www.youtube.com/watch?v=a1">Knots</a>',
  ],
])('turns %j into %j', (html, expected) => expect(prepare(html).html).toBe(expected))

it('keeps a one-letter SVG formula, with the path that it uses from another SVG', () => {
  const { html } = prepare(
    '<svg style="display:none"><defs><path id="x" d="M1"/></defs></svg><svg width="1ex" aria-hidden="true"><use href="#x"/></svg>',
  )
  expect(atob(/^<img src="[^,]+,([^"]+)" alt="" class="formula" \/>$/.exec(html)?.[1] ?? '')).toContain('d="M1"')
})

it('shows furigana, and leaves it out of the text', () => {
  const { html, text, excerpt } = prepare('<ruby>漁<rp>(</rp><rt>ぎょ</rt><rp>)</rp></ruby>船')
  expect(html).toContain('ぎょ')
  expect([text, excerpt, readPrepared(html).text]).toEqual(['漁船', '漁船', '漁船'])
})

it.each([
  ['<p><img data-src="/a.png"></p><p><noscript><img src="/b.png"></noscript></p>', ['a.png', 'b.png']],
  ['<img data-src="/a.png" alt="A"><noscript><img src="/b.png" alt="B"></noscript>', ['a.png', 'b.png']],
  ['<p><img data-src="/quay.png"></p><p><noscript><img src="/quay-30x20.png"></noscript></p>', ['quay.png']],
  ['<noscript><img src="/quay.png"></noscript><img data-src="/quay.webp">', ['quay.png']],
])('finds in %s the pictures %j', (html, names) => {
  expect(prepare(html).pictures).toEqual(names.map((name) => HOME + name))
})

it.each([
  ['<img src="/a.png" srcset="/b.png 2x">', ['a.png']],
  ['<img src="a.png">', ['log/pilot/a.png', 'a.png']],
  ['<img src="/blur.png" data-src="/a.png">', []],
])('gives %s the fallbacks %j', (markup, names) => {
  const { html, pictures } = prepare(markup)
  expect(fallbacksOf(html, pictures[0] ?? '')).toEqual(names.map((name) => HOME + name))
})

describe('an attached picture', () => {
  const attached = [{ url: `${HOME}quay.jpg`, description: 'The <quay>', isCover: true }]

  it('shows with its description, which stays out of the excerpt', () => {
    const prepared = prepare('<p>Dawn</p>', { attached })
    expect(prepared.html).toContain('<figcaption>The &lt;quay&gt;</figcaption></figure><p>Dawn</p>')
    expect(prepared).toMatchObject({ ...readPrepared(prepared.html), excerpt: 'Dawn' })
  })

  it('is left out when the text has it in another size', () => {
    const other = 'https://cdn.example/x/quay-300x200.webp?w=3'
    expect(prepare(`<img src="${other}">`, { attached }).pictures).toEqual([other])
  })

  it('is shown when the text’s picture differs only in its query string', () => {
    const chart = (id) => `${HOME}chart.png?id=${id}`
    expect(prepare(`<img src="${chart(1)}">`, { attached: [{ ...attached[0], url: chart(2) }] }).pictures).toHaveLength(
      2,
    )
  })

  it('shows after a text that breaks off inside a comment', () => {
    expect(prepare('Dawn<!-- cut', { attached }).pictures).toEqual([`${HOME}quay.jpg`])
  })
})
