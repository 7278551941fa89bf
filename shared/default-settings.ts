// Apart from the schema, so that the window's first script holds no validation library.
import type { Settings } from './settings'
import { WAYBACK_MACHINE } from './web-archive'

export const defaultSettings: Settings = {
  language: 'system',
  theme: 'system',
  font: 'serif',
  textSize: 18,
  lineWidth: 38,
  density: 'comfortable',
  unreadOnly: false,
  hideReadFeeds: false,
  order: 'newest',
  lists: {},
  markReadOnScroll: false,
  playbackRate: 1,
  intervalMinutes: 60,
  changes: { shortUrl: null, hourlyUrl: null },
  downloadsPaused: false,
  pictureCapMegabytes: null,
  keepReadDays: null,
  badge: true,
  tray: false,
  launchAtLogin: false,
  proxy: null,
  webArchiveUrl: WAYBACK_MACHINE,
  hasUsedWebArchive: false,
  publicHosts: [],
}
