import { test as base, expect } from 'vitest'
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
