import { expect, test } from 'vitest'
import { sanitise, TEXT_SLOT } from './sanitise'

test.for([
  ['<script>', '</script>', 'a&lt;b'],
  ['<script src="https://evil.example/">', '</script>', 'a&lt;b'],
  ['<style media="all">', '</style>', 'a&lt;b'],
  ['<p onclick="go()">', '</p>', '<p>a&lt;b</p>'],
  ['<a href="javascript:go()">', '</a>', '<a>a&lt;b</a>'],
  ['<a href="https://a.example/" onclick="go()">', '</a>', '<a href="https://a.example/">a&lt;b</a>'],
  ['<a href="https://a.example/"onclick="go()">', '</a>', '<a href="https://a.example/">a&lt;b</a>'],
  ['<a href="https://a.example/"><script>', '</a>', '<a href="https://a.example/">a&lt;b</a>'],
  ['<img src="x" onerror="go()">', '</img>', '<img src="x" />a&lt;b'],
])('removes the script from %s, should the rewriter ever write it', ([start, end, safe]) => {
  expect(sanitise([start, TEXT_SLOT, end], ['a<b'])).toBe(safe)
})

test('a refused tag does not disturb the tags after it', () => {
  const tags = ['<iframe src="x">', '</iframe>', '<p id="one">', TEXT_SLOT, '<br>', '</p>', '<p dir="rtl">', '</p>']
  expect(sanitise(tags, ['Tide'])).toBe('<p id="one">Tide<br /></p><p dir="rtl"></p>')
})
