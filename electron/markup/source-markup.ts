// Each text keeps the markup that it was made from. That is compressed with the safe HTML as the dictionary, so what is
// stored is little more than what the rewriter changed. Both codecs keep a checksum, which shows damage to the
// dictionary too.
import { constants, deflateSync, inflateSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { RawText } from './model'

/** Deflate starts several times sooner than Zstandard, but cannot look further back than 32 KB. Part of the format. */
const LONGEST_FOR_DEFLATE = 24_000

/** For a short post, most of the time goes on clearing the window, so it is no larger than it has to be. */
const windowBitsFor = (bytes: number): number => Math.min(15, Math.max(10, Math.ceil(Math.log2(bytes + 1024))))

/** Allocating two buffers for each post costs a fifth of the time. */
const scratch = Buffer.alloc(256 * 1024)

function encodeBoth(first: string, second: string): [Buffer, Buffer] {
  // A UTF-16 code unit takes three bytes at most.
  if ((first.length + second.length) * 3 > scratch.length) return [Buffer.from(first), Buffer.from(second)]
  const middle = scratch.write(first)
  return [scratch.subarray(0, middle), scratch.subarray(middle, middle + scratch.write(second, middle))]
}

export function compressMarkup({ html: markup, ...context }: RawText, html: string): Uint8Array {
  const [bytes, dictionary] = encodeBoth(`${JSON.stringify(context)}\n${markup}`, html)
  const windowBits = windowBitsFor(bytes.length + dictionary.length)
  const compressed =
    dictionary.length <= LONGEST_FOR_DEFLATE
      ? deflateSync(bytes, { dictionary, level: 2, memLevel: 5, windowBits, chunkSize: 1024 })
      : zstdCompressSync(bytes, { dictionary, params: { [constants.ZSTD_c_checksumFlag]: 1 } })
  // A small Buffer is a view of a large pool, all of which would be copied between threads.
  return new Uint8Array(compressed)
}

/** Returns the markup that a text was made from, or `null` if it is missing or damaged. */
export function rawTextOf({ html, markup }: { html: string; markup?: Uint8Array | null }): RawText | null {
  if (!markup) return null
  try {
    const dictionary = Buffer.from(html)
    const decompress = dictionary.length <= LONGEST_FOR_DEFLATE ? inflateSync : zstdDecompressSync
    const stored = decompress(markup, { dictionary }).toString()
    const lineEnd = stored.indexOf('\n')
    return { ...(JSON.parse(stored.slice(0, lineEnd)) as RawText), html: stored.slice(lineEnd + 1) }
  } catch {
    return null
  }
}
