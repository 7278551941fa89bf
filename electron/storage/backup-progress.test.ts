import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { stageRestore } from './backup'
import { besideLibrary } from './disk.test-data'
import { mediaFolder } from './library-files'

async function largeLibrary(rig: Rig) {
  await rig.subscribeToBlog()
  mkdirSync(mediaFolder(rig.directory), { recursive: true })
  writeFileSync(join(mediaFolder(rig.directory), 'episode'), randomBytes(6_000_000))
  return join(dirname(rig.directory), 'copy.homing')
}

/** Records the reported progress as fractions, and cancels once it reaches `cancelAt`. */
function trackProgress(cancelAt = Infinity) {
  const control = new AbortController()
  const fractions: number[] = []
  const report = (done: number, total: number) => {
    fractions.push(done / total)
    if (done / total >= cancelAt) control.abort()
  }
  return { fractions, signal: control.signal, report }
}

test('a backup and a restore report progress that rises to the end', async ({ rig }) => {
  const path = await largeLibrary(rig)
  const [backup, restore] = [trackProgress(), trackProgress()]
  await rig.engine.backUp(path, backup)
  await stageRestore(path, rig.directory, restore)
  for (const { fractions } of [backup, restore]) {
    expect(new Set(fractions).size).toBeGreaterThan(4)
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b))
    expect(fractions.at(-1)).toBeCloseTo(1)
  }
})

test('cancelling a backup or a restore keeps the earlier backup and the library, and leaves no other files', async ({
  rig,
}) => {
  const path = await largeLibrary(rig)
  await rig.engine.backUp(path)
  await expect(rig.engine.backUp(path, trackProgress(0.5))).rejects.toThrow(/abort/)
  await expect(stageRestore(path, rig.directory, trackProgress(0.5))).rejects.toThrow(/abort/)
  expect(besideLibrary(rig)).toEqual(['copy.homing', 'library'])
  expect(await rig.titles()).toHaveLength(5)
  await expect(stageRestore(path, rig.directory)).resolves.toBeTypeOf('function')
})

test('an episode that is removed during a backup is left out of it', async ({ rig }) => {
  const path = await largeLibrary(rig)
  const episode = join(mediaFolder(rig.directory), 'episode')
  const progress = trackProgress()
  const isCopyingMedia = () =>
    besideLibrary(rig).some((name) => /unfinished/.test(name) && existsSync(mediaFolder(join(dirname(path), name))))
  // The signal is consulted between listing the files and copying each.
  progress.signal.throwIfAborted = () => isCopyingMedia() && rmSync(episode, { force: true })
  await rig.engine.backUp(path, progress)
  await stageRestore(path, rig.directory)
  expect([episode, join(mediaFolder(`${rig.directory}-staged`), 'episode')].map((file) => existsSync(file))).toEqual([
    false,
    false,
  ])
})
