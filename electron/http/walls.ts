import { domainOf } from './addresses'
import type { Wall } from './model'
import { pageTitle } from './signs'

interface Reply {
  status: number
  headers: Record<string, string>
  bytes: Uint8Array
}

const CHALLENGE_HEADERS: [name: string, value: RegExp][] = [
  ['cf-mitigated', /challenge/i],
  ['x-vercel-mitigated', /challenge/i],
  ['x-amzn-waf-action', /challenge|captcha/i],
  ['sg-captcha', /challenge/i],
]

/** Markup that appears in each product's challenge page, but not in the pages that it protects. */
const CHALLENGE_MARKUP: Record<string, RegExp> = {
  Cloudflare: /_cf_chl_opt|\/challenge-platform\/h\/\w\/orchestrate|id="cf-(?:challenge|browser-verif)/,
  Anubis: /id="?anubis_challenge|\/\.within\.website\/x\/cmd\/anubis/,
  'go-away': /\/go-away\/cmd\/go-away\/challenge\//,
  SiteGround: /\/\.well-known\/sgcaptcha\//,
  Imperva: /<iframe[^<>]{0,200}_Incapsula_Resource/,
  Sucuri: /sucuri_cloudproxy_js/,
  'DDoS-Guard': /ddos-guard\/js-challenge/,
  DataDome: /\.captcha-delivery\.com/,
  HUMAN: /id="?px-captcha/,
  AWS: /window\.gokuProps/,
  Fastly: /["']\/_fs-ch-/,
  Imunify360: /wsidchk/,
  testcookie: /slowAES\.decrypt/,
}

const CHALLENGE_WORDS =
  /^\s*(?:just a moment|one moment, please|attention required! \| cloudflare|client challenge)[.…\s]*$|checking (?:your browser|if the site connection is secure)|you(?:\W{1,3}re| are) (?:not a (?:ro)?bot|(?:a )?human)|are you (?:a robot|human)|(?:human|bot|robot|browser) (?:verification|challenge|check\b)|verif\w+ your (?:browser|connection)|\bcaptcha\s*$/i
const CHALLENGE_SENTENCE = /verifying (?:that )?you are (?:a )?human|enable javascript and cookies to continue/i
const CAPTCHA = /class=["']?[\w -]{0,50}(?:g-recaptcha|h-captcha|cf-turnstile)/
/** A form for signing in or writing to the author may have a captcha too. */
const OTHER_FIELD = /<textarea|\stype=["']?(?:password|email)/i
/** A post may be about bot checks, but its page also has a site's usual parts. */
const PART_OF_A_SITE = /<(?:article|nav)\b|application\/(?:rss|atom)\+xml/i

const LARGEST_PAGE = 128 * 1024
const LONGEST_TEXT = 2000

/** A page's markup, if it has very little text. That tells a challenge page from a post that quotes one. */
function barePage(bytes: Uint8Array): string | null {
  if (bytes.length > LARGEST_PAGE || pageTitle(bytes) === null) return null
  const html = new TextDecoder().decode(bytes)
  const text = html.replace(/<(script|style)\b.*?(?:<\/\1>|$)|<[^<>]*>|\s+/gis, '')
  return text.length <= LONGEST_TEXT ? html : null
}

function isChallenge(html: string, status: number): boolean {
  if (PART_OF_A_SITE.test(html)) return false
  const headings = [...html.matchAll(/<(?:title|h1|h2)\b[^<>]*>([^<]*)/gi)].map(([, words = '']) => words)
  // A successful page with no script, form or refresh cannot be a challenge, whatever its words.
  const canTest = status >= 400 || /<(?:script|form)\b|http-equiv=["']?refresh/i.test(html)
  return (
    Object.values(CHALLENGE_MARKUP).some((markup) => markup.test(html)) ||
    (CAPTCHA.test(html) && !OTHER_FIELD.test(html)) ||
    (canTest && CHALLENGE_SENTENCE.test(html)) ||
    (canTest && headings.some((words) => CHALLENGE_WORDS.test(words.replace(/&#?\w+;/g, "'"))))
  )
}

/** The first scheme of a `WWW-Authenticate` header, unless Basic is among them. */
function unsupportedScheme(challenges = ''): string | undefined {
  const unquoted = challenges.replace(/"(?:[^"\\]|\\.)*"/g, '""')
  const schemes = unquoted
    .split(/[,\n]/)
    .flatMap((part) => /^\s*([a-z][\w-]{0,30})(?:\s*$|\s+[^\s=])/i.exec(part)?.[1] ?? [])
  return schemes.some((scheme) => /^basic$/i.test(scheme)) ? undefined : schemes[0]
}

const SIGN_IN_ADDRESS = /(?<![a-z])(?:log[-_]?(?:in|on)|sign[-_]?in|sso|auth)(?![a-z])/i

function isSignInPage(html: string, hops: string[]): boolean {
  const [first = '', last = ''] = [hops[0], hops.at(-1)]
  // Over http, a sign-in page on another site may be a captive portal's.
  const isFromSite = first.startsWith('https:') || domainOf(first) === domainOf(last)
  const wasSentToSignIn = SIGN_IN_ADDRESS.test(last) && !SIGN_IN_ADDRESS.test(first)
  return isFromSite && wasSentToSignIn && /\stype=["']?password/i.test(html)
}

/** Whether an error's body is worth reading, to tell a bot check from a plain refusal. */
export const mayBeChallenge = (status: number, headers: Record<string, string>): boolean =>
  [403, 405, 418, 429, 503].includes(status) && !headers['retry-after'] && /html/i.test(headers['content-type'] ?? '')

/** Recognises a bot check or a sign-in demand, whatever the reply's status. `hops` are the addresses that were asked. */
export function wallIn({ status, headers, bytes }: Reply, hops: string[]): Wall | undefined {
  if (CHALLENGE_HEADERS.some(([name, value]) => value.test(headers[name] ?? ''))) return { kind: 'bot-check' }
  const scheme = status === 401 && unsupportedScheme(headers['www-authenticate'])
  if (scheme) return { kind: 'login-scheme', scheme }
  const html = barePage(bytes)
  if (html === null) return undefined
  if (isChallenge(html, status)) return { kind: 'bot-check' }
  return isSignInPage(html, hops) ? { kind: 'login-page' } : undefined
}
