import { unescape } from 'node:querystring'
import { hasRandomToken, isRandom } from '../../text/random-token'

const SECRET_NAME =
  /token|secret|auth|pass|sig|key|member|private|access|session|^(pw|uu?id|e?mail|user|u|k|t|code|hash)$/i
const SECRET_PATH =
  /(?:^|[/_-])(?:private|members?|premium|subscribers?|supporters?|patrons?|paid|secret|token)(?:[_-](?:only|feed|rss))?(?:[/.]|$)/i
/** YouTube's ids look random, but are public. */
const PUBLIC_NAME = /^(channel_id|playlist_id)$/i
/** A `+` that was not escaped is read as a space. */
const BASE64_SIGNS = /[ +/]/g

/** Hosts and paths that serve one feed to each member. Most are from the Podcast Index's list of private feeds. */
const PRIVATE_FEEDS = [
  /(?:^|\.)patreon\.com\/rss\//,
  /(?:^|\.)(?:memberfulcontent\.com|passport\.online)\/(?:rss|feed)/,
  /(?:^|\.)supercast\.(?:com|tech)\/feeds\//,
  /(?:^|\.)supportingcast\.(?:fm|co|cc)\/content\//,
  /^(?:feeds\.redcircle\.com|api\.podcache\.net\/shows)\/[^/]+\/pf\//,
  /^access\.acast\.com\/[^/]+\/(?!default)./,
  /^anchor\.fm\/s\/[^/]+\/podcast\/auth\//,
  /^(?:rss\.stratechery\.com|my\.slate\.com\/subscriptions|(?:www\.)?atp\.fm\/rss|(?:www\.)?listenlater\.fm)\/./,
]

/** What comes before a public id, as a path's segment or a parameter's name. `@ada` is a Mastodon account. */
const BEFORE_PUBLIC_ID =
  /^(?:(?:status|post|article|story|photo|video|blog|page|item|answer|question|group|profile)(?:e?s)?(?:_?(?:fb)?id)?|pin|list|[pv]|utm_.*|@.+)$/i
const NUMBER = /(?<=[/=])\d{10,}(?=[/.?&#]|$)/g
const SHARED_NUMBER = /[/?&](?:s|shared?|invite|preview|drafts?|unlisted|rss|atom|feeds?)[/=]\d{10,}/i
const BLOGGER_FEED = /^\/feeds\/[\d/]+\/(?:posts|comments|pages)\//
const BEFORE_FEED_TOKEN = /^(?:rss|atom|feeds?)$/i
/** A date such as 20260603120000, or a Unix time in seconds or milliseconds. */
const TIMESTAMP = /^(?:(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d+|1\d{9}(?:\d{3})?)$/

/**
 * Whether an address has a token that is short or all digits. Public ids look just the same, so it depends on what
 * comes before: a long number counts nearly anywhere, and a short token only in a parameter or after `/feed/`.
 */
function hasWeakToken({ pathname, searchParams }: URL): boolean {
  const segments = BLOGGER_FEED.test(pathname) ? [] : pathname.replace(/\.[a-z]+$/, '').split('/')
  const places = [
    ...segments.map((value, at) => {
      const name = segments[at - 1] ?? ''
      return { name, value, isUsualPlace: BEFORE_FEED_TOKEN.test(name) }
    }),
    ...searchParams.entries().map(([name, value]) => ({ name, value, isUsualPlace: true })),
  ]
  return places.some(({ name, value, isUsualPlace }) => {
    if (BEFORE_PUBLIC_ID.test(name) || TIMESTAMP.test(value)) return false
    return /^\d{12,}$/.test(value) || (isUsualPlace && (/^\d{10,}$/.test(value) || isShortToken(value)))
  })
}

const isShortToken = (value: string): boolean => /^[a-z\d]{7,11}$/i.test(value) && isRandom(value)

/** Whether an address looks like a member's private feed, which must not be replaced by the public one. */
export function carriesToken(address: string): boolean {
  const url = new URL(address)
  return hasRandomToken(unescape(url.pathname).replaceAll('+', '_')) || hasWeakToken(url) || hasExplicitToken(address)
}

/** Like `carriesToken`, for one page. There a long number is the page's id, unless it follows a word such as `share`. */
export const pageCarriesToken = (address: string): boolean =>
  carriesToken(SHARED_NUMBER.test(address) ? address : address.replace(NUMBER, '1'))

/** Like `carriesToken`, but ignores what may be a public id, such as a picture's hash in the path or a long number. */
export function hasExplicitToken(address: string): boolean {
  const { hostname, pathname, searchParams } = new URL(address)
  const parameters = [...searchParams].filter(([name]) => !PUBLIC_NAME.test(name))
  return (
    SECRET_PATH.test(pathname) ||
    /^(?:private|members?|premium|subscribers?)\..*\./.test(hostname) ||
    PRIVATE_FEEDS.some((pattern) => pattern.test(hostname + pathname)) ||
    parameters.some(
      ([name, value]) =>
        (SECRET_NAME.test(name) && !/^(author|keyword)/i.test(name)) ||
        hasRandomToken(`${name}=${value.replace(BASE64_SIGNS, '_')}`),
    )
  )
}
