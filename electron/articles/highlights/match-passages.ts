import type { TextId } from '../../../shared/model'
import { plainTextOf } from '../../../shared/plain-text'
import { collapseSpace } from '../../../shared/text-rules'
import { matchQuote, quoteOf, type Span, type TextQuote } from '../../../shared/text-quote'
import type { HighlightOrigin } from '../../storage/articles/highlights'

export interface SoughtPassage extends TextQuote {
  origin: HighlightOrigin | null
  /** The offset at which the user selected it, for a passage that has no origin yet. */
  start?: number | undefined
}

/** Another app's quote has line breaks where the plain text has spaces. */
const collapsed = ({ exact, prefix, suffix }: TextQuote): TextQuote => ({
  exact: collapseSpace(exact),
  prefix: (prefix + (/^\s/.test(exact) ? ' ' : '')).replace(/\s+/g, ' '),
  suffix: ((/\s$/.test(exact) ? ' ' : '') + suffix).replace(/\s+/g, ' '),
})

/** Finds passages in a text. `originals` has the HTML of the texts that they were made on. It runs in a reading worker. */
export function matchPassages(
  html: string,
  passages: SoughtPassage[],
  originals: Map<TextId, string>,
): (Span | null)[] {
  const text = plainTextOf(html)
  const plainOriginals = new Map([...originals].map(([id, original]) => [id, plainTextOf(original)]))
  return passages.map((passage) => {
    const { origin, start } = passage
    const original = origin && plainOriginals.get(origin.textId)
    if (origin && original)
      return matchQuote(text, quoteOf(original, origin.span), { original, near: origin.span.start })
    // If the quote occurs several times and has no position, the first occurrence is used.
    return matchQuote(text, collapsed(passage), { near: origin?.span.start ?? start ?? 0 })
  })
}
