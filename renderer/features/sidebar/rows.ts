import type { FeedId, Folder, FolderId, SavedSearch, Tag } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { flatten, lineage, type OutlineEntry, type OutlineFeed } from '../../state/library/outline'
import { idsOf, type Place, placeKey, type ViewName } from '../../state/navigation/place'

export interface PlaceRow extends Omit<OutlineEntry, 'place'> {
  key: string
  height: number
  place: Place
  /** Set only for folders. */
  expanded?: boolean
}

export type SidebarRow = PlaceRow | { key: string; height: number; heading: string }

const ROW = 28
const HEADING = 36
/** More tags than this, as an import may bring, go below the feeds so as not to push those out of sight. */
const MAX_TAGS_ABOVE = 8
const views: ViewName[] = ['today', 'unread', 'starred', 'attention', 'halfRead', 'later', 'saved', 'highlighted']

export const isPlaceRow = (row: SidebarRow): row is PlaceRow => 'place' in row

function flatSection(entries: { place: Place; name: string }[]): PlaceRow[] {
  return entries.map(({ place, name }, index) => ({
    key: placeKey(place),
    height: ROW,
    place,
    name,
    parentId: null,
    level: 1,
    position: index + 1,
    siblings: entries.length,
  }))
}

export const FEEDS_HEADING = 'feeds'

/** Removes the hidden feeds, and the folders that contain only those. Empty folders and the selection stay. */
export function withoutFeeds(
  feeds: readonly OutlineFeed[],
  folders: Folder[],
  hidden: ReadonlySet<FeedId>,
  selected: readonly Place[],
): { feeds: readonly OutlineFeed[]; folders: Folder[] } {
  if (hidden.size === 0) return { feeds, folders }
  const around = (ids: (FolderId | null)[]): Set<FolderId> =>
    new Set([...new Set(ids)].flatMap((id) => lineage(id, folders).map((folder) => folder.id)))
  const selectedFeeds = new Set(idsOf(selected, 'feed'))
  const shown = feeds.filter(({ id }) => !hidden.has(id) || selectedFeeds.has(id))
  const filled = around(feeds.map(({ folderId }) => folderId))
  const needed = around([
    ...shown.map(({ folderId }) => folderId),
    ...idsOf(selected, 'folder'),
    ...folders.map(({ id }) => id).filter((id) => !filled.has(id)),
  ])
  return { feeds: shown, folders: folders.filter(({ id }) => needed.has(id)) }
}

export function sidebarRows(
  feeds: readonly OutlineFeed[],
  folders: Folder[],
  searches: SavedSearch[],
  collapsed: FolderId[],
  tags: Tag[] = [],
  hasSavedPages = false,
): SidebarRow[] {
  const subscriptions = flatten(feeds, folders, collapsed).map((entry) =>
    Object.assign(entry, {
      key: placeKey(entry.place),
      height: ROW,
      expanded: entry.place.kind === 'folder' ? !collapsed.includes(entry.place.id) : undefined,
    }),
  )
  const feedRows = [{ key: FEEDS_HEADING, height: HEADING, heading: t('sidebar.feeds') }, ...subscriptions]
  const tagRows = [
    ...(tags.length > 0 ? [{ key: 'tags', height: HEADING, heading: t('tags.heading') }] : []),
    ...flatSection(tags.map(({ id, name }) => ({ place: { kind: 'tag', id }, name }))),
  ]
  const shownViews = views.filter((kind) => kind !== 'saved' || hasSavedPages)
  return [
    ...flatSection(shownViews.map((kind) => ({ place: { kind }, name: t(`sidebar.views.${kind}`) }))),
    ...(searches.length > 0 ? [{ key: 'searches', height: HEADING, heading: t('sidebar.searches') }] : []),
    ...flatSection(searches.map(({ id, name }) => ({ place: { kind: 'search', id }, name }))),
    ...(tags.length > MAX_TAGS_ABOVE ? [...feedRows, ...tagRows] : [...tagRows, ...feedRows]),
  ]
}
