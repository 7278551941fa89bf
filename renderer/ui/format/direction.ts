const WORD = /\p{L}[\p{L}\p{M}]*/gu
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u
const SAMPLE_LENGTH = 2000
/** Below half, because Arabic and Hebrew text includes Latin words far more often than the reverse. */
const MIN_RTL_SHARE = 0.4

/** The direction of most of a text's words, or undefined if it has none. `dir="auto"` uses only the first letter. */
export function directionOf(text: string): 'ltr' | 'rtl' | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH)
  if (!RIGHT_TO_LEFT.test(sample)) return /\p{L}/u.test(sample) ? 'ltr' : undefined
  const words = sample.replace(/https?:\/\/\S+/g, '').match(WORD) ?? []
  const own = words.filter((word) => RIGHT_TO_LEFT.test(word)).length
  // A leading Latin product name counts as one word, since it may be longer than the rest of the headline.
  const opening = words.findIndex((word) => RIGHT_TO_LEFT.test(word))
  const isName = own > 1 && opening > 0 && words.slice(0, opening).every((word) => /\p{Lu}/u.test(word))
  const share = own / (words.length - (isName ? opening - 1 : 0))
  const startsRightToLeft = RIGHT_TO_LEFT.test(words[0] ?? '')
  return share >= (startsRightToLeft ? MIN_RTL_SHARE / 2 : MIN_RTL_SHARE) ? 'rtl' : 'ltr'
}
