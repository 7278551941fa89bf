import { limits } from '../../../../shared/limits'
import { siteAddress } from '../../../text/web-address'
import { readDateColumn } from '../date-column'
import { isYes } from '../fields'
import { addLink, type Findings, type LinkEntry, type Quote, addRemark, tooManyEntries } from '../findings'
import { marksOfFolders, marksOfSection } from './folders'
import { cellsOf, DELIMITERS, forEachRow, type Row, splitSingleCell } from './table'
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
const countKnownColumns = ({ names }: Header): number => names.filter((name) => KNOWN_NAMES.has(name)).length

/** Finds the line with the most known column names. One of them must be the address. */
function findHeader(text: string): Header | undefined {
  const candidates: Header[] = []
  let [end, hasSeenAddress] = [0, false]
  for (const [index, line] of text.split('\n', LINES_TO_SEARCH).entries()) {
    end += line.length + 1
    hasSeenAddress ||= line.includes('://')
    if (line.length > LONGEST_HEADER || line.includes('://')) continue
    for (const delimiter of DELIMITERS) {
      const header = {
        names: splitSingleCell(cellsOf(line, delimiter), delimiter).map(nameOf),
        delimiter,
        line: index + 1,
        end,
      }
      // A line that only says "link", below an address, is a title in a plain list and not a header.
      if (header.names.some((name) => COLUMNS.url.includes(name)) && (!hasSeenAddress || countKnownColumns(header) > 1))
        candidates.push(header)
    }
  }
  return candidates.toSorted(
    (a, b) => countKnownColumns(b) - countKnownColumns(a) || b.names.length - a.names.length,
  )[0]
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
  const usesFolders = names.includes('folder') && !isInstapaper && cell('status') === ''
  // Only Instapaper's folders say whether a link was read.
  const folderMarks = isInstapaper ? marksOfSection(cell('folder')) : marksOfFolders(cell('folder').split('/'))
  const isArchived = /^(?:archived?|read|done)$/i.test(cell('status'))
  return {
    url: cell('url'),
    title: cell('title'),
    author: cell('author'),
    summary: cell('summary'),
    note: cell('note'),
    html: textOfWallabag(cell('html')),
    highlights: quotesIn(cell('highlights')),
    read: isInstapaper || usesFolders ? folderMarks.read : isArchived,
    starred: folderMarks.starred || isYes(cell('starred')),
    tags: [...tagsIn(cell('tags'), isPocket ? '|' : /[,|]/), ...folderMarks.tags],
  }
}

/** The CSV of Pocket, Instapaper, Readwise Reader, Raindrop or wallabag, or any table with a column of addresses. */
export function readLinkTable(text: string, found: Findings): boolean {
  const header = findHeader(text)
  if (!header) return false
  const { names } = header
  const indexOfColumn = (aliases: string[]): number =>
    names.indexOf(aliases.find((alias) => names.includes(alias)) ?? '\0')
  const columnIndexes = new Map(Object.entries(COLUMNS).map(([column, aliases]) => [column, indexOfColumn(aliases)]))
  const cellIn = ({ cells }: Row, column: Column): string => cells[columnIndexes.get(column) ?? -1] ?? ''

  const rows: Row[] = []
  const skippedDates: string[] = []
  forEachRow(text.slice(header.end), header.delimiter, header.line, ({ cells, line }) => {
    const whole = splitSingleCell(cells, header.delimiter)
    const row = { cells: whole.length === names.length ? whole : cells, line }
    const [title, url] = [cellIn(row, 'title'), cellIn(row, 'url')]
    // The header appears again where several files were concatenated.
    if (COLUMNS.url.includes(nameOf(url))) return
    if (row.cells.slice(names.length).some(Boolean))
      return addRemark(found, 'extraCells', row.cells.join(header.delimiter))
    // Readwise also exports every post of its feeds. Only the tagged ones are imported.
    if (nameOf(cellIn(row, 'status')) === 'feed' && tagsIn(cellIn(row, 'tags'), ',').every((tag) => !tag))
      return addRemark(found, 'notKept', title, url)
    if (!siteAddress(url)) {
      skippedDates.push(cellIn(row, 'savedAt'))
      return addRemark(found, 'noAddress', title || row.cells.find(Boolean), url)
    }
    if (rows.push(row) > limits.importEntries) throw tooManyEntries()
  })

  const dates = rows.map((row) => ({ text: cellIn(row, 'savedAt'), line: row.line }))
  const isWallabag = names.includes('mimetype') && header.delimiter === ';'
  const times = readDateColumn(dates, skippedDates, isWallabag ? 'day' : undefined)
  for (const [index, row] of rows.entries()) {
    const link = { ...linkOf((column) => cellIn(row, column), names), savedAt: times[index] }
    const written = cellIn(row, 'savedAt')
    if (link.savedAt === null && !/^0?$/.test(written)) addRemark(found, 'badDate', written, link.title || link.url)
    addLink(found, link)
  }
  return true
}
