import { DatabaseSync, type SQLOutputValue, type StatementSync } from 'node:sqlite'
import type { Connection } from './connection'

export type Row = Record<string, SQLOutputValue>

const LAST_ROWID = 2 ** 32

function canRead(scan: StatementSync, from: number): boolean {
  try {
    scan.get(from)
    return true
  } catch {
    return false
  }
}

/**
 * The first readable rowid after a damaged range. The steps grow slowly, so as not to skip good rows between two
 * ranges.
 */
function endOfDamage(scan: StatementSync, start: number): number {
  let [bad, good] = [start, start + 1]
  while (!canRead(scan, good)) {
    if (good >= LAST_ROWID) return LAST_ROWID
    bad = good
    good += Math.ceil((good - start) / 64)
  }
  while (good - bad > 1) {
    const middle = Math.floor((bad + good) / 2)
    if (canRead(scan, middle)) good = middle
    else bad = middle
  }
  return good
}

/** Yields a table's readable rows, skipping damaged ranges and calling `onDamage` for each. */
export function* readableRows(damaged: DatabaseSync, table: string, onDamage = (): void => {}): Generator<Row> {
  let scan: StatementSync
  try {
    scan = damaged.prepare(`SELECT rowid AS _rowid, * FROM ${table} WHERE rowid >= ? ORDER BY rowid`)
  } catch {
    return onDamage()
  }
  for (let next = 1; next < LAST_ROWID;) {
    const from = next
    try {
      for (const { _rowid: rowid, ...row } of scan.iterate(from)) {
        if (Number(rowid) < next || Number(rowid) >= LAST_ROWID) continue
        next = Number(rowid) + 1
        yield row
      }
      return
    } catch {
      onDamage()
      if (next === from) next = endOfDamage(scan, from)
    }
  }
}

export function withDamaged<Result>(path: string, work: (damaged: DatabaseSync) => Result): Result {
  const damaged = new DatabaseSync(path, { readOnly: true, defensive: false })
  try {
    // Lets SQLite read a file that is shorter than its header says.
    damaged.exec('PRAGMA writable_schema = ON')
    return work(damaged)
  } finally {
    damaged.close()
  }
}

/** Adds a row that was read from another file, unless its key is taken or it breaks a constraint. */
export function insertRow(db: Connection, table: string, row: Row): void {
  const columns = Object.keys(row)
  const places = columns.map(() => '?')
  db.run(`INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${places.join()})`, ...Object.values(row))
}
