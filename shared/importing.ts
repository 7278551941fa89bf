import type { ImportReport } from './model'

/** Entries of a file that were left out, or changed, for one reason. */
export interface ImportRemark {
  reason: string
  count: number
  /** The first of them, each by its title or address. */
  entries: string[]
  /** False for an entry that came in without some part, and for a whole file of a ZIP. */
  isSkipped: boolean
}

export interface FileImportReport {
  /** The file's articles that are now in the library, and how many of them this import added. */
  articles: number
  added: number
  later: number
  highlights: number
  /** The added links whose pages are still to be fetched. */
  toFetch: number
  /** The list in which to see them. */
  view: 'later' | 'saved' | 'starred' | null
  skipped: number
  remarks: ImportRemark[]
  /** Set where the file is OPML, or is a ZIP that holds some. */
  subscriptions: ImportReport | null
}

export interface KeptExport {
  path: string
  articles: number
  /** More than one where a single file would be too large to import. */
  files: number
  /** The articles that bookmarks leave out, since they have no address. */
  withoutAddress: number
}
