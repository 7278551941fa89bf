import { expect, test } from 'vitest'
import { limits } from '../../../../shared/limits'
import { finderFor } from './find-text'

const TEXT = 'Café 🌊 cafe\u0301s, the Straße’s end. a.b() 東京の港 كِتَاب ﬁn'
const found = (typed: string) => finderFor(TEXT)(typed).map(({ start, end }) => TEXT.slice(start, end))

test.each([
  ['CAFE', ['Café', 'cafe\u0301']],
  ["strasse's  end", ['Straße’s end']],
  ['.b(', ['.b(']],
  ['京の', ['京の']],
  ['كتاب', ['كِتَاب']],
  ['fin', ['ﬁn']],
  ['🌊', ['🌊']],
  [' ', []],
  ['harbour', []],
])('“%s” finds %j', (typed, written) => expect(found(typed)).toEqual(written))

test('matches do not overlap, and their number is limited', () => {
  expect(finderFor('aaaaa')('aa')).toHaveLength(2)
  expect(finderFor('a'.repeat(20_000))('a')).toHaveLength(limits.marksInArticle)
})
