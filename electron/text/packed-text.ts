// The main thread passes posts from one worker to the next, and rarely reads them. As strings they would be copied at
// each hop and again by the garbage collector. Packed into one buffer, they are handed over without a copy.

/** A text as a string, or as UTF-8. Sending such bytes to a thread sends the whole buffer that they are part of. */
export type PackedText = string | Uint8Array

export const unpack = (text: PackedText): string =>
  typeof text === 'string' ? text : Buffer.from(text.buffer, text.byteOffset, text.length).toString()

export type WithPacked<Item, Field extends keyof Item> = Omit<Item, Field> & {
  [Name in keyof Pick<Item, Field>]: Uint8Array
}

/** Copies of `items` in which `fields` are all views of one new `buffer`. */
export function pack<Field extends string, Item extends { [Name in Field]?: PackedText }>(
  items: Item[],
  fields: Field[],
): { items: WithPacked<Item, Field>[]; buffer: ArrayBuffer } {
  let size = 0
  for (const item of items) for (const field of fields) size += Buffer.byteLength(item[field] ?? '')
  const bytes = Buffer.allocUnsafeSlow(size)
  let end = 0
  const append = (text: PackedText): Uint8Array => {
    const start = end
    if (typeof text !== 'string') bytes.set(text, start)
    end += typeof text === 'string' ? bytes.write(text, start) : text.length
    return new Uint8Array(bytes.buffer, start, end - start)
  }
  const packed = items.map((item) => {
    const copy: { [Name in Field]?: PackedText } = { ...item }
    for (const field of fields) if (item[field] !== undefined) copy[field] = append(item[field])
    return copy as WithPacked<Item, Field>
  })
  return { items: packed, buffer: bytes.buffer }
}
