import { cpSync } from 'node:fs'
import { test as base, expect, onTestFinished } from 'vitest'
import { Rig } from './rig'

/** Gives each test an open `rig`. The test fails if it ends with any logged error in `rig.faults`. */
export const test = base.extend<{ rig: Rig }>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
  rig: async ({}, provide) => {
    const rig = new Rig()
    await rig.open()
    await provide(rig)
    await rig.dispose()
    expect(rig.faults).toEqual([])
  },
})

/** Opens one more rig for the rest of the test. With `library`, it starts from a copy of that folder. */
export async function anotherRig(library?: string) {
  const rig = new Rig()
  onTestFinished(async () => {
    await rig.dispose()
    expect(rig.faults).toEqual([])
  })
  if (library) cpSync(library, rig.directory, { recursive: true })
  await rig.open()
  return rig
}
