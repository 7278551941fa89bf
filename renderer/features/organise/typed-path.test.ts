import { expect, test } from 'vitest'
import { newPaths } from './typed-path'

const folders = [
  { id: 1, name: 'Culture', parentId: null },
  { id: 2, name: 'Film', parentId: 1 },
]

test.each([
  ['Culture / Music', [{ folderId: 1, names: ['Music'] }]],
  ['culture / film / Silent', [{ folderId: 2, names: ['Silent'] }]],
  ['Sport / Chess /', [{ folderId: null, names: ['Sport', 'Chess'] }]],
  ['Film', [{ folderId: null, names: ['Film'] }]],
  ['Culture / Film', []],
  ['culture/film', []],
  [' / ', []],
  ['', []],
])('“%s” offers to create %j', (typed, expected) => {
  expect(newPaths(typed, folders)).toEqual(expected)
})

test('a slash without spaces is first read as part of a name, unless it follows an existing folder', () => {
  expect(newPaths('AC/DC', folders).map(({ names }) => names)).toEqual([['AC/DC'], ['AC', 'DC']])
  expect(newPaths('Culture/Music', folders).map(({ names }) => names)).toEqual([['Music'], ['Culture/Music']])
})
