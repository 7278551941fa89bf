import { readdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, vi } from 'vitest'
import type { Rig } from '../testing/rig'
import { StorageFailure } from './storage-problems'

export const SQLITE_READONLY = 8
export const SQLITE_FULL = 13

export const sqliteError = (errcode: number) => Object.assign(new Error('SQLite'), { errcode })

/** Fails every write to the articles store, until the returned function is called. */
export function refuseArticles(rig: Rig, errcode = SQLITE_FULL) {
  const spy = vi.spyOn(rig.workers.articlesWriter, 'write').mockRejectedValue(sqliteError(errcode))
  return () => spy.mockRestore()
}

/** Checks that every logged error came from the disk, and clears them so that they do not fail the test. */
export function expectOnlyDiskFaults(rig: Rig) {
  const isFromDisk = (fault: unknown) => fault instanceof StorageFailure || 'syscall' in (fault as Error)
  expect(rig.faults.splice(0).filter((fault) => !isFromDisk(fault))).toEqual([])
}

/** The names in the library's parent folder. */
export const besideLibrary = ({ directory }: Rig) => readdirSync(dirname(directory)).toSorted()
