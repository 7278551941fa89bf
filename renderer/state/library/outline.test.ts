import { expect, test } from 'vitest'
import { flatten, folderPaths, unreadByFolder } from './outline'

const folders = [
  { id: 1, name: 'Sea', parentId: null },
  { id: 2, name: 'Boats', parentId: 1 },
]
const feeds = [
  { id: 1, title: 'Log 10', folderId: null, unread: 1 },
  { id: 2, title: 'log 9', folderId: null, unread: 2 },
  { id: 3, title: 'Anchors', folderId: 1, unread: 4 },
  { id: 4, title: 'Keels', folderId: 2, unread: 8 },
]
const drawn = (entries: ReturnType<typeof flatten>) => entries.map(({ name, level }) => `${level} ${name}`)

test('folders come before feeds, each by name, with numbers sorted by value', () => {
  expect(drawn(flatten(feeds, folders))).toEqual(['1 Sea', '2 Boats', '3 Keels', '2 Anchors', '1 log 9', '1 Log 10'])
})

test('a collapsed folder hides all that it holds', () => {
  expect(drawn(flatten(feeds, folders, [1]))).toEqual(['1 Sea', '1 log 9', '1 Log 10'])
})

test('a feed whose folder is not known yet is still listed', () => {
  expect(drawn(flatten([{ id: 1, title: 'Early', folderId: 9 }], []))).toEqual(['1 Early'])
})

test('a folder counts the unread articles of the folders inside it', () => {
  expect(Object.fromEntries(unreadByFolder(feeds, folders))).toEqual({ 1: 12, 2: 8 })
})

test('folders are named by their paths', () => {
  expect(folderPaths(folders).map(({ label }) => label)).toEqual(['Sea', 'Sea / Boats'])
})

test('a story counts once in each folder that holds several of its copies', () => {
  const nested = [
    { id: 1, name: 'Sea', parentId: null },
    { id: 2, name: 'Tides', parentId: 1 },
  ]
  const nestedFeeds = [1, 2, 2, null].map((folderId, index) => ({ id: index + 1, folderId, unread: 10 }))
  const overlaps = [
    { feedIds: [1, 2, 3], stories: 3 },
    { feedIds: [1, 2], stories: 1 },
    { feedIds: [3, 4], stories: 5 },
  ]
  expect(Object.fromEntries(unreadByFolder(nestedFeeds, nested, overlaps))).toEqual({ 1: 23, 2: 17 })
})
