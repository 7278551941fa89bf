import { expect, test } from 'vitest'
import { excerptAfterTitle } from './opening-words'

test.each([
  ['Fog again.', 'Fog again.', ''],
  ['Fog again, and…', 'Fog again, and no boats out.', 'no boats out.'],
  ['Fog', 'Fog came in at six.', null],
  ['And then…', 'The fog lifted.', null],
])('under the title “%s”, the excerpt “%s” is shortened to %j', (title, excerpt, rest) => {
  expect(excerptAfterTitle({ title, excerpt })).toBe(rest)
})
