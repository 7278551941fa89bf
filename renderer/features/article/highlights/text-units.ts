import type { Span } from '../../../../shared/text-quote'

/** The sentences or words of a text. None crosses one of `cuts`, which are the ends of its blocks, in order. */
export function unitsOf(text: string, cuts: number[], granularity: 'sentence' | 'word'): Span[] {
  const segmenter = new Intl.Segmenter(undefined, { granularity })
  return [...cuts, text.length].flatMap((to, at) => {
    const from = cuts[at - 1] ?? 0
    return Array.from(segmenter.segment(text.slice(from, to)), ({ segment, index }) => ({
      start: from + index + segment.length - segment.trimStart().length,
      end: from + index + segment.trimEnd().length,
    })).filter(({ start, end }) => start < end)
  })
}

export type Move = 'whole' | 'start' | 'end'

/** The selections that result from moving in one direction over `units`, nearest first. */
export function stepsFrom({ start, end }: Span, units: Span[], move: Move, isForward: boolean): Span[] {
  const ordered = isForward ? units : units.toReversed()
  const isPast = (offset: number, from: number): boolean => (isForward ? offset > from : offset < from)
  if (move === 'whole') return ordered.filter((unit) => (isForward ? unit.end > end : unit.start < start))
  if (move === 'start')
    return ordered
      .filter((unit) => isPast(unit.start, start) && unit.start < end)
      .map((unit) => ({ start: unit.start, end }))
  return ordered.filter((unit) => isPast(unit.end, end) && unit.end > start).map((unit) => ({ start, end: unit.end }))
}
