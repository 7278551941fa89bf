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

/** The state that an entry had in the other app. */
export interface Marks {
  read: boolean
  later: boolean
  /** When it was put on Later. Only Homing's own export has this. */
  laterAt?: number | null
  starred: boolean
  tags: string[]
  highlights: Quote[]
  /** Where reading stopped, and playback of each file, in seconds. Only Homing's own file has these. */
  place?: ReadingPlace | null
  positions?: { url: string; position: number }[]
}

/** A page to save. It has no `source`, because an imported file must not grant access to private addresses. */
export type FoundLink = Omit<LinkToSave, 'source' | 'fallbackUrl'> & Marks

/** A post from a feed. It is imported as that feed's post, and not as a saved page. */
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

/** Everything read from a file, as plain data that can be sent from the worker. */
export interface Findings {
  links: FoundLink[]
  posts: FoundPost[]
  opml: Uint8Array[]
  remarks: { id: MessageId; isSkipped: boolean; count: number; entries: string[] }[]
}

export const noFindings = (): Findings => ({ links: [], posts: [], opml: [], remarks: [] })

const MAX_NAMED = 100
const LONGEST_NAME = 200

/** Records, for the import's report, that an entry was skipped or changed. The non-empty `names` identify the entry. */
export function addRemark(
  found: Findings,
  reason: keyof typeof REASONS,
  ...names: (string | null | undefined)[]
): void {
  let group = found.remarks.find(({ id }) => id === REASONS[reason].id)
  if (!group) found.remarks.push((group = { ...REASONS[reason], count: 0, entries: [] }))
  if (++group.count > MAX_NAMED) return
  group.entries.push(clip(oneLine([...new Set(names)].filter(Boolean).join(' · ')), LONGEST_NAME))
}

export const tooManyEntries = (): Refusal =>
  new Refusal({ id: 'importing.tooMany', values: { most: limits.importEntries } })

export function refuseIfFull({ links, posts }: Findings): void {
  if (links.length + posts.length >= limits.importEntries) throw tooManyEntries()
}

/** Homing's notes belong to highlights, so a note on a whole page is put on its title. */
export const noteOnTitle = (title: string, note: string, createdAt?: number | null): Quote[] =>
  note ? [{ exact: title, note, createdAt: createdAt ?? undefined }] : []

export interface LinkEntry extends Partial<FoundLink> {
  url: string
  /** Plain text, shown until the page has been fetched. */
  summary?: string
  /** The reader's note on the whole page. */
  note?: string
}

/** Unless the entry says otherwise, a link counts as read, and an unread link goes on Later. */
export function addLink(found: Findings, { summary = '', note = '', ...entry }: LinkEntry): void {
  const url = siteAddress(entry.url)
  if (!url) return addRemark(found, 'noAddress', entry.title, entry.url)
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
