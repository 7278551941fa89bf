import { foldText } from '../../../../shared/fold'
import { limits } from '../../../../shared/limits'
import type { Span } from '../../../../shared/text-quote'

/** Matches a run of plain ASCII, whose length folding does not change, or one character with its combining marks. */
const UNIT = /[ -~]+(?!\p{M})|[^]\p{M}{0,30}/gu
const PLAIN = /^[ -~]+$/

/** A folded text, with the span of the original that each of its code units came from. */
function foldWithOrigins(text: string): { folded: string; starts: number[]; ends: number[] } {
  const [starts, ends]: [number[], number[]] = [[], []]
  let folded = ''
  for (const { 0: unit, index } of text.matchAll(UNIT)) {
    const part = foldText(unit)
    const isPlain = PLAIN.test(unit)
    for (let at = 0; at < part.length; at++) {
      starts.push(isPlain ? index + at : index)
      ends.push(isPlain ? index + at + 1 : index + unit.length)
    }
    folded += part
  }
  return { folded, starts, ends }
}

/** Returns a function that finds a string in this text, ignoring case and accents. */
export function finderFor(text: string): (typed: string) => Span[] {
  const { folded, starts, ends } = foldWithOrigins(text)
  return (typed) => {
    const wanted = foldWithOrigins(typed.replace(/\s+/g, ' ')).folded
    const spans: Span[] = []
    let at = wanted.trim() ? folded.indexOf(wanted) : -1
    for (; at >= 0 && spans.length < limits.marksInArticle; at = folded.indexOf(wanted, at + wanted.length))
      spans.push({ start: starts[at] as number, end: ends[at + wanted.length - 1] as number })
    return spans
  }
}
