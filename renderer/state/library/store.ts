import { create } from 'zustand'
import type { Counts, Feed, FeedId, Folder, FolderId, SavedSearch, Tag } from '../../../shared/model'
import { reader } from '../reader'
import { type OutlineFeed, unreadByFolder } from './outline'

interface Library {
  feeds: ReadonlyMap<FeedId, Feed>
  /** Keeps its identity while only counts and errors change, so that a refresh does not re-sort the sidebar. */
  outline: readonly OutlineFeed[]
  folders: Folder[]
  searches: SavedSearch[]
  tags: (Tag & { count: number })[]
  counts: Counts
  folderUnread: ReadonlyMap<FolderId, number>
  /** Excludes silent feeds: they still work, and hundreds of them would hide the few broken ones. */
  needingAttention: number
}

export const useLibrary = create<Library>(() => ({
  feeds: new Map(),
  outline: [],
  folders: [],
  searches: [],
  tags: [],
  counts: { today: 0, unread: 0, starred: 0, saved: 0, later: 0 },
  folderUnread: new Map(),
  needingAttention: 0,
}))

export function setLibrary({
  feeds,
  ...rest
}: Pick<Library, 'folders' | 'searches' | 'tags' | 'counts'> & { feeds: Feed[] }): void {
  useLibrary.setState(rest)
  changeFeeds({ changed: feeds, removed: [], counts: rest.counts })
}

export function changeFeeds({
  changed,
  removed,
  counts,
}: {
  changed: Feed[]
  removed: FeedId[]
  counts: Counts
}): void {
  const before = useLibrary.getState()
  const feeds = new Map(before.feeds)
  let reshaped = removed.length > 0
  for (const id of removed) feeds.delete(id)
  for (const feed of changed) {
    const old = feeds.get(feed.id)
    reshaped ||= old?.title !== feed.title || old.folderId !== feed.folderId
    feeds.set(feed.id, feed)
  }
  const all = [...feeds.values()]
  useLibrary.setState({
    feeds,
    counts,
    outline: reshaped ? all : before.outline,
    folderUnread: unreadByFolder(all, before.folders, counts.overlaps),
    needingAttention: all.filter(({ attention }) => attention !== null && attention !== 'silent').length,
  })
}

export async function reloadFolders(): Promise<void> {
  const folders = await reader.listFolders()
  useLibrary.setState(({ feeds, counts }) => ({
    folders,
    folderUnread: unreadByFolder([...feeds.values()], folders, counts.overlaps),
  }))
}

export async function reloadSearches(): Promise<void> {
  useLibrary.setState({ searches: await reader.listSavedSearches() })
}

export async function reloadTags(): Promise<void> {
  useLibrary.setState({ tags: await reader.listTags() })
}
