import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { copyOf, scratchFolder, spoil } from '../../testing/faulty-disk'
import { Connection } from './connection'
import { hasDamagedLog } from './damaged-log'

const SCHEMA = { migrations: ['CREATE TABLE notes (text)'], pageBytes: 4096, cacheKilobytes: 64 }
const FRAME = 24 + 4096

/** A crashed database whose log has been restarted, and has three commits of one frame each, over older frames. */
function crashed() {
  const folder = scratchFolder()
  const db = new Connection(join(folder, 'db'), SCHEMA)
  db.migrate()
  for (let count = 0; count < 9; count++) db.run("INSERT INTO notes VALUES ('old')")
  db.exec('PRAGMA wal_checkpoint(RESTART)')
  for (let count = 0; count < 2; count++) db.run("INSERT INTO notes VALUES ('new')")
  const indexBeforeLast = readFileSync(join(folder, 'db-shm'))
  db.run("INSERT INTO notes VALUES ('last')")
  const path = join(copyOf(folder), 'db')
  db.close()
  return { path, log: `${path}-wal`, index: `${path}-shm`, indexBeforeLast }
}

const spoilFrame = (log: string, frame: number) => spoil(log, () => 32 + frame * FRAME + 99)

test.for([
  ['an intact log', false, () => {}],
  ['an intact log with no index', false, ({ index }) => rmSync(index)],
  ['a log whose old frames are damaged', false, ({ log }) => spoilFrame(log, 5)],
  [
    'a commit that the crash cut off',
    false,
    ({ log, index, indexBeforeLast }) => (spoilFrame(log, 2), writeFileSync(index, indexBeforeLast)),
  ],
  ['a damaged header', true, ({ log }) => spoil(log, () => 17)],
  ['a damaged first frame', true, ({ log }) => spoilFrame(log, 0)],
  ['a damaged last frame', true, ({ log }) => spoilFrame(log, 2)],
  ['a damaged frame with no index', true, ({ log, index }) => (spoilFrame(log, 1), rmSync(index))],
  ['a log that is cut short', true, ({ log }) => truncateSync(log, 32 + FRAME)],
  ['a deleted log', true, ({ log }) => rmSync(log)],
] as const)('%s counts as damaged: %s', async ([, isDamaged, alter]) => {
  const files = crashed()
  alter(files)
  expect(await hasDamagedLog(files.path)).toBe(isDamaged)
})
