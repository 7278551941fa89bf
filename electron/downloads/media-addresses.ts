// Feeds sign, track and rehost their files, so an enclosure's address may have changed since its record was stored.
// `link` is the article's own address. A file that was saved from there has a record too, but is not an enclosure.
import type { Enclosure } from '../../shared/model'
import { pairAddresses, PLAYABLE_FILE } from '../../shared/file-addresses'

const DOCUMENT_TYPE = /^application\/(?!octet-stream|ogg)/

/** The enclosures' present addresses, by the stored addresses that resemble them. */
export function presentAddresses(stored: string[], enclosures: Enclosure[], link: string | null): Map<string, string> {
  const pairs = pairAddresses(
    stored,
    enclosures.map(({ url }) => url),
  )
  // Some podcasts link each post to its episode. But `get.php?id=1` and `get.php?id=2` are two files.
  const likely = pairs.filter(({ from, isCertain }) => isCertain || from !== link || PLAYABLE_FILE.test(from))
  return new Map(likely.map(({ from, to }) => [from, to]))
}

/** Each record, by its enclosure's present address, or by its own if it belongs to no enclosure. */
export function recordsByAddress<Stored extends { url: string; type?: string }>(
  records: Stored[],
  enclosures: Enclosure[],
  link: string | null,
): Map<string, Stored> {
  const present = presentAddresses(
    records.map(({ url }) => url),
    enclosures,
    link,
  )
  const [only] = enclosures
  const isOtherDocument = ({ type = '' }: Stored): boolean => DOCUMENT_TYPE.test(type) && type !== only?.type
  const candidates = records.filter((record) => record.url !== link && !isOtherDocument(record))
  // A post's only episode keeps its record however much its address has changed.
  if (only && enclosures.length === 1 && present.size === 0 && candidates.length === 1)
    for (const { url } of candidates) present.set(url, only.url)
  return new Map(records.map((record) => [present.get(record.url) ?? record.url, record]))
}
