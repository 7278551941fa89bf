import { Parser } from 'htmlparser2'
import { oneLine } from '../../../feed/plain-text'
import { isYes, timeOf } from '../fields'
import { addLink, type Findings, type LinkEntry, type Quote, remark } from '../findings'
import { marksOfFolders, marksOfSection } from './folders'

const NETSCAPE = /<!doctype\s+netscape-bookmark|<dt>\s*<a\s[^<>]*add_date=/i
const SECTIONED = /<title>\s*(?:pocket export|instapaper: export)|<a\s[^<>]*time_added=/i
const LIST_END = /<\/(?:dl|ul|ol|body)\s*>/i
const SNIFFED = 16_384

type Attributes = Record<string, string | undefined>

/** Browsers name their own folders in the reader's language, and mark them. */
function builtInName(attributes: Attributes): string | undefined {
  if (attributes.id === 'com.apple.ReadingList') return 'Reading List'
  return attributes.personal_toolbar_folder || attributes.unfiled_bookmarks_folder ? '' : undefined
}

/**
 * Netscape's bookmarks, as browsers, Pinboard, Raindrop and Shaarli write them, or the lists of Pocket and Instapaper.
 * Netscape's tags are never closed, so a tree of them would be as deep as the file is long; this reads them in order.
 */
export function readBookmarksHtml(html: string, found: Findings): boolean {
  const isSectioned = SECTIONED.test(html.slice(0, SNIFFED))
  if (!isSectioned && !NETSCAPE.test(html.slice(0, SNIFFED))) return false

  const folders: string[] = []
  let heading = ''
  let link: Required<Pick<LinkEntry, 'url' | 'title' | 'note' | 'highlights'>> | undefined
  let quote: (Quote & { note: string }) | undefined
  let isDescription = false
  let write: ((text: string) => unknown) | undefined

  function endEntry(): void {
    if (link) addLink(found, { ...link, note: link.note.trim() })
    link = quote = write = undefined
    isDescription = false
  }

  function startLink(attributes: Attributes): void {
    endEntry()
    const place = isSectioned ? marksOfSection(oneLine(heading)) : marksOfFolders(folders)
    const later = !place.read || isYes(attributes.toread)
    const entry = {
      url: attributes.href ?? '',
      title: '',
      note: '',
      highlights: [],
      savedAt: timeOf(attributes.add_date ?? attributes.time_added),
      read: !later,
      starred: place.starred || isYes(attributes['data-important']),
      tags: [...(attributes.tags?.split(',') ?? []), ...place.tags],
    }
    link = entry
    write = (text) => (entry.title += text)
  }

  function startHeading(attributes: Attributes): void {
    endEntry()
    const given = builtInName(attributes)
    heading = given ?? ''
    if (given === undefined) write = (text) => (heading += text)
  }

  const writeNote = (text: string): unknown => link && (link.note += text)

  function openInDescription(name: string, attributes: Attributes): void {
    if (name === 'br' || name === 'p') write?.('\n')
    if (name === 'cite' && quote) write = (text) => quote && (quote.note += text)
    if (name !== 'blockquote') return
    quote = { exact: '', note: '', prefix: attributes['data-prefix'], suffix: attributes['data-suffix'] }
    link?.highlights.push(quote)
    write = (text) => quote && (quote.exact += text)
  }

  new Parser({
    onopentag(name, attributes) {
      if (name === 'dt' || name === 'hr') endEntry()
      else if (name === (isSectioned ? 'h1' : 'h3')) startHeading(attributes)
      else if (name === 'dl') {
        endEntry()
        folders.push(heading)
        heading = ''
      } else if (name === 'dd') [isDescription, write] = [true, writeNote]
      else if (isDescription) openInDescription(name, attributes)
      else if (name === 'a') startLink(attributes)
    },
    ontext: (text) => void write?.(text),
    onclosetag(name, isImplied) {
      if (name === 'dl' && !isImplied) {
        endEntry()
        folders.pop()
      } else if (name === 'blockquote' && isDescription) write = writeNote
      else if (!isDescription && /^(?:a|h1|h3)$/.test(name)) write = undefined
    },
  }).end(html)
  endEntry()
  // Some apps close no list at all, so this is no reason to refuse the file.
  const last = found.links.at(-1)
  if (last && !LIST_END.test(html.slice(html.toLowerCase().lastIndexOf('<a '))))
    remark(found, 'cutShort', last.title, last.url)
  return true
}
