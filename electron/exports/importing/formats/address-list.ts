import { Refusal } from '../../../runtime/refusal'
import { siteAddress } from '../../../text/web-address'
import { addLink, type Findings, addRemark } from '../findings'
import { cellsOf, DELIMITERS } from './table'

const ADDRESS = /https?:\/\/[^\s<>"]+/gi
const MARKDOWN_LINK = /\[([^[\]]*)\]\((https?:\/\/(?:[^\s()]|\([^\s()]*\))+)\)/gi
const BULLET = /^(?:[-*+•]|\d+[.)])\s+(?:\[[ x]\]\s+)?/i
const EDGE_PUNCTUATION = new Set(' \t"<>(),;:|–—-')
const LINES_TO_SAMPLE = 20

function trimPunctuation(text: string): string {
  let [start, end] = [0, text.length]
  while (start < end && EDGE_PUNCTUATION.has(text.charAt(start))) start++
  while (end > start && EDGE_PUNCTUATION.has(text.charAt(end - 1))) end--
  return text.slice(start, end)
}

/** Drops trailing commas, which a spreadsheet adds for empty columns, and a closing bracket that has no opening one. */
const trimAddress = (address: string): string =>
  address.replace(address.includes('(') ? /[,;]{1,99}$/ : /[,;)]{1,99}$/, '')

function linksIn(line: string): { url: string; title?: string }[] {
  const marked = [...line.matchAll(MARKDOWN_LINK)].map(([, title, url = '']) => ({ url, title }))
  if (marked.length > 0) return marked
  const urls = line.match(ADDRESS)?.map(trimAddress) ?? []
  const title = urls.length === 1 ? trimPunctuation(line.replace(ADDRESS, '')) : ''
  if (urls.length > 0) return urls.map((url) => ({ url, title }))
  const bare = trimPunctuation(line)
  return !/\s/.test(bare) && siteAddress(bare) ? [{ url: bare }] : []
}

/**
 * Detects a table without a header. An address may contain commas, so only lines with a space or a quotation mark count
 * as evidence.
 */
function columnsOf(lines: string[]): { delimiter: string; count: number } | undefined {
  const sample = lines.filter((line) => line.includes('://')).slice(0, LINES_TO_SAMPLE)
  if (sample.length < 2 || !sample.some((line) => /[\s"]/.test(line))) return undefined
  return DELIMITERS.flatMap((delimiter) => {
    const rows = sample.map((line) => cellsOf(line, delimiter))
    const isTable = rows.every((cells) => cells.length > 1 && cells.some((cell) => /^https?:\S+$/i.test(cell)))
    return isTable ? { delimiter, count: Math.min(...rows.map((cells) => cells.filter(Boolean).length)) } : []
  })[0]
}

/** Reads a text with an address on each line: alone, with a title, or as a Markdown link. The links go on Later. */
export function readAddressList(text: string, found: Findings): boolean {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => trimPunctuation(line) && !line.startsWith('#'))
  const columns = columnsOf(lines)
  if (columns && columns.count > 2) throw new Refusal({ id: 'importing.noHeader' })
  const entries = lines.map((line) => {
    const plain = columns ? cellsOf(line, columns.delimiter).join(' ') : line
    return { line, links: linksIn(plain.replace(BULLET, '')) }
  })
  // A list may have a title line above each address, but if under a third of the lines have links, the text is prose.
  if (entries.filter(({ links }) => links.length > 0).length * 3 < Math.max(1, entries.length)) return false
  for (const { line, links } of entries) {
    if (links.length === 0) addRemark(found, 'noAddress', line)
    for (const link of links) addLink(found, { ...link, read: false })
  }
  return true
}
