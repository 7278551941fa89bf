// Renders exports with markdown-it, which shares no code with the writer, and compares them with their articles.
import { escapeUTF8 as escape } from 'entities'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { pictureUrlOf } from '../../../shared/local-addresses'
import { BLOCKS } from '../../../shared/text-rules'
import { mayHoldTex } from '../../../shared/tex'
import { forEachElement, isTag, parseMarkup, textOf } from '../../markup/tree'
import { exported } from '../samples.test-data'
import { articleAsMarkdown } from './markdown'

const markdownIt = new MarkdownIt({ html: true })
const rendered = (article) => parseMarkup(markdownIt.render(articleAsMarkdown(article)))
const runs = { seed: 26, numRuns: Number(process.env.MARKDOWN_RUNS ?? 200) }

const MEANINGS = { b: 'strong', i: 'em', s: 'del', th: 'td' }
const UNMARKED = new Set('span div p tbody thead'.split(' '))

/** Each visible character with the elements that enclose it, and `' '` for whatever separates two words. */
function meaningOf(nodes, around: string[] = [], found = []) {
  const separate = () => found.length > 0 && found.at(-1) !== ' ' && found.push(' ')
  for (const node of nodes) {
    if (!isTag(node)) {
      const within = [...new Set(around.filter((name) => name !== 'code' || !around.includes('pre')))].sort().join()
      for (const sign of textOf(node)) {
        if (/\s/.test(sign)) separate()
        else found.push(`${sign} in ${within}`)
      }
      continue
    }
    const { name, attribs } = node
    if (BLOCKS.has(name)) separate()
    if (name === 'img') found.push(`picture ${pictureUrlOf(attribs.src) ?? attribs.src}`)
    const meaning = name === 'a' ? `a ${attribs.href}` : (MEANINGS[name] ?? name)
    meaningOf(node.children, UNMARKED.has(name) ? around : [...around, meaning], found)
    if (BLOCKS.has(name)) separate()
  }
  return found
}

const SIGNS =
  String.raw`! * ** _ __ ~ ~~ # ## > < [ ] ( ) ]( | - -- --- + = === : . 1. 2) & &amp; &#35; \ " ' ${'` `` ```'}
  <b> <script> <!-- <1@a.example> [a]: a word 注意 ： 。 「 」 é 🚢 1 amp;`.split(/\s+/)
const words = fc
  .array(fc.constantFrom(...SIGNS, 'http://a.example/a_b ', ' ', ' ', ' ', ' ', '\n', '    ', '\u00a0'), {
    minLength: 1,
    maxLength: 4,
  })
  .map((parts) => escape(parts.join('')))
const several = (piece: fc.Arbitrary<string>, maxLength = 3) =>
  fc.array(piece, { minLength: 1, maxLength }).map((parts) => parts.join(''))
const wrapped = (names: string[], content: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...names), content).map(([tag, inner]) => `<${tag}>${inner}</${tag.split(' ')[0]}>`)

function inline(depth, mayLink = true) {
  const leaves = [words, words, wrapped(['code'], words), fc.constantFrom('<br>', '<img src="/p.png" alt="a ] *b">')]
  if (depth === 0) return several(fc.oneof(...leaves))
  const marked = wrapped(['b', 'strong', 'em', 'i', 'del', 'sup', 'span'], inline(depth - 1, mayLink))
  const links = mayLink ? [wrapped(['a href="/a_1?b&amp;c"', 'a href="/other"'], inline(depth - 1, false))] : []
  return several(fc.oneof(...leaves, marked, marked, ...links), 4)
}

function blocks(depth) {
  const row = wrapped(['tr'], several(wrapped(['td', 'th'], inline(1))))
  const leaves = [
    wrapped(['p', 'p', 'div', 'h2', 'h4'], inline(2)),
    wrapped(['pre'], words),
    wrapped(['table'], several(row)),
  ]
  if (depth === 0) return several(fc.oneof(...leaves, fc.constant('<hr>')))
  const item = wrapped(['li'], several(fc.oneof(inline(1), blocks(depth - 1)), 2))
  const nested = [wrapped(['blockquote'], blocks(depth - 1)), wrapped(['ul', 'ol', 'ol start="3"'], several(item))]
  return several(fc.oneof(...leaves, ...nested))
}

function expectSameMeaning(html) {
  const article = exported(html)
  const source = parseMarkup(article.html)
  fc.pre(!mayHoldTex(textOf(source)))
  // The title and the source come first, each with a line break after it.
  expect(meaningOf(rendered(article).children.slice(4)), articleAsMarkdown(article)).toEqual(meaningOf(source.children))
}

test('a paragraph reads back with the same words, emphasis, links and pictures', () => {
  fc.assert(fc.property(wrapped(['p'], inline(3)), expectSameMeaning), runs)
})

test('headings, lists, quotations, tables and code blocks read back as they were', () => {
  fc.assert(fc.property(blocks(2), expectSameMeaning), runs)
})

test('no formula, title or name is read back as a tag, a link or a picture', () => {
  const hostile = several(fc.constantFrom(...'` \\ \\` < [ ] ( ! | $ % \n x^2 <u> ](/a) ![b](/c)'.split(' '), ' '), 5)
  const piece = fc.oneof(
    hostile.map(escape),
    hostile.map((tex) => escape(String.raw`\(${tex}\)`)),
    hostile.map((tex) => `<math alttext="${escape(tex)}"><mi>x</mi></math>`),
    hostile.map((code) => `<code>${escape(`${code}<u>`)}</code>`),
  )
  const text = fc.oneof(
    wrapped(['p', 'h2'], several(piece, 5)),
    several(piece, 5).map((cell) => `<table><tr><td>${cell}</td></tr></table>`),
  )
  const property = fc.property(text, hostile, (html, title) => {
    const article = exported(html, { title, author: title, url: null })
    const live = []
    forEachElement(rendered(article), ({ name }) => ['u', 'a', 'img'].includes(name) && live.push(name))
    expect(live, articleAsMarkdown(article)).toEqual([])
  })
  fc.assert(property, runs)
})
