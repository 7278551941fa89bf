import { type Fields, fieldsOf, listOf, textOf, timeOf, timeOfUnixNumber } from '../fields'
import { addLink, type Findings } from '../findings'
import { marksOfFolders } from './folders'

/** Chromium counts microseconds from 1601. */
const MICROSECONDS_TO_1970 = 11_644_473_600e6
const DEEPEST_FOLDER = 100

function readFolder(folder: Fields, path: string[], found: Findings): void {
  for (const node of listOf(folder.children).map(fieldsOf)) {
    const title = textOf(node.title ?? node.name)
    const url = textOf(node.uri ?? node.url)
    if (!url) {
      // Firefox marks its own folders with `root`.
      if (path.length < DEEPEST_FOLDER) readFolder(node, [...path, node.root ? '' : title], found)
      continue
    }
    const { read, tags } = marksOfFolders(path)
    const savedAt = node.date_added
      ? timeOfUnixNumber(Number(node.date_added) - MICROSECONDS_TO_1970)
      : timeOf(node.dateAdded)
    addLink(found, { url, title, savedAt, read, tags: [...textOf(node.tags).split(','), ...tags] })
  }
}

/** Firefox's backup, or the `Bookmarks` file of a Chromium profile. */
export function readBrowserJson(json: Fields, found: Findings): boolean {
  const roots = json.type === 'text/x-moz-place-container' ? [json] : Object.values(fieldsOf(json.roots))
  for (const root of roots) readFolder(fieldsOf(root), [], found)
  return roots.length > 0
}
