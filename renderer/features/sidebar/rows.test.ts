import { expect, test } from 'vitest'
import { sidebarRows, withoutFeeds } from './rows'

const folders = [
  { id: 1, name: 'Culture', parentId: null },
  { id: 2, name: 'Music', parentId: 1 },
  { id: 3, name: 'Sport', parentId: null },
  { id: 4, name: 'New', parentId: null },
]
const feeds = [
  { id: 1, title: 'Jazz', folderId: 2 },
  { id: 2, title: 'Chess', folderId: 3 },
  { id: 3, title: 'Loose', folderId: null },
]

function shown(hidden: number[], selected = []) {
  const left = withoutFeeds(feeds, folders, new Set(hidden), selected)
  return [...left.folders.map(({ name }) => name), ...left.feeds.map(({ title }) => title)]
}

test('a folder whose feeds are all hidden is hidden too, and an empty folder stays', () => {
  expect(shown([2, 3])).toEqual(['Culture', 'Music', 'New', 'Jazz'])
  expect(shown([1, 2, 3])).toEqual(['New'])
})

test('a selected feed or folder is never hidden, nor are its parent folders', () => {
  expect(shown([1, 2, 3], [{ kind: 'feed', id: 1 }])).toEqual(['Culture', 'Music', 'New', 'Jazz'])
  expect(shown([1, 2, 3], [{ kind: 'folder', id: 2 }])).toEqual(['Culture', 'Music', 'New'])
})

test.for([
  [8, ['tags', 'feeds']],
  [9, ['feeds', 'tags']],
])('with %i tags the sections are %j', ([length, sections]) => {
  const tags = Array.from({ length }, (_, id) => ({ id, name: `Tag ${id}` }))
  const headings = sidebarRows(feeds, folders, [], [], tags).filter((row) => 'heading' in row)
  expect(headings.map(({ key }) => key)).toEqual(sections)
})
