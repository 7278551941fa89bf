// Finds and writes the files of a notes folder. A file is changed only if its front matter has the id that Homing gave
// it.
import { isUtf8 } from 'node:buffer'
import { randomUUID } from 'node:crypto'
import { access, constants, copyFile, link, lstat, open, readdir, readFile, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { HOUR } from '../../../shared/time'
import { syncDirectory } from '../../storage/durable-files'
import { removeFile, retryWhileInUse } from '../../storage/rename-and-remove'
import { safeFileName } from '../file-name'
import { fileIdIn } from './notes-text'

export interface NotesFile {
  /** Relative to the notes folder. */
  path: string
  /** `null` for a file that is still to be made. */
  text: string | null
}

const LONGEST_FILE = 20_000_000
const DRAFT_NAME = /^\.homing-[\da-f-]{36}\.tmp$/

/** macOS and Windows ignore case in file names, and the folder may be synced to them. */
const foldName = (name: string): string => name.normalize().toLowerCase()

function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return null
  throw error
}

/**
 * `null` if there is no such file. A symbolic link, a folder or a file that is not UTF-8 must not be changed, and reads
 * as ''.
 */
async function textAt(path: string): Promise<string | null> {
  const entry = await lstat(path).catch(unlessMissing)
  if (!entry) return null
  const bytes = entry.isFile() && entry.size <= LONGEST_FILE ? await readFile(path) : null
  return bytes && isUtf8(bytes) ? bytes.toString() : ''
}

async function create(path: string, text: string, mode?: number): Promise<void> {
  await using file = await open(path, 'wx')
  // Some file systems have no modes.
  if (mode !== undefined) await file.chmod(mode).catch(() => {})
  await file.writeFile(text)
  await file.sync()
}

/** Creates the file from a finished draft. Returns false if another file has taken the name. */
async function publish(draft: string, path: string): Promise<boolean> {
  try {
    // Not every file system has hard links.
    await link(draft, path).catch(() => copyFile(draft, path, constants.COPYFILE_EXCL))
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    throw error
  }
}

/**
 * Removes drafts that crashes left in this draft's directory. Recent ones are kept, since another computer may be
 * writing them.
 */
async function removeOldDrafts(draft: string): Promise<void> {
  const [directory, now] = [dirname(draft), (await lstat(draft)).mtimeMs]
  for (const name of (await readdir(directory)).filter((each) => DRAFT_NAME.test(each))) {
    const path = join(directory, name)
    if (now - (await lstat(path)).mtimeMs > HOUR) await removeFile(path)
  }
}

/** Use one instance for each round of writing, because it caches the folder's contents. */
export class NotesFiles {
  private pathsById: Promise<Map<string, string>> | undefined
  private takenNames: Set<string> | undefined
  private readonly sweptDirectories = new Set<string>()

  constructor(
    private readonly folder: string,
    /** A newly chosen folder may already contain notes files that this library has no record of. */
    private readonly isNewlyChosen: boolean,
  ) {}

  /**
   * Finds the file with this id, even if the reader has moved it within the folder. If there is none, picks a free
   * name.
   */
  async find(fileId: string, title: string, lastPath: string | undefined): Promise<NotesFile> {
    const ownAt = async (path: string | undefined): Promise<NotesFile | null> => {
      const text = path === undefined ? null : await textAt(join(this.folder, path))
      return path && text && fileIdIn(text) === fileId ? { path, text } : null
    }
    // Scanning the whole folder is slow, so it is done only if the file may exist already.
    const moved = async (): Promise<NotesFile | null> => ownAt((await (this.pathsById ??= this.scan())).get(fileId))
    const known = (await ownAt(lastPath)) ?? (lastPath !== undefined || this.isNewlyChosen ? await moved() : null)
    if (known) return known
    // Note apps cannot link to a file with these characters in its name.
    const stem = safeFileName(title.replace(/[#^[\]]/g, ' '), 'md').slice(0, -3)
    const taken = (this.takenNames ??= new Set((await readdir(this.folder)).map(foldName)))
    for (let number = 1; ; number++) {
      const path = `${stem}${number > 1 ? ` ${number}` : ''}.md`
      if (!taken.has(foldName(path))) return { path, text: null }
      const own = await ownAt(path).catch(() => null)
      if (own) return own
    }
  }

  /**
   * Writes the file atomically, or deletes it for `null`. Returns false and does nothing if it has changed since it was
   * read.
   */
  async write(file: NotesFile, text: string | null): Promise<boolean> {
    if (text === file.text) return true
    const path = join(this.folder, file.path)
    const isNew = file.text === null
    // A rename would replace even a file that the reader has made read-only.
    if (!isNew) await access(path, constants.W_OK)
    const draft = join(dirname(path), `.homing-${randomUUID()}.tmp`)
    try {
      if (text !== null) await this.writeDraft(draft, text, isNew ? undefined : (await lstat(path)).mode)
      if (isNew) {
        this.takenNames?.add(foldName(file.path))
        if (!(await publish(draft, path))) return false
      } else {
        // Each attempt compares again, since the program that has the file open may be saving an edit.
        const replaceIfUnchanged = async (): Promise<boolean> => {
          if ((await textAt(path)) !== file.text) return false
          await (text === null ? rm(path) : rename(draft, path))
          return true
        }
        if (!(await retryWhileInUse(replaceIfUnchanged))) return false
      }
    } finally {
      await removeFile(draft)
    }
    await syncDirectory(dirname(path))
    return true
  }

  private async writeDraft(draft: string, text: string, mode: number | undefined): Promise<void> {
    await create(draft, text, mode)
    if (this.sweptDirectories.has(dirname(draft))) return
    this.sweptDirectories.add(dirname(draft))
    // A failed clean-up must not stop the notes from being written.
    await removeOldDrafts(draft).catch(() => {})
  }

  /** Maps file ids to paths. Hidden folders are skipped, because note apps keep their deleted files there. */
  private async scan(below = '', found = new Map<string, string>()): Promise<Map<string, string>> {
    for (const entry of await readdir(join(this.folder, below), { withFileTypes: true }).catch(() => [])) {
      const path = join(below, entry.name)
      if (entry.name.startsWith('.')) continue
      if (entry.isDirectory()) await this.scan(path, found)
      else if (entry.name.endsWith('.md')) {
        const id = fileIdIn((await textAt(join(this.folder, path)).catch(() => '')) ?? '')
        // A copy, made by the reader or by a sync program, has the same id and a longer name.
        if (id && path.length < (found.get(id)?.length ?? Infinity)) found.set(id, path)
      }
    }
    return found
  }
}
