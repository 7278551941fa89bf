import { Parser } from 'htmlparser2'
import type { TextRun } from '../../shared/reading'
import { collapseSpace, EMBED_CLASS, READINGS, separatesWords } from '../../shared/text-rules'

const PARAGRAPHS = /^(?:p|blockquote|pre|h\d|ul|ol|figure|table)$/

function gapAround(name: string, className: string | undefined): string {
  if (PARAGRAPHS.test(name)) return '\n\n'
  if (name === 'td' || name === 'th') return ' '
  return separatesWords(name, className) ? '\n' : ''
}

/** Where two gaps are adjacent, only the wider is kept. */
const wider = (one: string, other: string): string =>
  ['\n\n', '\n', ' '].find((gap) => gap === one || gap === other) ?? ''

/** The text of markup that `prepareText` gave, with its line breaks, divided at its links to the web. */
export function textRunsOf(html: string): TextRun[] {
  const runs: TextRun[] = []
  const open: { gap: string; href: string | undefined; isOutside: boolean }[] = []
  let gapDue = ''
  function append(text: string, href: string | undefined): void {
    const last = runs.at(-1)
    if (last && last.href === href) last.text += text
    else runs.push({ text, ...(href && { href }) })
  }
  function addText(text: string, href: string | undefined): void {
    const words = collapseSpace(text)
    if (/^\s/.test(text)) gapDue = wider(gapDue, ' ')
    if (!words) return
    const last = runs.at(-1)
    if (last && gapDue) append(gapDue, last.href === href ? href : undefined)
    append(words, href)
    gapDue = /\s/.test(text.slice(-1)) ? ' ' : ''
  }
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      const gap = gapAround(name, attributes.class)
      const outer = open.at(-1)
      const href = name === 'a' && /^https?:/i.test(attributes.href ?? '') ? attributes.href : outer?.href
      gapDue = wider(gapDue, gap)
      open.push({ gap, href, isOutside: outer?.isOutside || READINGS.has(name) })
      // A player's card with no label would otherwise leave nothing to click.
      const isEmpty = html.startsWith('</a>', parser.endIndex + 1)
      if (href && attributes.class === EMBED_CLASS && isEmpty) addText(href.replace(/^https?:\/\/(?:www\.)?/, ''), href)
    },
    onclosetag() {
      gapDue = wider(gapDue, open.pop()?.gap ?? '')
    },
    ontext(text) {
      if (!open.at(-1)?.isOutside) addText(text, open.at(-1)?.href)
    },
  })
  parser.end(html)
  return runs
}
