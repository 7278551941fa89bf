import { Parser } from 'htmlparser2'
import type { TextRun } from '../../shared/reading'
import { EMBED_CLASS, READINGS, separatesWords } from '../../shared/text-rules'

/** The text of markup that `prepareText` gave, divided at its links to the web. */
export function textRunsOf(html: string): TextRun[] {
  const runs: TextRun[] = []
  const open: { gap: string; href: string | undefined; isOutside: boolean }[] = []
  function add(text: string, href?: string): void {
    const last = runs.at(-1)
    const spaced = text.replace(/\s+/g, ' ')
    const words = !last || last.text.endsWith(' ') ? spaced.trimStart() : spaced
    if (!words) return
    if (last && last.href === href) last.text += words
    else runs.push({ text: words, ...(href && { href }) })
  }
  const parser: Parser = new Parser({
    onopentag(name, attributes) {
      const gap = separatesWords(name, attributes.class) ? ' ' : ''
      const outer = open.at(-1)
      const href = name === 'a' && /^https?:/i.test(attributes.href ?? '') ? attributes.href : outer?.href
      add(gap, outer?.href)
      open.push({ gap, href, isOutside: outer?.isOutside || READINGS.has(name) })
      // A player's card with no label would otherwise leave nothing to click.
      const isEmpty = html.startsWith('</a>', parser.endIndex + 1)
      if (href && attributes.class === EMBED_CLASS && isEmpty) add(href.replace(/^https?:\/\/(?:www\.)?/, ''), href)
    },
    onclosetag: () => add(open.pop()?.gap ?? '', open.at(-1)?.href),
    ontext(text) {
      if (!open.at(-1)?.isOutside) add(text, open.at(-1)?.href)
    },
  })
  parser.end(html)
  return runs
}
