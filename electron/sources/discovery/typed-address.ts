import { isUtf8 } from 'node:buffer'
import { t } from '../../../shared/translate'
import { withoutFeedScheme } from '../../text/web-address'

export type TypedAddress =
  | { kind: 'addresses'; urls: string[]; credentials: { username: string; password: string } | null }
  | { kind: 'invalid'; message: string }

const FEDIVERSE_HANDLE = /^@([\w.-]+)@([^\s@/]+)$/
/** A word and a colon, unless they are a host and its port, or a user and a password. */
const OTHER_SCHEME = /^([a-z][a-z\d+.-]*):(?:\/\/|(?!\d+(?:[/?#]|$))(?![^/]*@))|^(mailto|xmpp|sip):/i
const HOST = /^(?:[\w-]+(?:\.[\w-]+)*\.?|\[[\da-f:.]+\])$/

const invalid = (message: string): TypedAddress => ({ kind: 'invalid', message })

/** The addresses to try, in order, for what someone typed or pasted. */
export function readTypedAddress(typed: string): TypedAddress {
  const text = typed
    .replace(/[\p{Bidi_Control}\u200b\u2060\ufeff]/gu, '')
    .trim()
    .replace(/^[<"'“](.*)[>"'”]$/, '$1')
    .replace(FEDIVERSE_HANDLE, 'https://$2/@$1')
  if (!text) return invalid(t('reading.addressMissing'))

  // `feed://` does not say whether the site uses http or https, so it is dropped and both are tried.
  const address = withoutFeedScheme(text.replace(/^feed:(?!\/*https?:)\/*|^\/\//i, ''))
  const hasScheme = /^https?:/i.test(address)
  const other = hasScheme ? null : OTHER_SCHEME.exec(address)
  if (other) return invalid(t('reading.addressScheme', { scheme: (other[1] ?? other[2] ?? '').toLowerCase() }))
  if (!hasScheme && /^[/\\.@]|^[^/?#]*\s/.test(address)) return invalid(t('reading.addressMalformed'))

  const urls = (hasScheme ? [address] : [`https://${address}`, `http://${address}`])
    .map((candidate) => URL.parse(candidate))
    .filter((url) => url !== null)
  const [first] = urls
  if (!first || !HOST.test(first.hostname)) return invalid(t('reading.addressMalformed'))
  const { username, password } = first
  const credentials = username || password ? { username: unescaped(username), password: unescaped(password) } : null
  for (const url of urls) Object.assign(url, { username: '', password: '', hash: '' })
  return { kind: 'addresses', urls: urls.map((url) => url.href), credentials }
}

/** `URL` escapes some characters of a password but leaves a typed `%` alone, so each run of escapes is decoded by itself. */
const unescaped = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    const bytes = Buffer.from(run.replaceAll('%', ''), 'hex')
    return isUtf8(bytes) ? bytes.toString() : run
  })
