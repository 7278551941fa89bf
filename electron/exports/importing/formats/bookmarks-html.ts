import { Parser } from 'htmlparser2'
import { oneLine } from '../../../feed/plain-text'
import { isYes, timeOf } from '../fields'
import { addLink, type Findings, type LinkEntry, type Quote, addRemark } from '../findings'
import { marksOfFolders, marksOfSection } from './folders'

const NETSCAPE = /<!doctype\s+netscape-bookmark|<dt>\s*<a\s[^<>]*add_date=/i
const SECTIONED = /<title>\s*(?:pocket export|instapaper: export)|<a\s[^<>]*time_added=/i
const LIST_END = /<\/(?:dl|ul|ol|body)\s*>/i
const SNIFFED_LENGTH = 16_384

type Attributes = Record<string, string | undefined>

/** Browsers translate the names of their built-in folders, so those are recognised by their attributes. */
function builtInName(attributes: Attributes): string | undefined {
  if (attributes.id === 'com.apple.ReadingList') return 'Reading List'
  return attributes.personal_toolbar_folder || attributes.unfiled_bookmarks_folder ? '' : undefined
}

/**
 * Reads Netscape's bookmark format, as written by browsers, Pinboard, Raindrop and Shaarli, and the HTML exports of
 * Pocket and Instapaper. It uses a streaming parser, because the format leaves its tags unclosed and would give an
 * extremely deep tree.
 */
export function readBookmarksHtml(html: string, found: Findings): boolean {
  const isSectioned = SECTIONED.test(html.slice(0, SNIFFED_LENGTH))
  if (!isSectioned && !NETSCAPE.test(html.slice(0, SNIFFED_LENGTH))) return false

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
    const folderMarks = isSectioned ? marksOfSection(oneLine(heading)) : marksOfFolders(folders)
    const later = !folderMarks.read || isYes(attributes.toread)
    const entry = {
      url: attributes.href ?? '',
      title: '',
      note: '',
      highlights: [],
      savedAt: timeOf(attributes.add_date ?? attributes.time_added),
      read: !later,
      starred: folderMarks.starred || isYes(attributes['data-important']),
      tags: [...(attributes.tags?.split(',') ?? []), ...folderMarks.tags],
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
    addRemark(found, 'cutShort', last.title, last.url)
  return true
}
