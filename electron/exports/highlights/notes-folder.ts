import { stat } from 'node:fs/promises'
import type { Message } from '../../../shared/translate'
import type { BackgroundWork } from '../../runtime/background-work'
import type { StatusBoard } from '../../runtime/status-board'
import { notesFolderOf, saveNotesFolder } from '../../storage/catalogue/private-settings'
import { StorageFailure } from '../../storage/storage-problems'
import type { Stores } from '../../storage/stores'

interface NotesNeeds extends Stores {
  background: BackgroundWork
  status: StatusBoard
}

function problemOf(error: unknown, path: string): Message {
  if (!(error instanceof Error && 'syscall' in error)) throw error
  const { code = '' } = error as NodeJS.ErrnoException
  const isReadOnly = ['EACCES', 'EPERM', 'EROFS'].includes(code)
  return { id: isReadOnly ? 'notes.readOnly' : 'notes.notWritten', values: { path, code } }
}

/** Keeps a Markdown file for each highlighted article in the folder that the reader chose. */
export class NotesFolder {
  private isDue = true
  private isWriting = false
  private isNewlyChosen = false

  constructor(private readonly needs: NotesNeeds) {
    needs.articles.onChange(({ highlighted }) => highlighted.length > 0 && this.writeSoon())
    this.updateStatus(notesFolderOf(needs.catalogue), null)
  }

  /**
   * `null` stops the writing and leaves the files in place. Choosing the same folder again writes whatever is missing
   * from it.
   */
  async choose(path: string | null): Promise<void> {
    const { catalogue, articles } = this.needs
    await catalogue.change((tx) => saveNotesFolder(tx, path))
    if (path) await articles.writes.forgetWritten(path)
    this.isNewlyChosen = true
    this.updateStatus(path, null)
    this.writeSoon()
  }

  /** Writes pending notes after a launch, and retries while there is a problem. */
  tick(): void {
    if (this.isDue || this.needs.status.current.notesFolder?.problem) this.writeSoon()
  }

  private updateStatus(path: string | null, problem: Message | null): void {
    if (path === notesFolderOf(this.needs.catalogue))
      this.needs.status.set({ notesFolder: path === null ? null : { path, problem } })
  }

  private writeSoon(): void {
    const { background, catalogue } = this.needs
    this.isDue = true
    if (this.isWriting) return
    this.isWriting = true
    background.start('Writing notes', async () => {
      try {
        while (this.isDue && !background.closing) {
          this.isDue = false
          const folder = notesFolderOf(catalogue)
          if (folder) this.updateStatus(folder, await this.writeAll(folder))
        }
      } catch (error) {
        // The store reports its own disk errors, and the next tick tries again.
        if (!(error instanceof StorageFailure)) throw error
        this.isDue = true
      } finally {
        this.isWriting = false
      }
    })
  }

  /** Returns the last problem, if any. A file that cannot be written does not stop the others. */
  private async writeAll(folder: string): Promise<Message | null> {
    const { articles, background, catalogue } = this.needs
    // The folder is never created: if it is missing, its drive is usually disconnected.
    if (!(await stat(folder).catch(() => null))?.isDirectory()) return { id: 'notes.missing', values: { path: folder } }
    const ids = await articles.reads.articlesToWrite(folder)
    if (ids.length === 0) return null
    const { NotesFiles, writeNotes } = await import('./write-notes')
    const files = new NotesFiles(folder, this.isNewlyChosen)
    let problem: Message | null = null
    for (const id of ids) {
      if (background.closing || folder !== notesFolderOf(catalogue)) return problem
      try {
        if (!(await writeNotes(this.needs, folder, files, id))) this.isDue = true
      } catch (error) {
        if (error instanceof StorageFailure) throw error
        problem = problemOf(error, folder)
      }
    }
    this.isNewlyChosen &&= problem !== null
    return problem
  }
}
