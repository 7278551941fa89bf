import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { namesIn, replaceFile } from '../durable-files'
import { removeFile } from '../rename-and-remove'

// Journal N holds the changes made after snapshot N. Journal 0 starts from an empty catalogue.
export const snapshotPath = (directory: string, generation: number): string =>
  join(directory, `catalogue-${generation}.snapshot`)
export const journalPath = (directory: string, generation: number): string =>
  join(directory, `catalogue-${generation}.journal`)

/** A counter that is 1 in a snapshot whose journal was created before it, so that a deleted journal is noticed. */
export const HAS_JOURNAL = 'has_journal'

const FILE_NAME = /^catalogue-(\d+)\.(snapshot|journal|snapshot\.tmp)$/
const CHECKSUM_BYTES = 4

async function filesOf(directory: string): Promise<{ path: string; generation: number; kind: string }[]> {
  return (await namesIn(directory))
    .flatMap((name) => {
      const [, generation, kind] = FILE_NAME.exec(name) ?? []
      return kind ? [{ path: join(directory, name), generation: Number(generation), kind }] : []
    })
    .toSorted((a, b) => a.generation - b.generation)
}

/** Oldest first. */
export async function listGenerations(directory: string): Promise<{ snapshots: number[]; journals: number[] }> {
  const files = await filesOf(directory)
  const of = (kind: string): number[] => files.filter((file) => file.kind === kind).map((file) => file.generation)
  return { snapshots: of('snapshot'), journals: of('journal') }
}

export async function dropGenerationsBefore(directory: string, generation: number): Promise<void> {
  for (const file of await filesOf(directory)) if (file.generation < generation) await removeFile(file.path)
}

/** A snapshot is an SQLite file followed by its CRC-32. */
export async function writeSnapshot(path: string, database: Uint8Array): Promise<void> {
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeUInt32BE(crc32(database))
  await replaceFile(path, async (write) => {
    await write(database)
    await write(checksum)
  })
}

/** `null` if it is damaged. */
export async function readSnapshot(path: string): Promise<Uint8Array | null> {
  const file = await readFile(path)
  const length = file.length - CHECKSUM_BYTES
  if (length <= 0) return null
  const database = file.subarray(0, length)
  return crc32(database) === file.readUInt32BE(length) ? database : null
}
