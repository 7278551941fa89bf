import { readFile } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { damagedFolder, namesIn, replaceFile } from '../durable-files'
import { formatOneFolder } from '../library-files'
import { readSnapshot, writeSnapshot } from './generations'
import { rewriteLines } from './journal'

// Old copies of the catalogue remain on disk: damaged files, the copy from before an upgrade, and libraries that a
// restore replaced. Some cannot be opened, so their passwords are found by pattern and overwritten in place.

/** A sealed value in a document, perhaps quoted in a journal's line, or in a journal's update of that one field. */
const SEALED = /(?<="sealed[A-Z]\w*\\?":\\?"|\$\.sealed\w+', json\(\?\)\) WHERE id = \?",\["\\")[\w+/=:-]+/g
const CATALOGUE_FILE = /catalogue-\d+\.(snapshot|journal)$/

async function oldCopies(directory: string): Promise<string[]> {
  const replaced = (await namesIn(dirname(directory)))
    .filter((name) => name.startsWith(`${basename(directory)}-before-restore-`))
    .map((name) => join(dirname(directory), name))
  const within = [directory, ...replaced].flatMap((library) => [damagedFolder(library), formatOneFolder(library)])
  const paths: string[] = []
  for (const folder of [...replaced, ...within])
    for (const name of await namesIn(folder)) if (CATALOGUE_FILE.test(name)) paths.push(join(folder, name))
  return paths
}

/**
 * Overwrites, in every old copy, the passwords and tokens that the `present` database lacks. Valid checksums are
 * recomputed.
 */
export async function eraseFromOldCopies(directory: string, present: Uint8Array): Promise<void> {
  const inUse = Buffer.from(present.buffer, present.byteOffset, present.length)
  const erase = (bytes: Uint8Array): Buffer => {
    const text = Buffer.from(bytes).toString('latin1')
    const blank = (secret: string): string => (inUse.includes(secret) ? secret : '-'.repeat(secret.length))
    return Buffer.from(text.replace(SEALED, blank), 'latin1')
  }
  for (const path of await oldCopies(directory)) {
    // A file may have been set aside because the disk cannot read it.
    const file = await readFile(path).catch(() => null)
    if (!file || erase(file).equals(file)) continue
    const isJournal = path.endsWith('.journal')
    const database = isJournal ? null : await readSnapshot(path)
    if (database) await writeSnapshot(path, erase(database))
    else await replaceFile(path, (write) => write(isJournal ? rewriteLines(file, erase) : erase(file)))
  }
}
