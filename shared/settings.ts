import * as v from 'valibot'

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most))

/** From five minutes to a week. */
export const intervalMinutes = between(5, 7 * 24 * 60)

const listAddress = v.nullish(v.string(), null)

export const THEMES = ['system', 'light', 'sepia', 'dark', 'black'] as const

const order = v.picklist(['newest', 'oldest'])
const layout = v.picklist(['comfortable', 'compact', 'grid', 'continuous'])
export type Layout = v.InferOutput<typeof layout>

export const settingsSchema = v.object({
  /** `system`, or a language tag such as `pt-BR`. One that has no catalogue follows the system. */
  language: v.pipe(v.string(), v.regex(/^(?:system|[a-z]{2,3}(?:-[A-Za-z\d]{2,8}){0,2})$/)),
  theme: v.picklist(THEMES),
  font: v.picklist(['serif', 'sans', 'mono']),
  /** In CSS pixels. */
  textSize: between(12, 32),
  /** In em. */
  lineWidth: between(26, 44),
  density: v.picklist(['comfortable', 'compact']),
  unreadOnly: v.boolean(),
  hideReadFeeds: v.boolean(),
  order,
  /** What was chosen for one feed, folder or view, in place of `order` and `density`. */
  lists: v.record(v.string(), v.object({ order: v.optional(order), layout: v.optional(layout) })),
  markReadOnScroll: v.boolean(),
  playbackRate: between(0.5, 3),
  intervalMinutes,
  changes: v.object({ shortUrl: listAddress, hourlyUrl: listAddress }),
  downloadsPaused: v.boolean(),
  /** `null` removes no picture. */
  pictureCapMegabytes: v.nullable(between(1, 1_000_000)),
  /** `null` keeps read articles for ever. */
  keepReadDays: v.nullable(between(1, 36_500)),
  badge: v.boolean(),
  tray: v.boolean(),
  launchAtLogin: v.boolean(),
  /** Such as `http://host:3128` or `socks5://host:1080`; `null` follows the system. Of `name:password@`, the name comes back. */
  proxy: v.nullable(v.string()),
  webArchiveUrl: v.string(),
  /** The window has said what the web archive learns, and the reader has gone on. */
  hasUsedWebArchive: v.boolean(),
  /** Names that no longer resolve and might be an intranet's, but that the reader has said were public sites. */
  publicHosts: v.array(v.string()),
})

export type Settings = v.InferOutput<typeof settingsSchema>
