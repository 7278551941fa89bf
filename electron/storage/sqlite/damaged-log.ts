// After a crash, SQLite replays its write-ahead log up to the first frame that fails its checksum, and silently drops
// the rest. This detects beforehand whether committed changes will be lost. The offsets are from SQLite's file formats.
import { type FileHandle, open } from 'node:fs/promises'
import { endianness } from 'node:os'

const LOG_HEADER_BYTES = 32
const FRAME_HEADER_BYTES = 24
const LOG_MAGIC = 0x377f0682
const INDEX_HEADER_BYTES = 48
const COPIED_FRAMES_AT = 96

async function readAt(file: FileHandle | null, position: number, length: number): Promise<Buffer | null> {
  const read = await file?.read(Buffer.alloc(length), 0, length, position)
  return read?.bytesRead === length ? read.buffer : null
}

type Checksum = [number, number]

function addToChecksum([first, second]: Checksum, bytes: Buffer, isBigEndian: boolean): Checksum {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  for (let at = 0; at < bytes.length; at += 8) {
    first = (first + words.getUint32(at, !isBigEndian) + second) >>> 0
    second = (second + words.getUint32(at + 4, !isBigEndian) + first) >>> 0
  }
  return [first, second]
}

const isStoredAt = ([first, second]: Checksum, bytes: Buffer, at: number): boolean =>
  first === bytes.readUInt32BE(at) && second === bytes.readUInt32BE(at + 4)

/** What the `-shm` file, which outlives a crash, says of the log. */
async function readIndex(file: FileHandle | null): Promise<{ salt: Buffer; committed: number; copied: number } | null> {
  const bytes = await readAt(file, 0, COPIED_FRAMES_AT + 4)
  const header = bytes?.subarray(0, INDEX_HEADER_BYTES)
  // The header is there twice, and has a flag that says that it is in use.
  if (!bytes || header?.[12] !== 1 || !header.equals(bytes.subarray(INDEX_HEADER_BYTES, COPIED_FRAMES_AT))) return null
  const number = (at: number): number => bytes[`readUInt32${endianness()}`](at)
  return { salt: header.subarray(32, 40), committed: number(16), copied: number(COPIED_FRAMES_AT) }
}

/** How many frames SQLite will replay, and how many commits follow those. `null` if the header is damaged. */
async function scan(log: FileHandle, header: Buffer): Promise<{ replayed: number; laterCommits: number } | null> {
  const magic = header.readUInt32BE(0)
  const isBigEndian = magic === LOG_MAGIC + 1
  let checksum = addToChecksum([0, 0], header.subarray(0, 24), isBigEndian)
  if ((magic !== LOG_MAGIC && !isBigEndian) || !isStoredAt(checksum, header, 24)) return null
  const frameBytes = FRAME_HEADER_BYTES + header.readUInt32BE(8)
  const found = { replayed: 0, laterCommits: 0 }
  let isSound = true
  for (let count = 1; ; count++) {
    const frame = await readAt(log, LOG_HEADER_BYTES + (count - 1) * frameBytes, frameBytes)
    if (!frame) return found
    // A frame with another salt is left over from before the log last started again.
    const isCurrent = frame.subarray(8, 16).equals(header.subarray(16, 24))
    if (isSound) {
      checksum = addToChecksum(checksum, frame.subarray(0, 8), isBigEndian)
      checksum = addToChecksum(checksum, frame.subarray(FRAME_HEADER_BYTES), isBigEndian)
      isSound = isCurrent && isStoredAt(checksum, frame, 16)
    }
    if (!isCurrent || frame.readUInt32BE(4) === 0) continue
    if (isSound) found.replayed = count
    else found.laterCommits++
  }
}

/** Not for a database that is open: closing any descriptor of a file drops the locks that SQLite has on it. */
export async function hasDamagedLog(path: string): Promise<boolean> {
  await using log = await open(`${path}-wal`).catch(() => null)
  await using indexFile = await open(`${path}-shm`).catch(() => null)
  const [header, index] = [await readAt(log, 0, LOG_HEADER_BYTES), await readIndex(indexFile)]
  if (!log || !header) return index !== null && index.committed > index.copied
  const found = await scan(log, header)
  if (!found) return true
  if (!index?.salt.equals(header.subarray(16, 24))) return found.laterCommits > 0
  // One commit that the index does not know of was cut off by the crash, before it was confirmed.
  return index.committed > found.replayed || found.laterCommits > 1
}
