import { stringify } from 'csv-stringify/sync'
import { unwatched } from '../runtime/progress'
import type { Rig } from './rig'

interface Link {
  url: string
  title?: string
  savedAt?: number
  /** A link that is not on Later is imported as read. */
  later?: boolean
  summary?: string
  html?: string
}

/** Imports links from a CSV file. Returns the import's report, and the id of the article at each link's address. */
export async function importLinks(rig: Rig, links: Link[]) {
  const rows = links.map(({ url, title, savedAt, later, summary, html }) => [
    url,
    title,
    savedAt,
    later ? 'unread' : 'archive',
    summary,
    html,
  ])
  const table = stringify([['url', 'title', 'created', 'status', 'excerpt', 'content'], ...rows])
  const report = await rig.engine.importFile(Buffer.from(table), unwatched)
  const idAt = new Map((await rig.articles()).map(({ url, id }) => [url, id]))
  return { ...report, ids: links.map(({ url }) => idAt.get(url)) }
}
