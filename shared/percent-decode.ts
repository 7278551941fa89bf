/** Decodes part of an address. Sites write a bare `%` too, so a part that is not valid is left as it is. */
export function percentDecoded(part: string): string {
  try {
    return decodeURIComponent(part)
  } catch {
    return part
  }
}
