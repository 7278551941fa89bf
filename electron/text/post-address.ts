import { hash } from 'node:crypto'
import { comparableLink } from './comparable'

/** A post's address in two parts, since a blog that moves often changes only the host. */
export interface PostAddress {
  host: string
  /** A hash of the path, query and fragment, without tracking parameters. */
  key: number
}

export const siteHostOf = (url: string): string => URL.parse(url)?.host.replace(/^www\./, '') ?? ''

/** `null` for a site's front page, and for anything that is not a web address. */
export function postAddressOf(url: string | null): PostAddress | null {
  const path = url && /^https?:\/\//i.test(url) ? comparableLink(url) : ''
  return url && path ? { host: siteHostOf(url), key: Number.parseInt(hash('sha1', path).slice(0, 12), 16) } : null
}

/**
 * A link with its fragment and then without it, because a fragment may identify either a post or a place within one.
 */
export function possibleAddressesOf(url: string): PostAddress[] {
  const fragment = url.indexOf('#')
  return (fragment < 0 ? [url] : [url, url.slice(0, fragment)]).map(postAddressOf).filter((each) => each !== null)
}

/** Removes the fragment, unless it is the route of a single-page app (`#/` or `#!`). */
export const withoutAnchor = (url: string): string => url.replace(/#(?![!/].).*$/s, '')
