/**
 * Length limits in characters. Each is far above what real feeds hold, yet small enough to store and display for every
 * post.
 */
export const LONGEST = {
  title: 1000,
  name: 300,
  category: 100,
  language: 35,
  mediaType: 100,
  id: 2048,
  address: 8192,
  /**
   * Shorter than `address`, because a base address is copied into every relative address that is resolved against it.
   */
  baseAddress: 2048,
}

/** At most `length` characters, ending in an ellipsis if any were cut. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
