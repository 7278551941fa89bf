import search from 'approx-string-match'

/** Offsets in a plain text, in UTF-16 code units. `end` is exclusive. */
export interface Span {
  start: number
  end: number
}

/** A passage named by its own words and those around it, as in the W3C's TextQuoteSelector. */
export interface TextQuote {
  exact: string
  prefix: string
  suffix: string
}

/** The context on each side, in characters. It doubles, up to the limit, while the text repeats the whole quote. */
const CONTEXT = { usual: 48, longest: 768 }

/** Similarities run from 0 to 1: the share of characters that need no edit. Unrelated English scores about 0.3. */
const FLOOR = { passage: 0.7, context: 0.6, withoutContext: 0.85 }

/** A shorter passage can occur by chance, so it needs its context. */
const DISTINCTIVE_LENGTH = 32
/** Below this length a passage is a word or two, and one side in common may be chance too. */
const PHRASE_LENGTH = 12
/** Such a passage must then still touch this much of its context. */
const NEIGHBOUR_LENGTH = 4
/** If a passage and its context on both sides are unchanged over this length, the match is not by chance. */
const CLAUSE_LENGTH = 24
/** Added to a place's score for each side that has `CLAUSE_LENGTH` characters unchanged. */
const TOUCH_BONUS = 1
const MAX_CANDIDATES = 500

const splitsCharacter = (text: string, at: number): boolean => /[\udc00-\udfff]/.test(text.charAt(at))
const wholeOf = ({ prefix, exact, suffix }: TextQuote): string => prefix + exact + suffix
const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end

function withContext(text: string, { start, end }: Span, length: number): TextQuote {
  const [from, to] = [Math.max(0, start - length), end + length]
  return {
    exact: text.slice(start, end),
    prefix: text.slice(from + Number(splitsCharacter(text, from)), start),
    suffix: text.slice(end, to - Number(splitsCharacter(text, to))),
  }
}

/** The quote of a span, widened to whole characters, with enough context to tell it from its repetitions. */
export function quoteOf(text: string, { start, end }: Span): TextQuote {
  const span = { start: start - Number(splitsCharacter(text, start)), end: end + Number(splitsCharacter(text, end)) }
  for (let length = CONTEXT.usual; ; length *= 2) {
    const quote = withContext(text, span, length)
    const whole = wholeOf(quote)
    if (length >= CONTEXT.longest || text.indexOf(whole) === text.lastIndexOf(whole)) return quote
  }
}

function occurrences(text: string, part: string): number[] {
  const starts: number[] = []
  for (let at = text.indexOf(part); at >= 0 && starts.length < MAX_CANDIDATES; at = text.indexOf(part, at + 1))
    starts.push(at)
  return starts
}

interface Candidate extends Span {
  similarity: number
}

/** The stretches between `from` and `to` that are most like `pattern`, if any is above the floor. */
function closest(text: string, pattern: string, from = 0, to = text.length): Candidate[] {
  const offset = Math.max(0, from)
  return search(text.slice(offset, to), pattern, Math.floor(pattern.length * (1 - FLOOR.passage)))
    .slice(0, MAX_CANDIDATES)
    .map(({ start, end, errors }) => ({
      start: offset + start,
      end: offset + end,
      similarity: 1 - errors / pattern.length,
    }))
}

function candidatesFor(text: string, { exact, prefix, suffix }: TextQuote): Candidate[] {
  const verbatim = occurrences(text, exact).map((start) => ({ start, end: start + exact.length, similarity: 1 }))
  // A search gives only its best matches, so a verbatim copy elsewhere would hide the passage itself once edited.
  const reach = Math.ceil(exact.length / FLOOR.passage)
  const afterPrefix = prefix
    ? closest(text, prefix).flatMap(({ end }) => closest(text, exact, end - 1, end + reach))
    : []
  const beforeSuffix = suffix
    ? closest(text, suffix).flatMap(({ start }) => closest(text, exact, start - reach, start + 1))
    : []
  return [...(verbatim.length > 0 ? verbatim : closest(text, exact)), ...afterPrefix, ...beforeSuffix]
}

function likeness(found: string, wanted: string): number {
  if (!found) return 0
  return 1 - (search(found, wanted, wanted.length)[0]?.errors ?? wanted.length) / wanted.length
}

/** How like the quote's context each side is. A side that the quote lacks is left out. */
function contextScores(text: string, { start, end }: Span, { prefix, suffix }: TextQuote): number[] {
  return [
    ...(prefix ? [likeness(text.slice(Math.max(0, start - prefix.length), start), prefix)] : []),
    ...(suffix ? [likeness(text.slice(end, end + suffix.length), suffix)] : []),
  ]
}

/** How many characters right beside a span, on each side, are still those of the quote's context. */
function unchangedBeside(text: string, { start, end }: Span, { prefix, suffix }: TextQuote): [number, number] {
  let [before, after] = [0, 0]
  while (before < prefix.length && text[start - before - 1] === prefix.at(-before - 1)) before++
  while (after < suffix.length && text[end + after] === suffix[after]) after++
  return [before, after]
}

function isAboveFloor(length: number, similarity: number, sides: number[], beside: [number, number]): boolean {
  const matchingSides = sides.filter((score) => score >= FLOOR.context).length
  const touchesContext = Math.max(...beside) >= NEIGHBOUR_LENGTH
  if (length < PHRASE_LENGTH && sides.length > 0 && !touchesContext) return false
  if (matchingSides === sides.length) return sides.length > 0 || similarity >= FLOOR.withoutContext
  if (length >= DISTINCTIVE_LENGTH) return matchingSides > 0 || similarity >= FLOOR.withoutContext
  // Its own clause is unchanged, though the sentences around it are not.
  const isInItsClause = Math.min(...beside) > 1 && beside[0] + length + beside[1] >= CLAUSE_LENGTH
  if (isInItsClause && (similarity === 1 || beside[0] + beside[1] >= CLAUSE_LENGTH)) return true
  if (length >= PHRASE_LENGTH) return matchingSides > 0 && similarity >= FLOOR.withoutContext
  return matchingSides > 0 && similarity === 1
}

/** The places that fit a quote best. There are several only where nothing tells them apart. */
function bestPlaces(text: string, quote: TextQuote): Span[] {
  const { exact, prefix } = quote
  const unchanged = occurrences(text, wholeOf(quote)).map((at) => at + prefix.length)
  if (unchanged.length > 0) return unchanged.map((start) => ({ start, end: start + exact.length }))

  const scored = candidatesFor(text, quote).flatMap(({ start, end, similarity }) => {
    const sides = contextScores(text, { start, end }, quote)
    // Below the floor, one side is more alike than another only by chance.
    const score = sides.reduce((sum, side) => sum + (side >= FLOOR.context ? side : 0), 2 * similarity)
    const beside = unchangedBeside(text, { start, end }, quote)
    // A copy of a short word a few characters away has much the same context, but does not touch it.
    const bonus = beside.reduce(
      (sum, length) => sum + (TOUCH_BONUS * Math.min(length, CLAUSE_LENGTH)) / CLAUSE_LENGTH,
      0,
    )
    return isAboveFloor(exact.length, similarity, sides, beside) ? [{ start, end, score: score + bonus }] : []
  })
  // Of equally good ends, the later takes in the whole of a changed last word.
  const [best, ...others] = scored.toSorted((a, b) => b.score - a.score || b.end - a.end)
  if (!best) return []
  const rivals = others.filter((other) => other.score === best.score && !overlap(other, best))
  return [best, ...rivals].map(({ start, end }) => ({ start, end }))
}

const WORD_PART = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\d]/u

/** An approximate match may begin or end anywhere: on a space, in a word, or in a character. */
function tidied(text: string, { start, end }: Span): Span {
  const splits = (at: number): boolean =>
    splitsCharacter(text, at) || (WORD_PART.test(text.charAt(at - 1)) && WORD_PART.test(text.charAt(at)))
  if (text[start] === ' ') start++
  if (text[end - 1] === ' ') end--
  while (splits(start)) start--
  while (splits(end)) end++
  return { start, end }
}

export interface MatchHints {
  /** The text that the quote was made on. With it, a look-alike that was there all along is never taken. */
  original?: string
  /** Roughly where the passage was. It chooses among places that are otherwise equal. */
  near?: number
}

/** Whether `found` is some other passage of the original text, which only resembles the quoted one. */
function isLookAlike(text: string, found: Span, quote: TextQuote, original: string): boolean {
  const quoted = bestPlaces(original, quote)
  const sources = bestPlaces(original, quoteOf(text, found))
  return (
    quoted.length > 0 && sources.length > 0 && !sources.some((source) => quoted.some((own) => overlap(source, own)))
  )
}

/** Where a quote is in a text that may have been edited since; `null` if it has gone, or its place is in doubt. */
export function matchQuote(text: string, quote: TextQuote, { original, near }: MatchHints = {}): Span | null {
  const places = quote.exact ? bestPlaces(text, quote) : []
  if (places.length > 1 && near === undefined) return null
  const [found] = places.toSorted((a, b) => Math.abs(a.start - (near ?? 0)) - Math.abs(b.start - (near ?? 0)))
  if (!found) return null
  if (original !== undefined && original !== text && isLookAlike(text, found, quote, original)) return null
  return text.slice(found.start, found.end) === quote.exact ? found : tidied(text, found)
}
