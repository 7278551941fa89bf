import { expect, test } from 'vitest'
import { suggestionsFor } from './suggestions'

const known = {
  feeds: ['Harbour Log', 'Tide Tables', 'Tide Tables'],
  tags: ['Café'],
  authors: ['Ada'],
  now: new Date(2026, 5, 3, 12).getTime(),
}
const offered = (typed: string, caret = typed.length) => suggestionsFor(typed, caret, known).map(({ before }) => before)

test('an empty field offers every operator, and plain words offer none', () => {
  expect(offered('')).toEqual(['title:', 'feed:', 'author:', 'tag:', 'is:', 'before:', 'after:', '-'])
  expect(['fog', 'fog ', 'fog a', '"fog fe'].flatMap((typed) => offered(typed))).toEqual([])
})

test.each([
  ['fog -fe', ['fog -feed:']],
  ['feed:ti', ['feed:"Tide Tables" ']],
  ['feed:"harbour l', ['feed:"Harbour Log" ']],
  ['tag:cafe', ['tag:Café ']],
  ['author:', ['author:Ada ']],
  ['is:st', ['is:starred ']],
  ['after:2026-06', ['after:2026-06-03 ', 'after:2026-06 ']],
])('%s is completed', (typed, completed) => expect(offered(typed)).toEqual(completed))

test('only the text before the caret is completed', () => expect(offered('ta fog', 2)).toEqual(['tag:']))
