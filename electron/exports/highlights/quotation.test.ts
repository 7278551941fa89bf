import fc from 'fast-check'
import { getOuterHTML } from 'domutils'
import { expect, test } from 'vitest'
import type { Highlight } from '../../../shared/highlights'
import { plainTextOf } from '../../../shared/plain-text'
import { parseMarkup } from '../../markup/tree'
import { articleAsMarkdown } from '../markdown/markdown'
import { printPage } from '../print-page'
import { exported } from '../samples.test-data'
import { annotatedHtml } from './annotated'
import { TextCutter } from './cut-text'
import { attribution, quoterFor } from './quotation'

const HTML = `<h2>Tides &amp; times</h2><p>The <em>spring</em> tide 🌊 is <a href="https://a.example/">higher</a>.</p>
  <p>It turns<br>at six.</p><pre class="language-js">if (a &lt; b) {\n  sail()\n}</pre>
  <ul><li>One rope</li><li>Two knots</li></ul><table><tr><th>Port</th><th>Depth</th></tr><tr><td>Wick</td><td>4</td></tr></table>
  <p><ruby>港<rt>みなと</rt></ruby>へ <span data-added>Label</span> הנמל סגור</p>`

function spanOf(html: string, from: string, to = from) {
  const text = plainTextOf(html)
  const start = text.indexOf(from)
  return { start, end: text.indexOf(to, start) + to.length }
}

test('cutting out or marking any span of the markup gives that span of the plain text', () => {
  const text = plainTextOf(HTML)
  const cutter = new TextCutter(parseMarkup(HTML))
  fc.assert(
    fc.property(fc.nat(text.length - 1), fc.integer({ min: 1, max: 60 }), (start, length) => {
      const span = { start, end: start + length }
      const words = text.slice(span.start, span.end).trim()
      const htmlOf = (root: ReturnType<typeof parseMarkup>) => getOuterHTML(root.children, { encodeEntities: 'utf8' })
      expect(plainTextOf(htmlOf(cutter.passage(span)))).toBe(words)
      const marked = htmlOf(cutter.marked([span], () => []))
      expect(plainTextOf(marked)).toBe(text)
      const inMarks = [...marked.matchAll(/<mark>(.*?)<\/mark>/gs)].map(([, inner]) => plainTextOf(inner))
      expect(inMarks.join('').replaceAll(' ', '')).toBe(words.replaceAll(' ', ''))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test.each([
  ['spring', 'It', '> *spring* tide 🌊 is [higher](https://a.example/).\n>\n> It'],
  ['a < b', 'sail()', '> ```\n> a < b) {\n>   sail()\n> ```'],
  ['Tides', 'Tides', '> Tides'],
  ['rope', 'rope', '> rope'],
  ['rope', 'Two', '> - rope\n> - Two'],
  ['Wick', 'Wick', '> Wick'],
  ['Port', '4', '> | Port | Depth |\n> | - | - |\n> | Wick | 4 |'],
])('from "%s" to "%s" is quoted with its markup', (from, to, markdown) => {
  expect(quoterFor(HTML)(spanOf(HTML, from, to))).toBe(markdown)
})

test('a formula is quoted and marked whole', () => {
  const html = String.raw`<p>So \(a^2 + b^2\) holds.</p><p>$$<br>x_1 = 2<br>$$</p>`
  expect(quoterFor(html)(spanOf(html, 'b^2', 'holds'))).toBe('> $a^2 + b^2$ holds')
  const highlights = [highlightOf(html, 'b^2'), highlightOf(html, 'x_1')]
  expect(printPage({ ...exported(''), html: annotatedHtml(html, highlights) }).match(/<mark><math/g)).toHaveLength(2)
})

test('the title and author under a quotation are escaped', () => {
  expect(attribution(exported('', { title: 'A [b](c) <i>', author: '*Ada*' }))).toBe(
    String.raw`— \*Ada\*, [A \[b\](c) \<i>](https://harbour.example/pilot)`,
  )
})

function highlightOf(html: string, exact: string, note = ''): Highlight {
  const span = plainTextOf(html).includes(exact) ? spanOf(html, exact) : null
  return { id: exact, articleId: 1, exact, note, createdAt: 0, attached: span !== null, span, textId: null }
}

test('an export marks the passages, and lists them with their notes, detached ones too', () => {
  const highlights = [
    highlightOf(HTML, 'tide 🌊', '<script>x</script>\n# no heading'),
    highlightOf(HTML, 'sail()', 'In code'),
    highlightOf(HTML, 'Gone by now', 'Still mine'),
  ]
  const article = { ...exported(''), html: annotatedHtml(HTML, highlights) }
  const markdown = articleAsMarkdown(article)
  expect(markdown).toContain(String.raw`<mark>tide 🌊</mark><sup>\[note 1]</sup> is`)
  expect(markdown).toContain('  sail()\n}\n```\n\n<sup>\\[note 2]</sup>')
  expect(markdown).toMatch(
    /## Highlights\n\n1\. > tide 🌊.*\\<script>.*\\# no heading.*3\. > Gone by now.*not in this.*Still mine/s,
  )
  expect(printPage(article)).toMatch(/<mark>tide 🌊<\/mark>.*&lt;script&gt;.*Still mine/s)
})
