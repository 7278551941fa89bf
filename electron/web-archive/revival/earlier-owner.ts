import { foldText } from '../../../shared/fold'
import { limits } from '../../../shared/limits'
import type { RequestOptions } from '../../http/model'
import { isSameName } from '../../rediscovery/feed-titles'
import type { PageIdentity } from '../../sources/page/read-identity'
import type { FeedRecord } from '../../storage/catalogue/records'
import { isGenericTitle } from '../../text/generic-title'
import type { Trouble } from '../client'
import type { ArchiveNeeds } from '../needs'
import { mayLookUp } from '../privacy'
import { ONLY_OK, spread } from '../protocol'

const SEARCHED_CAPTURES = 500
const READ_CAPTURES = 24

const lettersOf = (text: string): string => foldText(text).replace(/[^\p{L}\p{N}]/gu, '')

/**
 * Whether a site bears the name that an import gave its feed. That may be the reader's own label, so a site that only
 * mentions it does not count. A stock name, or one that repeats the address, would suit any owner of the domain.
 */
export function isImportedName({ customTitle, homepage }: FeedRecord, name: string): boolean {
  if (!customTitle || isGenericTitle(customTitle) || lettersOf(homepage).includes(lettersOf(customTitle))) return false
  return isSameName(customTitle, name)
}

type Wanted = { until?: number; from: 'oldest' | 'newest'; matches(identity: PageIdentity): boolean }

/** The time of the first matching capture in a sample of a homepage's, or 0. */
async function findCapture(
  needs: ArchiveNeeds,
  url: string,
  { until, from, matches }: Wanted,
  options: RequestOptions,
): Promise<number | Trouble> {
  if (!(await mayLookUp(needs, url))) return 0
  const search = { url, until, filters: [ONLY_OK], collapse: ['digest', 'timestamp:6'], limit: SEARCHED_CAPTURES }
  const found = await needs.webArchive.search(search, options)
  if (found.kind !== 'found') return found.kind === 'wait' ? found : 0
  const earlier = found.captures.filter(({ at }) => at < (until ?? Infinity))
  const sample = spread(earlier, READ_CAPTURES)
  for (const capture of from === 'oldest' ? sample : sample.toReversed()) {
    const copy = await needs.webArchive.replay(capture.url, capture.at, options, limits.documentBytes)
    if (copy.kind === 'wait') return copy
    if (copy.kind === 'copy' && matches(await needs.reading.readIdentity(copy.document))) return copy.at
  }
  return 0
}

/**
 * When a homepage was last parked before the blog began, or 0. A domain is usually parked between two owners, and a
 * blog that only changes its name is not. With no stored post, the blog began when the homepage first bore its name.
 */
export async function lastParkedAt(
  needs: ArchiveNeeds,
  url: string,
  blog: { firstPostAt: number; hasName(name: string): boolean },
  options: RequestOptions,
): Promise<number | Trouble> {
  const isNamed = ({ placeholder, siteName, title }: PageIdentity): boolean =>
    !placeholder && (blog.hasName(siteName) || blog.hasName(title))
  const until = Number.isFinite(blog.firstPostAt)
    ? blog.firstPostAt
    : await findCapture(needs, url, { from: 'oldest', matches: isNamed }, options)
  if (typeof until !== 'number' || until === 0) return until
  const isParked = ({ placeholder }: PageIdentity): boolean => placeholder === 'parked'
  return findCapture(needs, url, { until, from: 'newest', matches: isParked }, options)
}
