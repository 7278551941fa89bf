import { hostOf } from '../../http/addresses'
import type { HttpClient } from '../../http/http-client'
import type { Credentials } from '../../http/model'
import { SyncFailure } from '../backend/failure'
import { findServer, serverAddresses } from '../backend/find-server'
import type { Protocol } from '../backend/model'
import { request } from '../backend/request'
import { FeedbinBackend } from './backend'
import type { feedbinJobs } from './replies'

const HOSTED_API = 'https://api.feedbin.com'
const AUTHENTICATION = '/v2/authentication.json'

export const isHostedFeedbin = (typed: string): boolean =>
  serverAddresses(typed).some((url) => /(?:^|\.)feedbin\.com$/.test(hostOf(url)))

/** Feedbin has no tokens: each request carries the email address and the password. */
async function renewToken(http: HttpClient, base: string, login: Credentials, signal?: AbortSignal): Promise<string> {
  const token = Buffer.from(`${login.username}:${login.password}`).toString('base64')
  const { bytes } = await request(http, base + AUTHENTICATION, { headers: { authorization: `Basic ${token}` }, signal })
  if (bytes.length > 1) throw new SyncFailure('garbled')
  return token
}

export const feedbin: Protocol<typeof feedbinJobs> = {
  signIn: (http, typed, login) =>
    findServer(http, isHostedFeedbin(typed) ? HOSTED_API + AUTHENTICATION : typed, {
      bases: (url) => [new URL(url).origin],
      guardedPath: AUTHENTICATION,
      signInAt: async (base) => ({
        base,
        dialect: '',
        username: login.username,
        token: await renewToken(http, base, login),
      }),
    }),
  renewToken,
  open: (parts) => new FeedbinBackend(parts),
}
