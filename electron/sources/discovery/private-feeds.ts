import { unescape } from 'node:querystring'
import { hasRandomToken } from '../../text/random-token'

const SECRET_NAME = /token|secret|auth|pass|sig|key|member|private|access|session|^(pw|uid|user|u|k|t|code|hash)$/i
const SECRET_PLACE =
  /(?:^|[/_-])(?:private|members?|premium|subscribers?|supporters?|patrons?|paid|secret|token)(?:[_-](?:only|feed|rss))?(?:[/.]|$)/i
/** Long and opaque, and yet public. */
const PUBLIC_NAME = /^(channel_id|playlist_id)$/i
/** A `+` that was not escaped is read as a space. */
const BASE64_SIGNS = /[ +/]/g

/** Whether an address looks made for one member, whom the public feed would serve less well. */
export const carriesToken = (address: string): boolean =>
  hasRandomToken(unescape(new URL(address).pathname)) || namesToken(address)

/** As `carriesToken`, for an address whose path may hold a public id, such as a picture's hash. */
export function namesToken(address: string): boolean {
  const { hostname, pathname, searchParams } = new URL(address)
  const parameters = [...searchParams].filter(([name]) => !PUBLIC_NAME.test(name))
  return (
    SECRET_PLACE.test(pathname) ||
    /^(?:private|members?|premium)\..*\./.test(hostname) ||
    parameters.some(
      ([name, value]) =>
        (SECRET_NAME.test(name) && !/^(author|keyword)/i.test(name)) ||
        hasRandomToken(`${name}=${value.replace(BASE64_SIGNS, '_')}`),
    )
  )
}
