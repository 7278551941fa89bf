/** Splits `items` into consecutive arrays of at most `size`. */
export function* chunksOf<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size)
}

/** Like `chunksOf`, for a packed list of ids. Only one chunk at a time is unpacked, since there may be a million. */
export function* idChunksOf(ids: Uint32Array, size: number): Generator<number[]> {
  for (let start = 0; start < ids.length; start += size) yield [...ids.subarray(start, start + size)]
}
