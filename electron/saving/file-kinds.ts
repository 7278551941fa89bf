import { parse } from 'node:path'
import { fileNameIn } from './page-addresses'

/** How much of the start of a file `howToOpen` needs. */
export const SIGNATURE_BYTES = 8

/** The documents that are ZIP archives, by their media types. */
const ZIPPED_DOCUMENTS = new Map([
  ['application/epub+zip', 'epub'],
  ['application/vnd.oasis.opendocument.text', 'odt'],
  ['application/vnd.oasis.opendocument.spreadsheet', 'ods'],
  ['application/vnd.oasis.opendocument.presentation', 'odp'],
  ['application/vnd.openxmlformats-officedocument.wordprocessingml.document', 'docx'],
  ['application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
  ['application/vnd.openxmlformats-officedocument.presentationml.presentation', 'pptx'],
])

/**
 * Extensions that no file manager acts on by itself. Explorer does act on a `.lnk` or `.scf` file as soon as it lists
 * one.
 */
const SAFE_EXTENSION = /^(?:txt|csv|tsv|json|xml|rtf|ps|doc|xls|ppt|mobi|zip|tar|gz|tgz|bz2|xz|7z)$/

export interface OpenableFile {
  name: string
  extension: string
  /** If false, the file is shown in its folder instead of being opened. */
  isDocument: boolean
}

/**
 * The name and extension under which a saved file is passed to the system. The server chose its name and type, and some
 * desktops choose a program by content, so it counts as a document only if its first bytes agree.
 */
export function howToOpen(url: string, type: string, start: Buffer): OpenableFile {
  const fileName = fileNameIn(url)
  const { name, ext } = parse(fileName)
  const namedExtension = ext.slice(1).toLowerCase()
  const signature = start.toString('latin1')
  const zipped = ZIPPED_DOCUMENTS.get(type) ?? ZIPPED_DOCUMENTS.values().find((each) => each === namedExtension)
  let document: string | undefined
  if (signature.startsWith('%PDF-')) document = 'pdf'
  else if (signature.startsWith('AT&TFORM')) document = 'djvu'
  else if (signature.startsWith('PK\x03\x04')) document = zipped
  const extension = document ?? (SAFE_EXTENSION.test(namedExtension) ? namedExtension : 'download')
  // The text after the last dot is not always an extension, as in arXiv's `1706.03762`.
  return { name: namedExtension === extension ? name : fileName, extension, isDocument: document !== undefined }
}
