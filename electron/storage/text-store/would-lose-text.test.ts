import { expect, it } from 'vitest'
import { textOf } from '../../testing/scratch-text-store'
import { wouldLoseText } from './would-lose-text'

const paragraph = (n: number): string => `<p>${`On day ${n} the pilot came aboard at dawn. `.repeat(5)}</p>`
const days = (...numbers: number[]): string => numbers.map(paragraph).join('')
const loses = (html: string): boolean => wouldLoseText(days(1, 2, 3, 4, 5, 6, 7, 8), textOf(html))

it('treats a labelled opening of the post as an excerpt', () => {
  expect(loses(`<p>A free preview:</p>${days(1, 2, 3, 4)}`)).toBe(true)
})

it('treats a summary as an excerpt, but not a short rewrite', () => {
  expect(loses('<p>How the pilot gets aboard.</p>')).toBe(true)
  expect(loses('<p>This was wrong, and has been withdrawn.</p>')).toBe(false)
})

it('lets an author take a passage out', () => {
  expect(loses(days(1, 2, 3, 4, 5, 8))).toBe(false)
})
