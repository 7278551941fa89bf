import type { BlockContent, RootContent } from 'mdast'
import type { Article } from '../../../shared/model'
import type { Span } from '../../../shared/text-quote'
import { element, type Element, forEachElement, isBlank, isTag, parseMarkup, withChildren } from '../../markup/tree'
import { blocksOf } from '../markdown/blocks'
import { markdownOf } from '../markdown/markdown'
import { phrasingOf } from '../markdown/phrasing'
import { addressRun, textRuns } from '../markdown/runs'
import { titleOf } from '../page'
import { paragraphsOf } from './annotated'
import { TextCutter } from './cut-text'

const blocksIn = (parent: Element): BlockContent[] => blocksOf(parent, { marks: [], articleUrl: null })

const WRAPPER = /^(?:h\d|[uo]l|li|table|thead|tbody|t[rdh]|blockquote|div|section)$/
const LIST_OR_TABLE_PART = /^(?:li|thead|tbody|t[rdh])$/

/** Removes the list, table or heading around a passage that lies within a single item, cell or heading. */
function unwrapped(passage: Element): Element {
  const [only, second] = passage.children.filter((child) => !isBlank(child))
  if (!only || second || !isTag(only) || !WRAPPER.test(only.name)) return passage
  const inner = unwrapped(withChildren(passage, only.children))
  return inner.children.some((child) => isTag(child) && LIST_OR_TABLE_PART.test(child.name)) ? passage : inner
}

/**
 * Returns a function that writes a span of the text as a Markdown block quotation, with its emphasis, links, code and
 * formulas.
 */
export function quoterFor(html: string): (span: Span) => string {
  const root = parseMarkup(html)
  // The language is removed from code blocks, because some note apps run a block whose language names one of their
  // plug-ins.
  forEachElement(root, ({ name, attribs }) => name === 'pre' && delete attribs.class)
  const cutter = new TextCutter(root)
  return (span) => markdownOf([{ type: 'blockquote', children: blocksIn(unwrapped(cutter.passage(span))) }]).trimEnd()
}

const plainBlocks = (text: string): BlockContent[] => blocksIn(element('div', {}, paragraphsOf(text)))

export const quotePlainText = (exact: string): string =>
  markdownOf([{ type: 'blockquote', children: plainBlocks(exact) }]).trimEnd()

/** Escapes text so that Markdown shows it as it was typed. */
export const asMarkdownText = (text: string): string => markdownOf(plainBlocks(text)).trimEnd()

/** The line that says where a quotation is from. */
export function attribution(article: Pick<Article, 'title' | 'author' | 'feedTitle' | 'url'>): string {
  const marks = article.url ? addressRun(article.url).marks : []
  const name = (article.author || article.feedTitle).trim()
  const runs = [...textRuns(name ? `— ${name}, ` : '— '), ...textRuns(titleOf(article), { marks })]
  const line: RootContent = { type: 'paragraph', children: phrasingOf(runs, 'paragraph') }
  return markdownOf([line]).trimEnd()
}
