import type { HttpClient } from '../../http/http-client'
import type { Credentials } from '../../http/model'
import { SyncFailure } from '../backend/failure'
import { findServer, foldersAbove } from '../backend/find-server'
import type { Protocol } from '../backend/model'
import { textOf } from '../backend/replies'
import { ask, type Fields } from './api'
import { GoogleReaderBackend } from './backend'
import type { Dialect } from './names'
import type { googleReaderJobs } from './replies'

const FRESHRSS_API = '/api/greader.php'

export function possibleBases(url: string): string[] {
  const { origin, pathname } = new URL(url)
  const path = pathname.replace(/\/(?:reader\/api\/0|accounts\/ClientLogin)\b.*/, '')
  if (path.includes(FRESHRSS_API)) return [origin + path.slice(0, path.indexOf(FRESHRSS_API)) + FRESHRSS_API]
  return foldersAbove(origin + path).flatMap((root) => [root + FRESHRSS_API, `${root}/p${FRESHRSS_API}`, root])
}

async function renewToken(http: HttpClient, base: string, login: Credentials, signal?: AbortSignal): Promise<string> {
  const form: Fields = [
    ['Email', login.username],
    ['Passwd', login.password],
  ]
  const reply = await ask(http, `${base}/accounts/ClientLogin`, { form, signal }).catch((error: unknown) => {
    // FreshRSS answers 400 to a name that no user could have, and Google's own answer was 403.
    const isWrongLogin = error instanceof SyncFailure && (error.status === 400 || error.status === 403)
    throw isWrongLogin ? new SyncFailure('password') : error
  })
  // Miniflux's token begins with the user's name, which may be in any script.
  const token = /^Auth=([^\s\p{Cc}]+)\s*$/mu.exec(textOf(reply))?.[1]
  if (!token) throw new SyncFailure('garbled')
  return token
}

async function dialectOf(http: HttpClient, base: string, token: string): Promise<Dialect> {
  await ask(http, `${base}/reader/api/0/user-info?output=json`, { token }).catch((error: unknown) => {
    throw error instanceof SyncFailure && error.problem === 'password' ? new SyncFailure('no-header') : error
  })
  if (base.endsWith(FRESHRSS_API)) return 'freshrss'
  // Miniflux alone answers a path that it does not know with an empty list.
  const reply = await ask(http, `${base}/reader/api/0/unknown`, { token }).catch((error: unknown) => {
    if (error instanceof SyncFailure && error.problem === 'refused') return null
    throw error
  })
  return reply && textOf(reply) === '[]' ? 'miniflux' : 'other'
}

/** The Google Reader API, as FreshRSS, Miniflux and others offer it. */
export const googleReader: Protocol<typeof googleReaderJobs> = {
  signIn: (http, typed, login) =>
    findServer(http, typed, {
      bases: possibleBases,
      guardedPath: '/reader/api/0/user-info',
      async signInAt(base) {
        const token = await renewToken(http, base, login)
        return { base, token, username: login.username, dialect: await dialectOf(http, base, token) }
      },
      // With its API off, FreshRSS answers 503 below the script, and "OK" at the script itself.
      async explain(base) {
        if (base.endsWith(FRESHRSS_API) && (await ask(http, base, {}).then(textOf, () => '')) === 'OK')
          throw new SyncFailure('disabled')
      },
    }),
  renewToken,
  open: (parts) => new GoogleReaderBackend(parts),
}
