import { counted, number } from './window-locale'

export const sidebar = {
  label: 'Subscriptions',
  views: { today: 'Today', unread: 'All unread', starred: 'Starred', attention: 'Needs attention' },
  searches: 'Saved searches',
  feeds: 'Feeds',
  add: 'Add a blog',
  settings: 'Settings',
  unread: (count: number): string => `${number(count)} unread`,
  paused: 'paused',
  attention: { failing: 'not working', suggestion: 'may have moved', silent: 'silent for a year' },
}

export const organise = {
  name: 'Name',
  newFolder: 'New folder',
  create: 'Create',
  rename: 'Rename',
  renameTitles: { feed: 'Rename feed', folder: 'Rename folder', search: 'Rename saved search' },
  publisherName: 'Leave it empty to use the publisher’s title.',
  saveSearch: 'Save this search',
  moveTitle: 'Move to folder',
  findFolder: 'Type a folder’s name, or a new one',
  topLevel: 'No folder',
  createFolder: (name: string): string => `New folder “${name}”`,
  moved: (folder: string | null): string => (folder === null ? 'Moved to the top level' : `Moved to ${folder}`),
  remove: { feed: 'Unsubscribe', folder: 'Delete folder', search: 'Delete saved search' },
  unsubscribed: (name: string): string => `Unsubscribed from ${name}`,
  unsubscribedSeveral: (count: number): string => `Unsubscribed from ${counted(count, 'feed', 'feeds')}`,
  deleted: (name: string): string => `Deleted ${name}`,
  removedSeveral: (count: number): string => `Removed ${counted(count, 'item', 'items')}`,
}
