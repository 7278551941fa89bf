import { readableAddress } from '../../shared/readable-host'
import { siteOf } from '../http/addresses'
import { clip, LONGEST } from '../text/clip'
import { comparableLink, comparableSlug } from '../text/comparable'
import { withoutAnchor } from '../text/post-address'

/**
 * A shorter list than `comparableLink` ignores: a `ref` or `source` parameter may choose the page, so it stays in the
 * saved address.
 */
const CERTAIN_TRACKING_PARAMETER = /^(?:utm_\w+|mc_[ce]id|_hs\w+|(?:fb|g|d|ms|y|tw)clid|igshid|mkt_tok)=/i

export function withoutTracking(url: string): string {
  const address = new URL(url)
  const kept = address.search.slice(1).split('&')
  address.search = kept.filter((pair) => !CERTAIN_TRACKING_PARAMETER.test(pair)).join('&')
  return address.href
}

/** A placeholder title, used until the page has been fetched. */
export const titleOfLink = (url: string): string =>
  clip(readableAddress(withoutTracking(url)).replace(/^https?:\/\/(?:www\.)?|\/$/g, ''), LONGEST.title)

const pathOf = (url: string): string => comparableLink(url).replace(/[?#].*/s, '')
const ERROR_PATH = /\/(?:404|not-?found|page-not-found|error)(?:\.\w+)?$/i

/** Whether a redirect means that the page is gone: it leads to a parent page or to an error page. */
export function isDeadEnd(asked: string, reached: string): boolean {
  const [from, to] = [pathOf(asked), pathOf(reached)]
  if (from === to || from === '') return false
  if (ERROR_PATH.test(to)) return true
  // A short link, whose path is a single code, may really lead to another site's front page.
  if (siteOf(asked) !== siteOf(reached)) return to === '' && !/^\/\w+$/.test(from) && !/[?&]\w+=https?/i.test(asked)
  // `/post/amp` and `/post/2` may lead to `/post`, which is the page itself.
  const removedPath = from.startsWith(`${to}/`) ? from.slice(to.length + 1) : ''
  return removedPath !== '' && (to === '' || !/^(?:amp|print|\d{1,2}|index\.\w+)$/.test(removedPath))
}

/**
 * The address to store for a page. Some sites give every page the same canonical address, so it is used only if it ends
 * in the same slug of several words as the fetched address.
 */
export function addressToKeep(reached: string, canonical: string | null): string {
  const slug = canonical && siteOf(canonical) === siteOf(reached) ? (pathOf(canonical).split('/').at(-1) ?? '') : ''
  const rest = pathOf(reached).replace(/\/amp$/, '')
  const isSamePage =
    /\p{L}[-_]\p{L}.*[-_]/u.test(slug) && rest.endsWith(`/${slug}`) && !/[?&](?:\w*id|p|page|v)=/i.test(reached)
  return withoutTracking(canonical && isSamePage ? withoutAnchor(canonical) : reached)
}

export const hasSameSlug = (one: string, other: string): boolean =>
  pathOf(one) === pathOf(other) || (comparableSlug(pathOf(one)) || null) === comparableSlug(pathOf(other))

/** The last part of the path, as a title for a file. */
export const fileNameIn = (url: string): string => clip(pathOf(url).split('/').at(-1) ?? '', LONGEST.title)
