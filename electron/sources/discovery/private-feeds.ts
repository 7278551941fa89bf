import { unescape } from 'node:querystring'
import { hasRandomToken } from '../../text/random-token'

const SECRET_NAME = /token|secret|auth|pass|sig|key|member|private|access|session|^(pw|uid|user|u|k|t|code|hash)$/i
const SECRET_PATH =
  /(?:^|[/_-])(?:private|members?|premium|subscribers?|supporters?|patrons?|paid|secret|token)(?:[_-](?:only|feed|rss))?(?:[/.]|$)/i
/** YouTube's ids look random, but are public. */
const PUBLIC_NAME = /^(channel_id|playlist_id)$/i
/** A `+` that was not escaped is read as a space. */
const BASE64_SIGNS = /[ +/]/g

/** Whether an address looks like a member's private feed, which must not be replaced by the public one. */
export const carriesToken = (address: string): boolean =>
  hasRandomToken(unescape(new URL(address).pathname).replaceAll('+', '_')) || hasExplicitToken(address)

/** Like `carriesToken`, but ignores a random-looking path, which may be a public id such as a picture's hash. */
export function hasExplicitToken(address: string): boolean {
  const { hostname, pathname, searchParams } = new URL(address)
  const parameters = [...searchParams].filter(([name]) => !PUBLIC_NAME.test(name))
  return (
    SECRET_PATH.test(pathname) ||
    /^(?:private|members?|premium)\..*\./.test(hostname) ||
    parameters.some(
      ([name, value]) =>
        (SECRET_NAME.test(name) && !/^(author|keyword)/i.test(name)) ||
        hasRandomToken(`${name}=${value.replace(BASE64_SIGNS, '_')}`),
    )
  )
}
