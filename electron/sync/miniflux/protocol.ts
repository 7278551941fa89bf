import * as v from 'valibot'
import type { HttpClient } from '../../http/http-client'
import { SyncFailure } from '../backend/failure'
import { findServer, foldersAbove } from '../backend/find-server'
import type { Protocol } from '../backend/model'
import { parseReply, requireValid } from '../backend/replies'
import { request } from '../backend/request'
import { MinifluxBackend } from './backend'
import type { minifluxJobs } from './replies'

async function ownerOf(http: HttpClient, base: string, key: string, signal?: AbortSignal): Promise<string> {
  // Anything else could not be sent in a header.
  if (!/^[!-~]+$/.test(key)) throw new SyncFailure('password')
  const { bytes } = await request(http, `${base}/v1/me`, { headers: { 'x-auth-token': key }, signal })
  return requireValid(parseReply(v.object({ username: v.string() }), bytes)).username
}

/** Miniflux's own API. The password is an API key, which also tells whose account it is. */
export const miniflux: Protocol<typeof minifluxJobs> = {
  signIn: (http, typed, { password }) =>
    findServer(http, typed, {
      bases: (url) => foldersAbove(url.replace(/\/v1(?:\/.*)?$/, '')),
      guardedPath: '/v1/me',
      async signInAt(base) {
        const token = password.trim()
        return { base, token, dialect: '', username: await ownerOf(http, base, token) }
      },
    }),
  async renewToken(http, base, { password }, signal) {
    await ownerOf(http, base, password.trim(), signal)
    return password.trim()
  },
  open: (parts) => new MinifluxBackend(parts),
}
