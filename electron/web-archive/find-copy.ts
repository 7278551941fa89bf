import { DAY } from '../../shared/time'
import type { Words } from '../../shared/translate'
import type { RequestOptions } from '../http/model'
import { isDeadEnd } from '../saving/page-addresses'
import { lastPart } from '../sources/page/addresses'
import type { PageIdentity } from '../sources/page/read-identity'
import { comparableTitle, isRewordingOf } from '../text/comparable'
import { JobFailure } from '../workers/thread-pool'
import { ABSENT, type Absent, type Copy, type Trouble } from './client'
import type { ArchiveNeeds } from './needs'
import { ONLY_OK, spread } from './protocol'

export type ReadCopy = Copy & { identity: PageIdentity }

export interface WantedPage {
  url: string
  /** When the page is known to have been the one that is wanted. */
  at: number
  /** '' if it is not known. */
  title: string
}

const OTHER_CAPTURES = 5
const SEARCHED_CAPTURES = 500
/** Within this time after the date asked for, a page with another title is taken to be the same page, retitled. */
const SAME_OWNER_FOR = 30 * DAY
/** If the title is unknown, a capture this much later than the date asked for must match the words in its address. */
const LONG_AFTER = 365 * DAY

export const TROUBLE_WORDS: Record<(Trouble | Absent)['kind'], Words> = {
  wait: { id: 'webArchive.unavailable' },
  failed: { id: 'webArchive.unavailable' },
  blocked: { id: 'webArchive.blocked' },
  absent: { id: 'webArchive.noCopy' },
}

/** A page can crash or time out the worker that reads it. That fails one capture, and not the whole job. */
export function asFailure(error: unknown): Trouble {
  if (error instanceof JobFailure) return { kind: 'failed' }
  throw error
}

export function hasTitle({ title, heading }: PageIdentity, wanted: string): boolean {
  const own = comparableTitle(wanted)
  const names = [title, heading].map(comparableTitle).filter(Boolean)
  return own !== '' && names.some((name) => name.includes(own) || isRewordingOf(own, name))
}

function isFromLaterOwner({ at, identity, document }: ReadCopy, wanted: WantedPage): boolean {
  // A file has no title to go by.
  if (identity.title === '' && identity.heading === '') return false
  if (at <= wanted.at + SAME_OWNER_FOR || hasTitle(identity, wanted.title)) return false
  const slug = lastPart(wanted.url).match(/[a-z]{4,}/g) ?? []
  const name = `${identity.title} ${identity.heading}`.toLowerCase()
  const fitsSlug = slug.filter((word) => name.includes(word)).length * 2 >= Math.max(2, slug.length)
  if (wanted.title) return !fitsSlug
  return at > wanted.at + LONG_AFTER && (slug.length > 1 ? !fitsSlug : document.url !== wanted.url)
}

/**
 * The copy of a page that is nearest to a date, and is neither a placeholder nor a later owner's. Searches have a low
 * rate limit, so one is made only if the nearest capture is unusable.
 */
export async function findCopy(
  { webArchive, reading }: Pick<ArchiveNeeds, 'webArchive' | 'reading'>,
  wanted: WantedPage,
  options: RequestOptions,
): Promise<ReadCopy | Absent | Trouble> {
  const { url } = wanted
  async function take(at: number): Promise<ReadCopy | Absent | Trouble> {
    const copy = await webArchive.follow(url, at, options)
    if (copy.kind !== 'copy') return copy
    if (isDeadEnd(url, copy.document.url)) return ABSENT
    const identity = await reading.readIdentity(copy.document).catch(asFailure)
    if ('kind' in identity) return identity
    const read = { ...copy, identity }
    return identity.placeholder || isFromLaterOwner(read, wanted) ? ABSENT : read
  }

  let outcome = await take(wanted.at)
  if (outcome.kind !== 'failed' && (outcome.kind !== 'absent' || outcome.isUncaptured)) return outcome
  const found = await webArchive.search(
    { url, filters: [ONLY_OK], collapse: ['digest'], limit: SEARCHED_CAPTURES },
    options,
  )
  if (found.kind !== 'found') return found
  const times = found.captures.map(({ at }) => at)
  const [before, after] = [times.filter((at) => at <= wanted.at), times.filter((at) => at > wanted.at)]
  for (const at of [...spread(before, OTHER_CAPTURES).toReversed(), ...spread(after, OTHER_CAPTURES)]) {
    const other = await take(at)
    if (other.kind === 'failed') outcome = other
    else if (other.kind !== 'absent') return other
  }
  return outcome.kind === 'failed' ? outcome : ABSENT
}
