import fc from 'fast-check'
import { expect, test } from 'vitest'
import { matchQuote, quoteOf } from './text-quote'

const OPENING = 'The tender left the quay an hour before the ebb, with two crates of mail. '
const PASSAGE = 'Nobody aboard had seen the lighthouse dark before'
const CLOSING = ', and the mate wrote the time in the log. By morning the fog had lifted from the sound.'
const TEXT = OPENING + PASSAGE + CLOSING

const quoteIn = (text: string, part: string, from = 0) => {
  const start = text.indexOf(part, from)
  return quoteOf(text, { start, end: start + part.length })
}
const found = (text: string, ...rest: [quote: ReturnType<typeof quoteOf>, hints?: object]) => {
  const span = matchQuote(text, ...rest)
  return span && text.slice(span.start, span.end)
}

test('any span is found again in its own text, and after text is added on both sides', () => {
  const word = fc.constantFrom('tide', 'rope', 'the', 'a', '🌊', 'ميناء', '港', 'mast.')
  const words = fc.array(word, { minLength: 5, maxLength: 200, size: 'max' })
  fc.assert(
    fc.property(words, fc.nat(), fc.integer({ min: 1, max: 9 }), (all, from, count) => {
      const text = `Begin ${all.join(' ')} end`
      const start = `Begin ${all.slice(0, from % all.length).join(' ')}`.length
      const end = Math.min(text.length, start + count)
      const quote = quoteOf(text, { start, end })
      expect(Object.values(quote).every((part) => part.isWellFormed())).toBe(true)
      expect(matchQuote(text, quote)?.start).toBe(start)
      expect(matchQuote(`${OPENING}${text}${CLOSING}`, quote, { original: text })?.start).toBe(start + OPENING.length)
    }),
    { seed: 1 },
  )
})

test('a passage is followed through a corrected word, and to another part of the text', () => {
  const quote = quoteIn(TEXT, PASSAGE)
  const corrected = PASSAGE.replace('had seen', 'has ever seen')
  expect(found(OPENING + corrected + CLOSING, quote)).toBe(corrected)
  expect(found(`${PASSAGE}! What follows is new from start to finish. ${OPENING}`, quote)).toBe(PASSAGE)
})

test('a deleted passage is not found in what took its place', () => {
  const replaced = `${OPENING}Somebody ashore had rung the chapel bell twice${CLOSING}`
  expect(matchQuote(replaced, quoteIn(TEXT, PASSAGE))).toBeNull()
})

test('a word whose sentence is gone is not matched to the same word elsewhere', () => {
  const quote = quoteIn(`${TEXT} A second lighthouse stands on the point.`, 'lighthouse')
  expect(matchQuote('Fares rise in May. A second lighthouse stands on the point.', quote)).toBeNull()
})

test('an edited passage is preferred to a verbatim copy in other surroundings', () => {
  const summary = `In short: ${PASSAGE}. Read on for all that happened that week. `
  const quote = quoteIn(summary + TEXT, PASSAGE, summary.length)
  const edited = summary + TEXT.replace('aboard', 'on board')
  expect(matchQuote(edited, quote)?.start).toBe(summary.length + OPENING.length)
})

test('with the original text, a deleted passage is not matched to a copy that was already there', () => {
  const summary = `In short: ${PASSAGE}. Read on for all that happened that week. `
  const quote = quoteIn(summary + TEXT, PASSAGE, summary.length)
  expect(matchQuote(summary + OPENING, quote, { original: summary + TEXT })).toBeNull()
})

test('among identical passages, only a position hint picks one', () => {
  const text = TEXT.repeat(40)
  const start = TEXT.length * 20 + OPENING.length
  const quote = quoteIn(text, PASSAGE, start)
  expect(matchQuote(text, quote)).toBeNull()
  expect(matchQuote(text, quote, { near: start + 30 })?.start).toBe(start)
})

test('a quote with no context is found, and an empty quote or text matches nothing', () => {
  expect(found(TEXT, { exact: 'crates', prefix: '', suffix: '' })).toBe('crates')
  expect(matchQuote(TEXT, { exact: '', prefix: 'The', suffix: ' tender' })).toBeNull()
  expect(matchQuote('', quoteIn(TEXT, PASSAGE))).toBeNull()
})

test('a word is followed in its own clause when the sentences around it are new', () => {
  const edited = 'Winter came early that year! Had they seen the lighthouse dark before? Fares rise in May.'
  expect(found(edited, quoteIn(TEXT, 'lighthouse'), { original: TEXT })).toBe('lighthouse')
})

test('a word is not matched in a new sentence that only follows the same context', () => {
  const edited = `${OPENING}In dark weather we stay ashore.`
  expect(matchQuote(edited, quoteIn(`${OPENING}It was dark by four.`, 'dark'))).toBeNull()
})

test('a one-letter quote is not matched to the same letter inserted just before it', () => {
  const text = `${OPENING}They sailed from Wick on a Sunday${CLOSING}`
  const edited = text.replace('Wick', 'Wick (a bay)')
  const start = text.indexOf('a Sunday')
  expect(matchQuote(edited, quoteOf(text, { start, end: start + 1 }))?.start).toBe(edited.indexOf('a Sunday'))
})

test('when a passage’s first word has changed, the match starts at a word boundary', () => {
  expect(found(TEXT.replace('Nobody', 'Everybody'), quoteIn(TEXT, PASSAGE))).toBe(
    PASSAGE.replace('Nobody', 'Everybody'),
  )
})

test('an edited command is not matched to a similar one that the edit added', () => {
  const text = "git branch -m master notes git add . git commit -m 'the first of the drafts' git push origin notes"
  const edited =
    `$ git branch -m master notes # rename it $ git add . $ git commit -m 'the first of the drafts' # fill the branch with it.
    Later, type: $ git add . $ git commit -m 'more' $ git push origin notes`.replace(/\s+/g, ' ')
  const span = matchQuote(edited, quoteIn(text, '. git commit'), { original: text })
  expect(span?.end).toBe(edited.indexOf(" -m 'the first"))
})
