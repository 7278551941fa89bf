import { expect, test } from 'vitest'
import { parseSearch, partBefore, quoteValue } from './search'

test('operators are taken out of the text', () => {
  expect(
    parseSearch('tide Feed:"Harbour Log" -author:bo is:UNREAD after:2024-06 "low water" -fog -"sea mist"'),
  ).toEqual({
    text: 'tide "low water"',
    without: ['fog', 'sea mist'],
    filters: [
      { operator: 'feed', value: 'Harbour Log', not: false },
      { operator: 'author', value: 'bo', not: true },
      { operator: 'is', value: 'unread', not: false },
      { operator: 'after', value: new Date(2024, 5, 1).getTime(), not: false },
    ],
    alternatives: [],
  })
})

test.each([
  'is:blue',
  'before:2023-02-30',
  'before:lunch',
  'feed:',
  'feed: harbour',
  'feed://harbour.example',
  'subject:tide',
  'OR tide or fog',
  '"tide OR fog"',
  'std::vector',
  '"tag:sea -fog"',
  'well-known - --force -5',
])('%s stays text', (text) => expect(parseSearch(text)).toEqual({ text, without: [], filters: [], alternatives: [] }))

test('OR joins the parts on either side of it, and is ignored until the second has been typed', () => {
  expect(parseSearch('sea tide OR "low water" OR title:ebb -fog')).toMatchObject({
    text: 'sea',
    without: ['fog'],
    filters: [],
    alternatives: [['tide', '"low water"', 'title:ebb']],
  })
  expect(parseSearch('tide OR')).toMatchObject({ text: 'tide', alternatives: [] })
})

test('the part at the caret is known while a quotation is still open', () => {
  expect(partBefore('fog -feed:"Harbour L', 20)).toEqual({ start: 4, not: true, operator: 'feed', value: 'Harbour L' })
  expect(partBefore('fog au', 6)).toEqual({ start: 4, not: false, value: 'au' })
  expect(partBefore('fog ', 4)).toEqual({ start: 4, not: false, value: '' })
})

test('a quoted value is read back whole', () => {
  expect(parseSearch(`feed:${quoteValue('The "Log" Book')} x`).filters).toMatchObject([{ value: 'The Log Book' }])
})
