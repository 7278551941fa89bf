import type { Message } from '../../../shared/translate'
import { Refusal } from '../../runtime/refusal'
import { setAside } from '../durable-files'
import { HAS_JOURNAL, journalPath, listGenerations, readSnapshot, snapshotPath } from './generations'
import { readJournal, type Step } from './journal'
import { migrations } from './migrations'
import { loadSqlLibrary, Sql } from './sql'

export interface Recovered {
  sql: Sql
  /** The generations of the snapshot that was loaded, and of the journal that gets the next change. */
  base: number
  generation: number
  snapshotBytes: number
  journalBytes: number
  repairs: Message[]
  /** Catalogue files existed, but none could be read. */
  lost: boolean
}

interface Damage {
  path: string
  how: 'move' | 'copy'
  words: (keptAs: string) => Message
}

/** Returns how many changes failed to apply, as happens to those that depend on a damaged one. */
function replay(sql: Sql, changes: Step[][]): number {
  let skipped = 0
  for (const steps of changes) {
    try {
      sql.transaction(() => {
        for (const [statement, ...runs] of steps) for (const values of runs) sql.run(statement, values)
      })
    } catch {
      skipped += 1
    }
  }
  return skipped
}

/**
 * Loads the newest intact snapshot and replays the later journals. No file is changed if the library is from a newer
 * version.
 */
export async function recover(directory: string, now: number, setsDamageAside = true): Promise<Recovered> {
  const library = loadSqlLibrary()
  const { snapshots, journals } = await listGenerations(directory)
  const damage: Damage[] = []

  let base = 0
  let file: Uint8Array | null = null
  for (const generation of snapshots.toReversed()) {
    const path = snapshotPath(directory, generation)
    file = await readSnapshot(path).catch((error: NodeJS.ErrnoException) => {
      // A bad sector affects one file. If even the oldest snapshot cannot be read, the whole disk has failed.
      if (error.code === 'EIO' && generation !== snapshots[0]) return null
      throw error
    })
    if (file) base = generation
    if (file) break
    damage.push({ path, how: 'move', words: (kept) => ({ id: 'library.damagedSnapshot', values: { path: kept } }) })
  }

  const sql = new Sql(await library, file)
  let journalBytes = 0
  for (const generation of journals.filter((each) => each >= base)) {
    const path = journalPath(directory, generation)
    const { changes, bytes, damaged, torn } = await readJournal(path)
    const missed = damaged + replay(sql, changes)
    journalBytes += bytes
    if (missed > 0)
      damage.push({
        path,
        how: 'copy',
        words: (kept) => ({ id: 'library.damagedJournal', values: { count: missed, path: kept } }),
      })
    else if (torn)
      damage.push({ path, how: 'copy', words: (kept) => ({ id: 'library.tornJournal', values: { path: kept } }) })
  }
  if (sql.version > migrations.length) {
    sql.close()
    throw new Refusal({ id: 'library.newerVersion' })
  }

  const lost = sql.version === 0 && damage.length > 0
  const lacksJournal =
    file !== null &&
    snapshots.some((each) => each >= base && !journals.includes(each)) &&
    sql.rows('SELECT 1 FROM counters WHERE name = ?', [HAS_JOURNAL]).length > 0
  const repairs: Message[] = lacksJournal ? [{ id: 'library.missingJournal' }] : []
  for (const { path, how, words } of setsDamageAside ? damage : []) {
    if (lost) await setAside(path, now, 'move')
    else repairs.push(words(await setAside(path, now, how).catch(() => path)))
  }
  // Nothing is ever appended to a damaged journal.
  const generation = Math.max(0, ...snapshots, ...journals) + (damage.length > 0 ? 1 : 0)
  return { sql, base, generation, snapshotBytes: file?.length ?? 0, journalBytes, repairs, lost }
}
