const MEGABYTE = 1024 * 1024

export const limits = {
  /** Matches of find or a search that are painted in one article. More would be slow, and of no use. */
  marksInArticle: 5000,
  /** The operators, excluded words and alternatives of one search. */
  searchParts: 32,
  /** Enough for a pasted paragraph. In Chinese or Japanese, each character counts as a word. */
  searchWords: 300,
  highlightCharacters: 20_000,
  noteCharacters: 20_000,
  /** A feed, an OPML file or a changes list, decompressed. */
  documentBytes: 50 * MEGABYTE,
  pageBytes: 10 * MEGABYTE,
  pictureBytes: 10 * MEGABYTE,
  /** With no cap chosen, Homing says so once when the saved pictures pass this. */
  pictureNoticeBytes: 1e9,
  mediaBytes: 4096 * MEGABYTE,
  /** A file to import, and what a ZIP unpacks to. */
  importBytes: 200 * MEGABYTE,
  importEntries: 100_000,
  /** In one document. */
  posts: 50_000,
  nesting: 500,
  /** As in a browser. An episode's address may pass through a dozen counters. */
  redirects: 20,
  silenceMs: 30_000,
  requestMs: 120_000,
}

export const inMegabytes = (bytes: number): number => Math.round(bytes / MEGABYTE)
