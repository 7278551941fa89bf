import { limits } from '../../../shared/limits'
import type { ReadingPlace } from '../../../shared/reading'
import type { MessageId } from '../../../shared/translate'
import type { IncomingPost } from '../../articles/batch'
import type { ImportedHighlight } from '../../articles/highlights/edit-highlights'
import { htmlFromText, oneLine } from '../../feed/plain-text'
import { Refusal } from '../../runtime/refusal'
import type { LinkToSave } from '../../saving/save-links'
import { clip } from '../../text/clip'
import { siteAddress } from '../../text/web-address'
import type { NamedSite } from '../starred/post-origins'

export type Quote = Omit<ImportedHighlight, 'articleId'>

/** What the reader did to an entry in the other app. */
export interface Marks {
  read: boolean
  later: boolean
  /** When it was put on Later. Only Homing's own file says so. */
  laterAt?: number | null
  starred: boolean
  tags: string[]
  highlights: Quote[]
  /** Where reading stopped, and playback of each file, in seconds. Only Homing's own file has these. */
  place?: ReadingPlace | null
  positions?: { url: string; position: number }[]
}

/** A page to save. A file has no say in what may be fetched, so it names no `source`. */
export type FoundLink = Omit<LinkToSave, 'source' | 'fallbackUrl'> & Marks

/** A post of some feed, which stays that feed's and is no saved page. */
export interface FoundPost extends Marks {
  post: IncomingPost & { isSummary?: boolean }
  origin: NamedSite
  /** Inoreader labels a post with the folders of its feed as well as with its tags. */
  tagsMayBeFolders: boolean
}

const REASONS = {
  noAddress: { id: 'library.notAWebAddress', isSkipped: true },
  notKept: { id: 'importing.notKept', isSkipped: true },
  repeat: { id: 'importing.repeat', isSkipped: true },
  extraCells: { id: 'importing.extraCells', isSkipped: true },
  badDate: { id: 'importing.badDate', isSkipped: false },
  cutShort: { id: 'importing.cutShort', isSkipped: false },
  folderLabel: { id: 'importing.folderLabel', isSkipped: false },
  otherFile: { id: 'importing.otherFile', isSkipped: false },
} satisfies Record<string, { id: MessageId; isSkipped: boolean }>

/** All that has been read from a file, as plain data that can leave the worker. */
export interface Findings {
  links: FoundLink[]
  posts: FoundPost[]
  opml: Uint8Array[]
  remarks: { id: MessageId; isSkipped: boolean; count: number; entries: string[] }[]
}

export const noFindings = (): Findings => ({ links: [], posts: [], opml: [], remarks: [] })

const MOST_NAMED = 100
const LONGEST_NAME = 200

/** Notes for the report that an entry was left out or changed. It is named by those of `names` that it has. */
export function remark(found: Findings, reason: keyof typeof REASONS, ...names: (string | null | undefined)[]): void {
  let group = found.remarks.find(({ id }) => id === REASONS[reason].id)
  if (!group) found.remarks.push((group = { ...REASONS[reason], count: 0, entries: [] }))
  if (++group.count > MOST_NAMED) return
  group.entries.push(clip(oneLine([...new Set(names)].filter(Boolean).join(' · ')), LONGEST_NAME))
}

export function refuseIfFull({ links, posts }: Findings): void {
  if (links.length + posts.length >= limits.importEntries)
    throw new Refusal({ id: 'importing.tooMany', values: { most: limits.importEntries } })
}

/** Homing's notes belong to highlights, so a note on a whole page is put on its title. */
export const noteOnTitle = (title: string, note: string, createdAt?: number | null): Quote[] =>
  note ? [{ exact: title, note, createdAt: createdAt ?? undefined }] : []

export interface LinkEntry extends Partial<FoundLink> {
  url: string
  /** Plain text, shown until the page has been fetched. */
  summary?: string
  /** The reader's own words on the whole page. */
  note?: string
}

/** A link is on Later if it is unread, and is read unless the file says otherwise. */
export function addLink(found: Findings, { summary = '', note = '', ...entry }: LinkEntry): void {
  const url = siteAddress(entry.url)
  if (!url) return remark(found, 'noAddress', entry.title, entry.url)
  refuseIfFull(found)
  const { read = true, later = !read, starred = false, tags = [], highlights = [] } = entry
  const title = entry.title === entry.url ? '' : oneLine(entry.title ?? '')
  found.links.push({
    ...entry,
    ...(!entry.html && (summary || note) && { html: htmlFromText(summary || note), isSummary: true }),
    url,
    title,
    read,
    later,
    starred,
    tags: tags.map(oneLine).filter(Boolean),
    highlights: [...highlights, ...noteOnTitle(title || url, note, entry.savedAt)],
  })
}
