import { expect, test } from 'vitest'
import { excerptAfterTitle } from './opening-words'

test.each([
  ['Fog again.', 'Fog again.', ''],
  ['Fog again, and…', 'Fog again, and no boats out.', 'no boats out.'],
  ['Fog', 'Fog came in at six.', null],
  ['And then…', 'The fog lifted.', null],
])('the title “%s” over the excerpt “%s”', (title, excerpt, rest) => {
  expect(excerptAfterTitle({ title, excerpt })).toBe(rest)
})
