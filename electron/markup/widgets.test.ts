import { expect, it } from 'vitest'
import { prepare } from './prepare.test-data'

const row = (n, code) => `<tr><td class="blob-num" data-line-number="${n}"></td><td class="blob-code">${code}</td></tr>`
const line = (n, code) =>
  `<div class="ec-line"><div class="gutter"><div class="ln">${n}</div></div><div class="code">${code}</div></div>`
const cell = (code) => `<td class="lntd">\n<pre class="chroma">${code}</pre></td>\n`

it.each([
  ['a row for each line', `<table>${row(1, 'a')}${row(2, '\n')}${row(3, '  <span>b</span>')}</table>`],
  ['a block for each line', `<pre><code>${line(1, 'a')}${line(2, '\n')}${line(3, '<span>  b</span>')}</code></pre>`],
  [
    'a cell of line numbers',
    `<table><tr>${cell('<span class="lnt">1\n</span><span class="lnt">2\n</span>')}${cell('<code>a\n\n  b\n</code>')}</tr></table>`,
  ],
])('makes a plain listing of code with %s', (_, html) => {
  expect(prepare(html).html.replace(/<\/?(?:span|code)>/g, '')).toBe('<pre>a\n\n  b\n</pre>')
})

it('does not mistake a table of numbers and country codes for a code listing', () => {
  expect(prepare('<table><tr><td>1</td><td class="code">GB</td></tr></table>').html).toContain('<table>')
})

it.each([
  ['<div class="admonition warning"><p>Fog</p></div>', '<aside class="callout-warning"><p>Fog</p></aside>'],
  ['<div class="markdown-alert markdown-alert-tip">Tide</div>', '<aside class="callout">Tide</aside>'],
  ['<aside data-box="banner">Tide</aside>', '<aside>Tide</aside>'],
  [
    'feet<label class="margin-toggle">⊕</label><input type="checkbox" class="margin-toggle"><span class="marginnote">Laden</span>',
    'feet<span> <small class="sidenote">Laden</small> </span>',
  ],
  [
    '<figure class="kg-bookmark-card"><a href="/b"><div class="kg-bookmark-title">Buoys</div><img src="/i.png"></a></figure>',
    '<figure><aside class="callout"><a href="https://harbour.example/b">Buoys</a></aside></figure>',
  ],
  [
    '<div class="kg-toggle-card"><h4 class="kg-toggle-heading-text">Why?</h4><div class="kg-toggle-content">Fog</div></div>',
    '<details><summary>Why?</summary>Fog</details>',
  ],
  [
    '<iframe src="" width="0" height="0"><a href="/m/1">x</a></iframe>',
    '<a class="embed-card" href="https://harbour.example/m/1"></a>',
  ],
  ['<h2>Ropes<a href="#ropes">#</a></h2>', '<h2>Ropes</h2>'],
  ['<noscript>Turn on scripts <pre>moor()</pre></noscript>', '<pre>moor()</pre>'],
])('rewrites %j', (html, expected) => expect(prepare(html).html).toBe(expected))

it('keeps an SVG chart of two shapes, and drops an icon of the same shapes', () => {
  const shapes = '<rect width="9" height="9"/><circle r="4"/>'
  expect(prepare(`<svg width="400" height="200">${shapes}</svg>`).html).toContain('<img')
  expect(prepare(`<svg viewBox="0 0 512 512">${shapes}</svg>`).html).toBe('')
})

it.each([
  ['https://s0.wp.com/latex.php?latex=a+%2B+b%5E2&bg=ffffff', 'a + b^2'],
  ['https://latex.codecogs.com/png.latex?%5Cdpi%7B120%7D&space;a+b', 'a+b'],
  ['https://chart.googleapis.com/chart?cht=tx&chl=%5Cpi', '\\pi'],
])('turns the formula picture %s into TeX', (src, tex) => {
  expect(prepare(`<img src="${src}">`)).toMatchObject({ html: `<code class="tex">${tex}</code>`, pictures: [] })
})

it('keeps a formula as a picture if it cannot be typeset', () => {
  expect(prepare('<img src="https://s0.wp.com/latex.php?latex=%5Cxymatrix%7Ba%7D">').pictures).toHaveLength(1)
})

it.each([
  ['<pre><code><table><tr><td>1</td><td><b>a\n</b></td></tr><tr><td>2</td><td>b\n</td></tr></table></code></pre>'],
  ['<table><tr><td>1</td><td><pre>a</pre></td></tr><tr><td>2</td><td><pre>b</pre></td></tr></table>'],
  ['<table><tr><td><pre>a\nb</pre></td></tr></table>'],
  [
    '<table><tr><td class="crayon-nums">1 2</td><td class="crayon-code"><div class="line">a</div><div class="line">b</div>',
  ],
  ['<noscript><code>a\nb</code></noscript>'],
])('makes one listing of %s', (html) => {
  expect(prepare(html).html.replace(/<\/?code>/g, '')).toMatch(/^<pre>a\nb\n?<\/pre>$/)
})

it.each([
  ['<blockquote class="prompt-warning">Fog</blockquote>', '<aside class="callout-warning">Fog'],
  ['<div class="Callout_warning__y2">Fog</div>', '<aside class="callout-warning">Fog'],
  ['<p class="text-warning">Fog</p>', '<p>Fog'],
  [
    '<p>feet<input type="checkbox" class="sidenote-toggle"><small class="margin-note">Laden</small></p>',
    'feet<span> <small',
  ],
  ['<svg viewBox="0 0 400 200"><rect/><rect/></svg>', 'data:image/svg'],
  ['<img src="https://math.jianshu.com/math?formula=x%5E2">', '<code class="tex">x^2'],
  [
    '<iframe src="https://cdn.embedly.com/widgets/media.html?url=https%3A%2F%2Ffar.example%2F1">',
    '"https://far.example/1"',
  ],
])('recognises the markup %s', (html, shown) => expect(prepare(html).html).toContain(shown))
