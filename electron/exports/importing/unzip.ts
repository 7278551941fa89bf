// fflate's build for Node declares a `require`, which clashes with the bundler's own.
import { type UnzipFileInfo, unzipSync } from 'fflate/browser'
import { inMegabytes, limits } from '../../../shared/limits'
import { Refusal } from '../../runtime/refusal'
import { tooManyEntries } from './findings'

const IMPORTABLE_FILE = /\.(?:csv|tsv|json|html?|xml|opml|txt|md)$/i
/** Folders, hidden files, and the metadata that macOS adds to a ZIP. */
const IGNORED_ENTRY = /\/$|(?:^|\/)(?:__MACOSX\/|\.[^/]*$)/
const WORKBOOK = /^(?:xl\/workbook\.|content\.xml$|Index\/Document\.iwa$)/
/** Omnivore has a text, and may have highlights, for each entry. */
const MAX_FILES = 3 * limits.importEntries

export const isZip = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9

/**
 * Unpacks the files that may be importable, and lists the names of the rest. Sizes are checked before anything is
 * unpacked.
 */
export function unzipLists(zip: Uint8Array): { files: Map<string, Uint8Array>; others: string[] } {
  const others: string[] = []
  const isImportable = ({ name }: UnzipFileInfo): boolean => IMPORTABLE_FILE.test(name) && !IGNORED_ENTRY.test(name)
  let [bytes, count] = [0, 0]

  function check(file: UnzipFileInfo): false {
    const { name, size, originalSize } = file
    if (WORKBOOK.test(name)) throw new Refusal({ id: 'importing.workbook' })
    if (++count > MAX_FILES) throw tooManyEntries()
    if (!isImportable(file)) {
      if (!IGNORED_ENTRY.test(name)) others.push(name)
      return false
    }
    // fflate cuts a file off at its declared size. Compression hardly ever grows a file, so this declared size is too
    // small.
    if (size > originalSize * 1.2 + 100) throw new Refusal({ id: 'importing.damaged' })
    if ((bytes += Math.max(size, originalSize)) > limits.importBytes)
      throw new Refusal({ id: 'importing.tooLarge', values: { megabytes: inMegabytes(limits.importBytes) } })
    return false
  }

  try {
    unzipSync(zip, { filter: check })
    return { files: new Map(Object.entries(unzipSync(zip, { filter: isImportable }))), others }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal({ id: 'importing.damaged' })
  }
}
