import type { Fragment } from '../../../shared/model'
import type { Span } from '../../../shared/text-quote'
import { spaceWords, wordsOf, WRITTEN_WORD } from '../../text/words'
import type { Term } from './query'

/** Short, so that the match shows on a row's first line. */
const LEAD = 40
const LENGTH = 200

type Word = Span & { folded: string }

const PLAIN_WORD = /^[a-z\d]+$/i

function endsWith(words: Word[], { words: wanted, isPrefix }: Term): boolean {
  return wanted.every((word, at) => {
    const found = words[words.length - wanted.length + at]?.folded
    return isPrefix && at === wanted.length - 1 ? found?.startsWith(word) : found === word
  })
}

const STRIDE = 300

/**
 * The earliest offset at which a match can start. Folding a block of text is much cheaper than folding word by word.
 */
function earliestStart(text: string, terms: Term[]): number {
  for (let start = 0; start < text.length;) {
    const space = text.indexOf(' ', start + STRIDE)
    const end = space === -1 ? text.length : space
    const stretch = spaceWords(text.slice(start, end))
    if (terms.some(({ words: [first = ''] }) => stretch.includes(first))) return start
    start = end
  }
  return text.length
}

/** The first match and those that begin within `reach` of it, joined where they touch. */
export function matchesIn(text: string, terms: Term[], reach = Infinity): Span[] {
  const words: Word[] = []
  const spans: Span[] = []
  const offset = earliestStart(text, terms)
  for (const { 0: written, index } of text.slice(offset).matchAll(WRITTEN_WORD)) {
    const start = offset + index
    if (spans[0] && start > spans[0].start + reach) break
    const end = start + written.length
    for (const folded of PLAIN_WORD.test(written) ? [written.toLowerCase()] : wordsOf(written)) {
      words.push({ folded, start, end })
      for (const term of terms) {
        if (!endsWith(words, term)) continue
        let from = words[words.length - term.words.length]?.start ?? start
        while ((spans.at(-1)?.end ?? -1) >= from) from = Math.min(from, spans.pop()?.start ?? from)
        spans.push({ start: from, end })
      }
    }
  }
  return spans
}

/** Moves a cut to a nearby space, or at least out of the middle of a surrogate pair. */
function cutNear(text: string, at: number, limit: number): number {
  const space = text.indexOf(' ', at)
  if (space !== -1 && space < limit) return space
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at
}

/** The matching words in their context; null when the text has none, as when only the title matched. */
export function snippetOf(text: string, terms: Term[]): Fragment[] | null {
  const spans = matchesIn(text, terms, LENGTH)
  const [first, last] = [spans[0], spans.at(-1)]
  if (!first || !last) return null
  const start = first.start <= LEAD ? 0 : cutNear(text, first.start - LEAD, first.start)
  const reach = Math.max(start + LENGTH, last.end)
  const end = reach + LEAD >= text.length ? text.length : cutNear(text, reach, reach + LEAD)

  const fragments: Fragment[] = []
  let at = start
  for (const span of spans) {
    const between = text.slice(at, span.start)
    fragments.push({ text: at === start && start > 0 ? `…${between.trimStart()}` : between, match: false })
    fragments.push({ text: text.slice(span.start, span.end), match: true })
    at = span.end
  }
  fragments.push({ text: text.slice(at, end) + (end < text.length ? '…' : ''), match: false })
  return fragments.filter((fragment) => fragment.text)
}
