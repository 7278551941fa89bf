import { limits } from '../../../../shared/limits'
import { Refusal } from '../../../runtime/refusal'
import { siteAddress } from '../../../text/web-address'
import { readDateColumn } from '../date-column'
import { isYes } from '../fields'
import { addLink, type Findings, type LinkEntry, type Quote, remark } from '../findings'
import { marksOfFolders, marksOfSection } from './folders'
import { cellsOf, DELIMITERS, forEachRow, type Row, unwrapped } from './table'
import { textOfWallabag } from './wallabag'

/** What the apps call each column, without case, spaces or underscores. */
const COLUMNS = {
  url: ['url', 'link', 'href', 'address'],
  title: ['title', 'name'],
  author: ['author'],
  savedAt: ['timeadded', 'timestamp', 'saveddate', 'created', 'creationdate', 'createdat', 'savedat', 'added', 'date'],
  tags: ['tags', 'documenttags', 'labels'],
  folder: ['folder'],
  status: ['status', 'location', 'state'],
  starred: ['favorite', 'favourite', 'starred'],
  summary: ['selection', 'excerpt', 'description'],
  note: ['note', 'notes', 'comment'],
  highlights: ['highlights'],
  html: ['content'],
}
type Column = keyof typeof COLUMNS
type Cell = (column: Column) => string

/** A title, a `sep=` line and empty rows may stand above the header. */
const LINES_TO_SEARCH = 50
const LONGEST_HEADER = 2000

const nameOf = (cell: string): string => cell.toLowerCase().replace(/[\s_-]/g, '')

interface Header {
  names: string[]
  delimiter: string
  line: number
  /** Where the rows begin in the text. */
  end: number
}

const KNOWN_NAMES = new Set(Object.values(COLUMNS).flat())
const knownIn = ({ names }: Header): number => names.filter((name) => KNOWN_NAMES.has(name)).length

/** The line that names the most columns, among them the address. */
function findHeader(text: string): Header | undefined {
  const candidates: Header[] = []
  let [end, isBelowAddress] = [0, false]
  for (const [index, line] of text.split('\n', LINES_TO_SEARCH).entries()) {
    end += line.length + 1
    isBelowAddress ||= line.includes('://')
    if (line.length > LONGEST_HEADER || line.includes('://')) continue
    for (const delimiter of DELIMITERS) {
      const header = {
        names: unwrapped(cellsOf(line, delimiter), delimiter).map(nameOf),
        delimiter,
        line: index + 1,
        end,
      }
      // In a plain list of addresses, a line that says "link" is no header.
      if (header.names.some((name) => COLUMNS.url.includes(name)) && (!isBelowAddress || knownIn(header) > 1))
        candidates.push(header)
    }
  }
  return candidates.toSorted((a, b) => knownIn(b) - knownIn(a) || b.names.length - a.names.length)[0]
}

/** Instapaper writes a JSON list, and Readwise a Python one. */
function tagsIn(cell: string, separator: string | RegExp): string[] {
  if (!/^\[.*\]$/s.test(cell)) return cell.split(separator)
  const quoted = [...cell.matchAll(/(["'])((?:\\.|(?!\1)[^\\])*)\1/gs)].map(([, , tag = '']) =>
    tag.replace(/\\u([\da-f]{4})|\\(.)/gis, (_, code: string | undefined, character: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : character,
    ),
  )
  return quoted.length > 0 ? quoted : cell.slice(1, -1).split(',')
}

/** Raindrop starts each passage with `Highlight:`, and its note with `Note:`. */
function quotesIn(cell: string): Quote[] {
  const passages = cell.startsWith('Highlight:') ? cell.split(/^Highlight:/m) : cell.split('\n')
  return passages.flatMap((passage) => {
    const [exact = '', ...notes] = passage.split(/^Note:/m).map((part) => part.trim())
    return exact ? [{ exact, note: notes.join('\n') }] : []
  })
}

function linkOf(cell: Cell, names: string[]): LinkEntry {
  const isPocket = names.includes('timeadded')
  const isInstapaper = names.includes('selection')
  const isFiled = names.includes('folder') && !isInstapaper && cell('status') === ''
  // Only Instapaper's folders say whether a link was read.
  const place = isInstapaper ? marksOfSection(cell('folder')) : marksOfFolders(cell('folder').split('/'))
  const isArchived = /^(?:archived?|read|done)$/i.test(cell('status'))
  return {
    url: cell('url'),
    title: cell('title'),
    author: cell('author'),
    summary: cell('summary'),
    note: cell('note'),
    html: textOfWallabag(cell('html')),
    highlights: quotesIn(cell('highlights')),
    read: isInstapaper || isFiled ? place.read : isArchived,
    starred: place.starred || isYes(cell('starred')),
    tags: [...tagsIn(cell('tags'), isPocket ? '|' : /[,|]/), ...place.tags],
  }
}

/** The CSV of Pocket, Instapaper, Readwise Reader, Raindrop or wallabag, or any table with a column of addresses. */
export function readLinkTable(text: string, found: Findings): boolean {
  const header = findHeader(text)
  if (!header) return false
  const { names } = header
  const placeOf = (aliases: string[]): number => names.indexOf(aliases.find((alias) => names.includes(alias)) ?? '\0')
  const places = new Map(Object.entries(COLUMNS).map(([column, aliases]) => [column, placeOf(aliases)]))
  const cellIn = ({ cells }: Row, column: Column): string => cells[places.get(column) ?? -1] ?? ''

  const rows: Row[] = []
  const skippedDates: string[] = []
  forEachRow(text.slice(header.end), header.delimiter, header.line, ({ cells, line }) => {
    const whole = unwrapped(cells, header.delimiter)
    const row = { cells: whole.length === names.length ? whole : cells, line }
    const [title, url] = [cellIn(row, 'title'), cellIn(row, 'url')]
    // Files that were joined repeat the header.
    if (COLUMNS.url.includes(nameOf(url))) return
    if (row.cells.slice(names.length).some(Boolean))
      return remark(found, 'extraCells', row.cells.join(header.delimiter))
    // Readwise lists every post of its feeds too.
    if (nameOf(cellIn(row, 'status')) === 'feed' && tagsIn(cellIn(row, 'tags'), ',').every((tag) => !tag))
      return remark(found, 'notKept', title, url)
    if (!siteAddress(url)) {
      skippedDates.push(cellIn(row, 'savedAt'))
      return remark(found, 'noAddress', title || row.cells.find(Boolean), url)
    }
    if (rows.push(row) > limits.importEntries)
      throw new Refusal({ id: 'importing.tooMany', values: { most: limits.importEntries } })
  })

  const dates = rows.map((row) => ({ text: cellIn(row, 'savedAt'), line: row.line }))
  const isWallabag = names.includes('mimetype') && header.delimiter === ';'
  const times = readDateColumn(dates, skippedDates, isWallabag ? 'day' : undefined)
  for (const [index, row] of rows.entries()) {
    const link = { ...linkOf((column) => cellIn(row, column), names), savedAt: times[index] }
    const written = cellIn(row, 'savedAt')
    if (link.savedAt === null && !/^0?$/.test(written)) remark(found, 'badDate', written, link.title || link.url)
    addLink(found, link)
  }
  return true
}
