import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import type { Progress } from '../runtime/progress'
import { replaceFile } from './durable-files'

/** 0 if the file does not exist. */
export const sizeOf = async (path: string): Promise<number> => (await stat(path).catch(() => null))?.size ?? 0

export async function bytesIn(folder: string, { recursive }: { recursive: boolean }): Promise<number> {
  const sizes = await Promise.all((await readdir(folder, { recursive })).map((name) => sizeOf(join(folder, name))))
  return sizes.reduce((sum, size) => sum + size, 0)
}

const counting = (total: number, { signal, report }: Progress) =>
  async function* (chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let done = 0
    for await (const chunk of chunks) {
      report((done += chunk.length), total)
      signal.throwIfAborted()
      yield chunk
    }
  }

const BLOCK_BYTES = 512

/** tar's own packer never closes the files that it is reading when a backup fails or is cancelled. */
async function* tarOf(folder: string): AsyncGenerator<Uint8Array> {
  const { Header, Pax } = await import('tar')
  for (const name of (await readdir(folder, { recursive: true })).toSorted()) {
    const entry = await stat(join(folder, name))
    if (!entry.isFile()) continue
    const { size, mtime, mode } = entry
    const [path, header] = [name.replaceAll(sep, '/'), Buffer.alloc(BLOCK_BYTES)]
    // A plain header has no room for a long or non-ASCII name, or for a size of 8 GB.
    const needsPax = new Header({ path, type: 'File', mode: mode & 0o644, size, mtime }).encode(header)
    if (needsPax) yield new Pax({ path, size }).encode()
    yield header
    yield* createReadStream(join(folder, name), { highWaterMark: 1 << 20 })
    yield Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES)
  }
  yield Buffer.alloc(2 * BLOCK_BYTES)
}

/** Writes a folder as a gzipped tar. */
export async function packFolder(folder: string, path: string, progress: Progress): Promise<void> {
  const count = counting(await bytesIn(folder, { recursive: true }), progress)
  await replaceFile(path, async (write) => {
    await pipeline(
      count(tarOf(folder)),
      createGzip({ level: 1, chunkSize: 1 << 18 }),
      async (packed: AsyncIterable<Buffer>) => {
        for await (const chunk of packed) await write(chunk)
      },
    )
  })
}

/** Unpacks the regular files and folders whose names match `names`. */
export async function unpackInto(folder: string, file: string, names: RegExp, progress: Progress): Promise<void> {
  const { extract } = await import('tar')
  const filter = (name: string, entry: object): boolean =>
    names.test(name) && 'type' in entry && /^(File|Directory)$/.test(String(entry.type))
  const tar = extract({ cwd: folder, strict: true, preserveOwner: false, filter })
  const failed = new AbortController()
  const { signal } = failed
  tar.on('error', (error) => failed.abort(error))
  const closed = once(tar, 'close')
  closed.catch(() => {})
  try {
    const packed = counting(await sizeOf(file), progress)(createReadStream(file, { highWaterMark: 1 << 20 }))
    await pipeline(packed, createGunzip({ chunkSize: 1 << 18 }), async (plain: AsyncIterable<Buffer>) => {
      for await (const chunk of plain) {
        signal.throwIfAborted()
        if (!tar.write(chunk)) await Promise.race([once(tar, 'drain', { signal }), closed])
      }
    })
  } catch (error) {
    throw signal.aborted ? signal.reason : error
  } finally {
    // Also after a failure, so that tar closes the file that it was writing.
    tar.end()
  }
  await closed
}
