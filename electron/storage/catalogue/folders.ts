import { folderLine } from '../../../shared/folder-line'
import type { FeedId, Folder, FolderId } from '../../../shared/model'
import type { CatalogueView } from './catalogue'
import { subscriptions } from './feeds'
import type { FeedRecord } from './records'

export const lineage = ({ folders }: CatalogueView, id: FolderId | null): Folder[] =>
  folderLine(id, (each) => folders.get(each))

export const isWithin = (catalogue: CatalogueView, inner: FolderId | null, outer: FolderId): boolean =>
  lineage(catalogue, inner).some((folder) => folder.id === outer)

export const feedsInFolder = (catalogue: CatalogueView, id: FolderId): FeedId[] =>
  subscriptions(catalogue)
    .filter((feed) => isWithin(catalogue, feed.folderId, id))
    .map((feed) => feed.id)

/** Whether the feed, or any folder that contains it, is set to quiet. */
export const isQuiet = (catalogue: CatalogueView, feed: FeedRecord | undefined): boolean =>
  feed?.quiet === true || lineage(catalogue, feed?.folderId ?? null).some(({ quiet }) => quiet)

export const quietFeeds = (catalogue: CatalogueView): FeedId[] =>
  catalogue.feeds.all().flatMap((feed) => (isQuiet(catalogue, feed) ? [feed.id] : []))
