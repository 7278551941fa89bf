import type { Marks } from '../findings'

type FolderMarks = Pick<Marks, 'read' | 'starred' | 'tags'>

/** The default folders of browsers and apps, which would make useless tags. */
const BUILT_IN =
  /^(?:(?:other |mobile )?(?:bookmarks|favou?rites)(?: ?(?:bar|toolbar|menu))?|unsorted(?: bookmarks)?|imported)$/i
const TO_READ = /^(?:reading list|read later|saved for later)$/i

/** The folders that a bookmark is in become its tags. */
export function marksOfFolders(path: string[]): FolderMarks {
  const names = path.map((name) => name.trim()).filter((name) => name && !BUILT_IN.test(name))
  return {
    read: !names.some((name) => TO_READ.test(name)),
    starred: false,
    tags: names.filter((name) => !TO_READ.test(name)),
  }
}

/** One of Instapaper's folders, or a heading in its or Pocket's HTML. */
export function marksOfSection(name: string): FolderMarks {
  const isUnread = /^(?:unread|home)?$/i.test(name)
  const starred = /^(?:starred|liked)$/i.test(name)
  return { read: !isUnread, starred, tags: isUnread || starred || /^(?:read )?archive$/i.test(name) ? [] : [name] }
}
