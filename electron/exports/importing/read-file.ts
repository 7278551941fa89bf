import { isUtf8 } from 'node:buffer'
import { inMegabytes, limits } from '../../../shared/limits'
import { Refusal } from '../../runtime/refusal'
import { decodeDocument } from '../../text/decode'
import { type Findings, noFindings, addRemark } from './findings'
import { readAddressList } from './formats/address-list'
import { readBookmarksHtml } from './formats/bookmarks-html'
import { readJsonList } from './formats/json-lists'
import { readLinkTable } from './formats/link-table'
import { readPinboardXml } from './formats/pinboard'
import { readTinyTinyXml } from './formats/tiny-tiny-rss'
import { isZip, unzipLists } from './unzip'

const SNIFFED_LENGTH = 16_384
const JSON_START = /^(?:\{\s*(?:["}]|$)|\[\s*(?:[{"]|\]\s*$|$))/

const textIn = (bytes: Uint8Array): string =>
  decodeDocument({ bytes, url: '', contentType: null }, 'xml').replace(/\r\n?/g, '\n')

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new Refusal({ id: 'importing.damaged' })
  }
}

/** Adds one file's contents to `found`. Returns false if its format is unknown. */
function readOne(
  bytes: Uint8Array,
  found: Findings,
  readSibling: (path: string) => string,
  allowsPlainList: boolean,
): boolean {
  const text = textIn(bytes)
  const start = text.trimStart().slice(0, SNIFFED_LENGTH)
  // TextEdit saves as RTF by default, and its markup would be read as part of the addresses.
  if (start.startsWith('{\\rtf')) return false
  if (JSON_START.test(start)) return readJsonList(parseJson(text.trim()), found, readSibling)
  if (/<opml[\s>]/i.test(start)) found.opml.push(bytes)
  else if (!/^<(?!https?:)/i.test(start))
    return readLinkTable(text, found) || (allowsPlainList && !start.includes('\0') && readAddressList(text, found))
  else if (/<articles\s+schema-version/.test(start)) readTinyTinyXml(text, found)
  else if (/<posts[\s>]/.test(start)) readPinboardXml(text, found)
  else return readBookmarksHtml(text, found)
  return true
}

const STARRED_FILE = /(?:^|\/)starred[^/]*\.json$/i
/** Omnivore's texts and highlights, which are read with the list that names them. */
const OMNIVORE_ATTACHMENT = /(?:^|\/)(?:content\/[^/]+\.html|highlights\/[^/]+\.md)$/
/** Feedly's list of every post that was ever opened. */
const READING_HISTORY = /(?:^|\/)read\/[^/]+$/

/** Unpacking and packing again may change a name's case, split off its accents, or store UTF-8 without saying so. */
function comparableName(name: string): string {
  const bytes = Buffer.from(name, 'latin1')
  const isUndeclaredUtf8 = bytes.toString('latin1') === name && isUtf8(bytes)
  return (isUndeclaredUtf8 ? bytes.toString() : name).normalize('NFKC').toLowerCase()
}

function readZip(bytes: Uint8Array, found: Findings): boolean {
  const { files, others } = unzipLists(bytes)
  const isJson = (name: string): boolean => /\.json$/i.test(name)
  // JSON files are read last, because Pocket's highlights refer to the links in its CSV files.
  const names = [...files.keys()]
    .filter((name) => !OMNIVORE_ATTACHMENT.test(name))
    .toSorted((a, b) => Number(isJson(a)) - Number(isJson(b)))
  // A feed reader's export also has lists of each feed's posts, or of liked and shared posts. Only the starred ones are
  // imported.
  const hasStars = names.some((name) => STARRED_FILE.test(name))
  const unread = new Set(files.keys().filter((name) => OMNIVORE_ATTACHMENT.test(name)))
  const attachments = new Map(unread.values().map((name) => [comparableName(name), name]))
  function readAttachment(folder: string, path: string): string {
    const name = files.has(folder + path)
      ? folder + path
      : (attachments.get(comparableName(folder) + comparableName(path)) ?? '')
    unread.delete(name)
    return textIn(files.get(name) ?? new Uint8Array())
  }
  let isKnown = false
  for (const name of names) {
    const folder = name.slice(0, name.lastIndexOf('/') + 1)
    const readSibling = (path: string): string => readAttachment(folder, path)
    const isWanted = !READING_HISTORY.test(name) && !(hasStars && isJson(name) && !STARRED_FILE.test(name))
    // A plain list of addresses is accepted only as the sole file. Among others, it is probably a README.
    if (isWanted && readOne(files.get(name) as Uint8Array, found, readSibling, names.length === 1)) isKnown = true
    else addRemark(found, 'otherFile', name)
  }
  for (const name of [...unread, ...others]) addRemark(found, 'otherFile', name)
  return isKnown
}

/** Reads an import file of any supported format, which is recognised by content and not by name. */
export function readImportFile(bytes: Uint8Array): Findings {
  if (bytes.length > limits.importBytes)
    throw new Refusal({ id: 'importing.tooLarge', values: { megabytes: inMegabytes(limits.importBytes) } })
  if (bytes.length === 0) throw new Refusal({ id: 'reading.opmlEmpty' })
  const found = noFindings()
  const isKnown = isZip(bytes) ? readZip(bytes, found) : readOne(bytes, found, () => '', true)
  if (!isKnown) throw new Refusal({ id: 'importing.unknownFile' })
  return found
}
