import fc from 'fast-check'
import { parseFragment, type DefaultTreeAdapterTypes as Tree } from 'parse5'
import { describe, expect, it } from 'vitest'
import { pictureAddress } from '../../shared/local-addresses'
import { HOME, POST, prepare } from './prepare.test-data'
import { readPrepared } from './read-prepared'

describe('content', () => {
  it.each([
    '<pre><code>a &lt; b\n  &amp;&amp; c</code></pre>',
    '<table><tr><th scope="col">Tide</th><td colspan="2"></td></tr></table>',
    '<math display="block"><mfrac><mi>a</mi><mn>2</mn></mfrac></math>',
    '<p dir="rtl" lang="he">שלום</p>',
    '<details open><summary>More</summary>Text</details>',
    '<ol start="3" reversed><li>Three</li></ol>',
    '<ruby>港<rt>みなと</rt></ruby>',
    '<a href="mailto:pilot@harbour.example">Write</a>',
  ])('keeps %s', (html) => expect(prepare(html).html).toBe(html))

  it.each([
    ['<p onclick="x()" style="color:red" class="sidebar">a</p>', '<p>a</p>'],
    ['a<script>x()</script><style>p{}</style><template>b</template>', 'a'],
    ['<a href=" jav&#x09;ascript:x()">a</a><a href="file:///etc">b</a><a href="homing://app/">c</a>', 'abc'],
    ['<a class="embed-card" href="../about" target="_top">a</a>', `<a href="${HOME}about">a</a>`],
    ['<form action="/x">a<input><select><option>b</select></form>', '<div>a</div>'],
    ['<font><tt>a</tt></font>', '<code>a</code>'],
    ['<p style="direction: rtl">a</p>', '<p dir="rtl">a</p>'],
    ['<li><input type="checkbox" checked> a</li>', '<li>☑ a</li>'],
    ['<pre>a<span>  </span>b</pre>', '<pre>a  b</pre>'],
    ['<math><mi>x</mi><annotation>x</annotation></math><span class="katex-html">x</span>', '<math><mi>x</mi></math>'],
    ['<p> </p><script>x()</script>', ''],
  ])('turns %s into %s', (html, expected) => expect(prepare(html).html).toBe(expected))

  it('applies xml:base only inside its element', () => {
    const { pictures } = prepare('<div xml:base="/a/"><img xml:base="b/" src="1"/><img src="2"/></div><img src="3"/>')
    expect(pictures).toEqual([`${HOME}a/b/1`, `${HOME}a/2`, `${HOME}log/3`])
  })

  it.each([
    ['<picture><source data-srcset="/a.jpg"><img src="/img/placeholder.png"></picture>', ['a.jpg']],
    ['<img src="/loading.svg" data-url="/a.jpg"><img data-original-src="/b.jpg">', ['a.jpg', 'b.jpg']],
    ['<img src="/loading.png">', ['loading.png']],
    ['<img src="/a" hidden><img src="/b" style="width:0;height:0"><img src="/c" width="2" height="2">', []],
  ])('finds in %s the pictures %j', (html, names) => {
    expect(prepare(html).pictures).toEqual(names.map((name) => HOME + name))
  })

  it('gives plain text, an excerpt and a count of words', () => {
    expect(prepare('<h2>High</h2><p>wa<b>ter</b>&nbsp;at<br>\n noon</p>')).toMatchObject({
      text: 'High water at noon',
      words: 4,
    })
    expect(prepare('tide '.repeat(100)).excerpt).toMatch(/^(tide ){40,45}tide…$/)
    expect(prepare('今天的港口天气很好'.repeat(10)).words).toBe(46)
  })
})

describe('footnotes', () => {
  it.each(['#fn:1', '#fn%3A1', `${POST}#fn:1`, 'http://www.harbour.example/log/pilot/#fn:1'])(
    'links %s to its note',
    (href) => {
      expect(prepare(`<a href="${href}">1</a><p id="fn:1">Note</p>`, { postUrl: `${POST}?utm_source=rss` }).html).toBe(
        '<a href="#post-fn:1">1</a><p id="post-fn:1">Note</p>',
      )
    },
  )

  it('keeps an empty named anchor as a target', () => {
    expect(prepare('<a href="#n">1</a><a name="n"></a>').html).toContain('<span id="post-n">')
  })

  it('points a link to the post’s page if its target is not in the text', () => {
    expect(prepare('<a href="#comments">3</a>', { baseUrl: HOME }).html).toContain(`href="${POST}#comments"`)
  })
})

describe('pictures', () => {
  const BLANK = 'data:image/gif;base64,R0lGODlhAQABAAAAACw='

  it.each([
    '<img src="/a.png#x">',
    '<img src="/s.png" srcset="/s.png 400w, /a.png 1600w, /huge.png 5000w">',
    '<img srcset="/w_1,h_2/s.png, /a.png 2x">',
    `<img src="${BLANK}" data-src="/a.png">`,
    '<img src="/s.png" data-lazy-srcset="/a.png 800w">',
    '<picture><source type="image/jxl" srcset="/j.jxl"><source srcset="/a.png"><img></picture>',
    `<img src="${BLANK}"><noscript>Turn on scripts <img src="/a.png"></noscript>`,
    '<img data-src="/a.png"> <noscript><img src="/b.png"></noscript>',
    '<object type="image/png" data="/a.png"></object>',
  ])('makes one local picture of %s', (html) => {
    const prepared = prepare(html)
    expect(prepared.html.replace(/ data-fallbacks="[^"]*"/, '')).toBe(
      `<img src="${pictureAddress(`${HOME}a.png`)}" alt="" />`,
    )
    expect(prepared.pictures).toEqual([`${HOME}a.png`])
  })

  it.each([
    '<img src="/p.gif" width="1" height="1">',
    '<img src="/p.gif" style="width: 0px">',
    '<img src="/p.gif" style="display:none">',
    '<a href="/share"><img src="http://feeds.feedburner.com/~ff/log?i=1"></a>',
    '<img src="/p.php?idsite=8">',
    `<img src="${BLANK}">`,
    '<img src="data:text/html,hello">',
    '<img src="homing://picture/x">',
    '<img src="http://192.168.1.1/a.png"><video src="http://localhost/a.mp4"></video>',
    '<svg width="16"><path/><path/><path/></svg>',
  ])('drops %s', (html) => expect(prepare(html)).toMatchObject({ html: '', pictures: [] }))

  it('lets a private feed show private pictures', () => {
    expect(prepare('<img src="http://nas/a.png">', { source: 'http://nas/feed' }).pictures).toHaveLength(1)
  })

  it('keeps a real inline picture, and lists a repeated one once', () => {
    const inline = `data:image/gif;base64,${btoa('GIF89a'.padEnd(300))}`
    const { html, pictures } = prepare(`<img src="${inline}"><img src="/a.png"><img src="/a.png">`)
    expect(html).toContain(inline)
    expect(pictures).toHaveLength(1)
  })

  it('turns a picture of an emoji back into the emoji', () => {
    expect(prepare('<img class="wp-smiley" src="/1f642.png" alt="🙂">').html).toBe('🙂')
  })

  it('turns an inline diagram into a picture', () => {
    const { html } = prepare(
      '<svg viewBox="0 0 9 9" onload="x()"><title>Berths</title><script>x()</script><rect/><rect/><text>A</text></svg>',
    )
    const [, encoded = ''] = /^<img src="data:image\/svg\+xml;base64,(.*)" alt="Berths" \/>$/.exec(html) ?? []
    expect(atob(encoded)).toMatch(/^<svg viewBox="0 0 9 9" xmlns="[^"]+"><title>Berths<\/title><rect>/)
  })
})

describe('players', () => {
  it('does not autoplay or preload video', () => {
    expect(prepare('<video autoplay poster="/a.png"><source src="/a.mp4" type="video/mp4">No</video>').html).toBe(
      `<video controls preload="none" poster="${pictureAddress(`${HOME}a.png`)}">` +
        `<source src="${HOME}a.mp4" type="video/mp4" /></video>`,
    )
  })

  it.each([
    [
      '<iframe src="//www.youtube-nocookie.com/embed/a-1?rel=0" title="Docking">x</iframe>',
      'https://www.youtube.com/watch?v=a-1',
      'Docking',
    ],
    [
      '<object><param name="movie" value="http://youtube.com/v/a1"><embed src="/b"></object>',
      'https://www.youtube.com/watch?v=a1',
      '',
    ],
    ['<iframe src="https://player.vimeo.com/video/12"></iframe>', 'https://vimeo.com/12', ''],
    ['<embed src="https://maps.example/1">', 'https://maps.example/1', ''],
  ])('makes a card of %s', (html, href, label) => {
    expect(prepare(html).html).toBe(`<a class="embed-card" href="${href}">${label}</a>`)
  })

  it('drops an invisible frame, and one with no address', () => {
    expect(prepare('<iframe src="/count" width="0"></iframe><iframe srcdoc="<p>a"></iframe>').html).toBe('')
  })
})

describe('bad markup', () => {
  it.each(['<div>', '<b><i>', '<svg>', '<object>', '<noscript>', '<a href="/a"><b>', '</p>', '<picture>'])(
    'keeps the text before %s repeated fifty thousand times',
    (tag) => expect(prepare(`first ${tag.repeat(50_000)}`).text).toBe('first'),
  )

  it('keeps the text, but no script, from beyond the nesting limit', () => {
    const { html, text } = prepare(`${'<div>'.repeat(5000)}deep<script>x()</script>`)
    expect(text).toBe('deep')
    expect(html.match(/<div>/g)).toHaveLength(500)
  })

  const tag = fc.constantFrom(
    ...'p a img div script style svg math mtext table td iframe noscript video source picture textarea xmp title form object'.split(
      ' ',
    ),
  )
  const attribute = fc
    .tuple(
      fc.constantFrom('src', 'href', 'srcset', 'data-src', 'poster', 'onerror', 'style', 'id', 'class', 'title'),
      fc.constantFrom(
        'javascript:x()',
        '//far.example/a',
        '#a',
        '</noscript><img src=x onerror=x()>',
        '\0',
        '&#0;',
        '',
      ),
    )
    .map(([name, value]) => ` ${name}="${value}"`)
  const markup = fc
    .array(
      fc.oneof(
        fc.tuple(tag, fc.array(attribute, { maxLength: 3 })).map(([name, all]) => `<${name}${all.join('')}>`),
        tag.map((name) => `</${name}>`),
        fc.constantFrom('<!--', '-->', '<![CDATA[', '&lt;script&gt;', '\0', '<', '"'),
        fc.string({ unit: 'binary', maxLength: 5 }),
      ),
      { maxLength: 30, size: 'max' },
    )
    .map((parts) => parts.join(''))

  const elementsOf = (parent: Tree.ParentNode): Tree.Element[] =>
    parent.childNodes.flatMap((node) => ('tagName' in node ? [node, ...elementsOf(node)] : []))

  it('leaves no script, event handler or remote picture in random markup', () => {
    const property = fc.property(markup, (html) => {
      for (const { tagName, attrs } of elementsOf(parseFragment(prepare(html).html))) {
        expect(tagName).not.toMatch(/^(script|style|iframe|object|form|svg|noscript)$/)
        for (const { name, value } of attrs) {
          expect(name).not.toMatch(/^on|^style$|srcset/)
          if (name === 'href') expect(value).toMatch(/^(https?:|mailto:|#post-)/)
          if (name === 'id') expect(value).toMatch(/^post-/)
          if (name === 'poster' || (name === 'src' && tagName === 'img')) expect(value).toMatch(/^(homing:|data:image)/)
        }
      }
    })
    fc.assert(property, { seed: 6, numRuns: 1000 })
  })

  it('reads the same text and pictures back from what it made of random markup', () => {
    const property = fc.property(markup, (html) => {
      const prepared = prepare(html)
      const { text, pictures } = readPrepared(prepared.html)
      expect(text).toBe(prepared.text)
      expect(pictures).toEqual(prepared.pictures)
    })
    fc.assert(property, { seed: 7, numRuns: 1000 })
  })
})

it('leaves footnote marks and link cards out of the excerpt', () => {
  const html = '<iframe src="https://player.example/1"></iframe><p>Slack water<a href="#n">[1]</a> is brief.</p>'
  expect(prepare(`${html}<p id="n">See <a href="#n">above</a>.</p>`).excerpt).toBe('Slack water is brief. See above.')
})

it('decodes entities once, and not in a script', () => {
  const html =
    '<p>&amp;lt; &eacute &#x1F30A; <a href="/a?x=1&amp;y=2&copy=3">b</a></p><script type="math/tex">a &lt b</script>'
  expect(prepare(html).html).toBe(
    `<p>&amp;lt; é 🌊 <a href="${HOME}a?x=1&amp;y=2&amp;copy=3">b</a></p><code class="tex">a &amp;lt b</code>`,
  )
})
