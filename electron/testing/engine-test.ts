import { test as base, expect } from 'vitest'
import { Rig } from './rig'

/** Gives each test an open `rig`, and fails it if the engine logged an error that the test did not take out. */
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
