import { hash } from 'node:crypto'
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import * as files from 'node:fs/promises'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { t } from '../../../shared/translate'
import { copyOf, diskError, fingerprint, intercept, scratchFolder, spoil } from '../../testing/faulty-disk'
import { openCatalogue } from './catalogue'
import { journalPath, snapshotPath } from './generations'
import { migrations } from './migrations'

vi.mock('node:fs/promises', { spy: true })

async function open(directory = scratchFolder()) {
  const { catalogue, repairs, lost } = await openCatalogue(directory, Date.now(), () => {})
  const { folders, change, database } = catalogue
  onTestFinished(() => database.close().catch(() => {}))
  const add = (name: string) => change((tx) => tx.folders.put({ id: tx.folders.nextId(), name, parentId: null }))
  return { directory, catalogue, database, repairs, lost, add, names: () => folders.all().map(({ name }) => name) }
}

/** What a crash leaves: snapshot 2 with "a", journal 2 with "b", snapshot 3, and journal 3 with "c" and "d". */
async function crashed() {
  const { directory, database, add } = await open()
  for (const name of ['a', 'b']) await add(name).then(() => database.snapshot())
  for (const name of ['c', 'd']) await add(name)
  return copyOf(directory)
}

const ALL = ['a', 'b', 'c', 'd']
const filesSetAside = (directory: string) =>
  readdirSync(join(directory, 'damaged')).map((name) => join(directory, 'damaged', name))

describe('snapshots', () => {
  test('two are kept, each with the journal that follows it', async () => {
    const directory = await crashed()
    expect(readdirSync(directory).toSorted()).toEqual(
      ['2.journal', '2.snapshot', '3.journal', '3.snapshot'].map((end) => `catalogue-${end}`),
    )
    const { names, repairs } = await open(directory)
    expect([names(), repairs]).toEqual([ALL, []])
  })

  test('one is taken once the journal is long', async () => {
    const { directory, add } = await open()
    await add('x'.repeat(5 * 2 ** 20))
    await vi.waitFor(() => expect(readdirSync(directory)).toContain('catalogue-2.snapshot'), 20_000)
  })

  test('a crash between any two steps keeps every acknowledged change, and later changes are kept too', async () => {
    const { directory, database, add } = await open(await crashed())
    const acknowledged = [...ALL]
    const crashes: { copy: string; expected: string[] }[] = []
    const crash = () => crashes.push({ copy: copyOf(directory), expected: [...acknowledged] })
    // One operation at a time, so that no file is renamed while the folder is copied.
    const stop = intercept(['write', 'appendFile', 'sync', 'datasync'], async (proceed, input) => {
      if (typeof input[0] === 'object' && input.length === 1 && !acknowledged.includes('during')) {
        await add('during').then(() => acknowledged.push('during'))
      }
      crash()
      return proceed(...input).finally(crash)
    })
    await database.snapshot()
    stop()
    expect(crashes.some(({ copy }) => readdirSync(copy).includes('catalogue-4.snapshot.tmp'))).toBe(true)
    expect(acknowledged).toContain('during')

    for (const { copy, expected } of crashes) {
      const after = await open(copy)
      expect([after.names().slice(0, expected.length), after.repairs]).toEqual([expected, []])
      await after.add('later')
      await after.database.snapshot()
      expect((await open(copyOf(copy))).names()).toEqual(after.names())
    }
  })

  test('a disk with no room for one loses nothing, and closing does not fail', async () => {
    const { directory, database, add } = await open(await crashed())
    const allowWrites = intercept(['appendFile'], () => Promise.reject(diskError('ENOSPC')))
    await expect(database.snapshot()).rejects.toThrow('ENOSPC')
    await add('e')
    await database.close()
    allowWrites()
    expect((await open(directory)).names()).toEqual([...ALL, 'e'])
  })
})

describe('damage', () => {
  test.for([
    ['with a flipped bit', (path: string) => void spoil(path)],
    ['emptied', (path: string) => writeFileSync(path, '')],
  ] as const)('the newest snapshot, %s, is kept and rebuilt from the one before', async ([, corrupt]) => {
    const directory = await crashed()
    corrupt(snapshotPath(directory, 3))
    const damaged = readFileSync(snapshotPath(directory, 3))
    const { names, repairs } = await open(directory)
    const [kept] = filesSetAside(directory)
    expect([names(), repairs]).toEqual([ALL, [{ id: 'library.damagedSnapshot', values: { path: kept } }]])
    expect(readFileSync(kept).equals(damaged)).toBe(true)
    const again = await open(copyOf(directory))
    expect([again.names(), again.repairs]).toEqual([ALL, []])
  })

  test('a read error in the newest snapshot is repaired, but nothing is changed if neither snapshot can be read', async () => {
    const directory = await crashed()
    const before = fingerprint(directory)
    vi.mocked(files.readFile).mockRejectedValueOnce(diskError('EIO')).mockRejectedValueOnce(diskError('EIO'))
    await expect(open(directory)).rejects.toThrow('EIO')
    expect(fingerprint(directory)).toEqual(before)

    vi.mocked(files.readFile).mockRejectedValueOnce(diskError('EIO'))
    const { names, repairs } = await open(directory)
    expect([names(), repairs]).toEqual([
      ALL,
      [{ id: 'library.damagedSnapshot', values: { path: filesSetAside(directory)[0] } }],
    ])
  })

  test.for(['2.snapshot', '2.journal', '3.snapshot'])('nothing is lost with catalogue-%s missing', async (end) => {
    const directory = await crashed()
    rmSync(join(directory, `catalogue-${end}`))
    expect((await open(directory)).names()).toEqual(ALL)
  })

  test('a missing journal is reported, once', async () => {
    const directory = await crashed()
    rmSync(journalPath(directory, 3))
    const { names, repairs } = await open(directory)
    expect([names(), repairs]).toEqual([['a', 'b'], [{ id: 'library.missingJournal' }]])
    expect((await open(copyOf(directory))).repairs).toEqual([])
  })

  test('no journal is reported missing after a quit, or in a copy', async () => {
    const { directory, database } = await open(await crashed())
    const copy = scratchFolder()
    await database.copyTo(copy)
    await database.close()
    expect([(await open(directory)).repairs, (await open(copy)).repairs]).toEqual([[], []])
  })

  test('with both snapshots damaged the catalogue is lost, and all of its files are kept', async () => {
    const directory = await crashed()
    for (const generation of [2, 3]) spoil(snapshotPath(directory, generation))
    const { names, repairs, lost } = await open(directory)
    expect([names(), repairs, lost]).toEqual([[], [], true])
    expect(filesSetAside(directory)).toHaveLength(4)
  })

  test('a torn journal is kept, reported once, and never appended to', async () => {
    const directory = await crashed()
    appendFileSync(journalPath(directory, 3), '0badf00d [["INSERT')
    const torn = readFileSync(journalPath(directory, 3), 'utf8')
    const { add, repairs } = await open(directory)
    await add('e')
    const [kept] = filesSetAside(directory)
    expect([repairs, readFileSync(kept, 'utf8')]).toEqual([
      [{ id: 'library.tornJournal', values: { path: kept } }],
      torn,
    ])
    const again = await open(copyOf(directory))
    expect([again.names(), again.repairs]).toEqual([[...ALL, 'e'], []])
  })

  test('the changes after a damaged one are replayed', async () => {
    const directory = await crashed()
    spoil(journalPath(directory, 3), () => 20)
    const { names, repairs } = await open(directory)
    expect([names(), repairs]).toEqual([
      ['a', 'b', 'd'],
      [{ id: 'library.damagedJournal', values: { count: 1, path: filesSetAside(directory)[0] } }],
    ])
  })

  test('a change that throws leaves nothing, in memory or on the disk', async () => {
    const { directory, catalogue, names } = await open(await crashed())
    const half = catalogue.record((tx) => {
      tx.folders.delete(1)
      throw new Error('halfway')
    })
    await expect(half).rejects.toThrow('halfway')
    await catalogue.database.flush()
    expect([names(), (await open(copyOf(directory))).names()]).toEqual([ALL, ALL])
  })
})

describe('migrations', () => {
  /** Adds a migration, as a later version of Homing would, until the returned function is called. */
  function upgrade(...statements: string[]) {
    const list = migrations as string[][]
    const released = list.push(statements) - 1
    const downgrade = () => void list.splice(released)
    onTestFinished(downgrade)
    return downgrade
  }

  test('one that has been released is never edited', () => {
    const released = ['7203d69877dd1bb26789653a8bb14691dca1c092', '2953326432bd62e8997d2f09c82d9ddf01f1935a']
    expect(migrations.slice(0, released.length).map((each) => hash('sha1', each.join()))).toEqual(released)
  })

  test('the journal is replayed first, and the migration is made once', async () => {
    const directory = await crashed()
    upgrade(`UPDATE folders SET document = json_set(document, '$.name', (document ->> 'name') || '!')`)
    const migrated = ALL.map((name) => `${name}!`)
    expect((await open(directory)).names()).toEqual(migrated)
    const [reopened, fallenBack] = [copyOf(directory), copyOf(directory)]
    rmSync(snapshotPath(fallenBack, 4))
    for (const copy of [reopened, fallenBack]) expect((await open(copy)).names()).toEqual(migrated)
  })

  test('one that fails leaves every file as it was', async () => {
    const directory = await crashed()
    const before = fingerprint(directory)
    upgrade('DELETE FROM folders', 'DROP TABLE nowhere')
    await expect(open(directory)).rejects.toThrow('nowhere')
    expect(fingerprint(directory)).toEqual(before)
  })

  test.for(['intact', 'damaged'])('a newer catalogue, its snapshot %s, is refused and untouched', async (state) => {
    const directory = await crashed()
    const downgrade = upgrade('CREATE TABLE later (id)')
    await (await open(directory)).database.close()
    downgrade()
    if (state === 'damaged') spoil(snapshotPath(directory, 4))
    const before = fingerprint(directory)
    await expect(open(directory)).rejects.toThrow(t('library.newerVersion'))
    expect(fingerprint(directory)).toEqual(before)
  })
})
