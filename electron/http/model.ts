import type { WebDocument } from '../text/web-document'

export interface Validators {
  /** The address that issued them; no other is sent them. */
  url: string
  etag: string | null
  lastModified: string | null
}

export interface Credentials {
  username: string
  password: string
}

export interface Login extends Credentials {
  origin: string
  /** Another origin that asked for the password, and that the reader has agreed to send it to. */
  alsoAt?: string
}

/** A subscription's login, with its password sealed by the keyring. */
export interface StoredCredentials extends Omit<Login, 'password'> {
  sealedPassword: string
}

/** Most urgent first. `backfill` goes after everything else, and only to a host that has no request open. */
export const PRIORITIES = ['user', 'refresh', 'background', 'download', 'backfill'] as const
export type Priority = (typeof PRIORITIES)[number]

/** Shared by the requests of one piece of work. Its priority can be raised while they wait. */
export interface RequestOptions {
  priority: Priority
  signal?: AbortSignal
}

export interface WebRequest {
  url: string
  /** The address whose content named `url`; `null` when the user did. */
  from: string | null
  requestOptions: RequestOptions
  accept: string
  maxBytes: number
  validators?: Validators | null
  /** A subscription's stored credentials, or a login that the reader has just typed. */
  login?: StoredCredentials | Login | null
  /** Any but a GET is repeated after a redirect within its origin, and fails on one that leads out of it. */
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE'
  body?: string | Uint8Array
  /** Names are in lower case. They may be secret, so they follow no redirect to another origin. */
  headers?: Record<string, string>
  /** Sent as given, except from https to http. */
  referer?: string | null
  /** Asks for the bytes from `from` on, if the ETag or date `ifRange` still holds. Status 206 says that it did. */
  range?: { from: number; ifRange: string | null } | null
  /** Puts the start of an error reply's text in the failure. */
  wantsErrorBody?: boolean
  /** Wraps the request for `url` and that for each redirect's target, to delay it or to answer in its place. */
  aroundHop?: (hop: Hop) => Promise<Exchange>
  /** Gives the part of a body that came before the connection broke, in place of a failure. */
  keepsPartial?: boolean
  /** A web page in reply is then a reason to suspect a captive portal. */
  expectsNoPage?: boolean
  /** Called with a successful reply's head, before `sink` gets any of its body. */
  onHead?: (head: { status: number; headers: Record<string, string> }) => Promise<void> | void
  /** Takes the body piece by piece instead of holding it, and lifts the limit on the request's whole time. */
  sink?: (chunk: Uint8Array) => Promise<void>
}

/** One request in a chain of redirects, which has passed the address guard and is ready to be sent. */
export interface Hop extends Pick<WebRequest, 'url' | 'from'> {
  isRedirect: boolean
  send(): Promise<Exchange>
}

export type Exchange =
  | { kind: 'reply'; status: number; headers: Record<string, string>; bytes: Uint8Array; cutShort?: string }
  | { kind: 'failed'; failure: HttpFailure }

/** With `no-way-through` the proxy made no connection to the site, which may be the fault of either. */
export type ProxyTrouble = 'unreachable' | 'password' | 'no-way-through'

/** Why nothing on the web can be reached. `proxy` is a host and port. */
export type Outage = { kind: 'offline' | 'portal' } | { kind: 'proxy'; trouble: ProxyTrouble; proxy: string | null }

/** A bot check or a sign-in that only a person with a browser can pass. */
export type Wall = { kind: 'bot-check' | 'login-page' } | { kind: 'login-scheme'; scheme: string }

export type HttpFailure =
  | {
      problem: 'status'
      status: number
      retryAt: number | null
      body?: string
      /** Nothing was sent, because of the host's earlier `Retry-After` or 429. */
      held?: true
      askedBy?: string
      /** A wall is a failure even when it comes with status 200. */
      wall?: Wall
      /** The proxy that may have answered in the site's place. */
      proxy?: string
    }
  /** No site is to blame. */
  | { problem: 'offline'; detail: string; outage?: Outage }
  | { problem: 'proxy'; trouble: ProxyTrouble; proxy: string | null; detail: string }
  | { problem: 'too-large'; maxBytes: number; contentType?: string }
  | {
      problem: 'unknown-host' | 'unreachable' | 'certificate' | 'client-certificate' | 'garbled' | 'cut-short'
      detail: string
    }
  /** With `held`, nothing was sent, because the host has just timed out. */
  | { problem: 'silent' | 'too-slow'; held?: true }
  /** Nothing was sent, since without its password the site would answer as it does to the public. */
  | { problem: 'locked-keyring' }
  | { problem: 'redirects' | 'private' | 'not-web' | 'stopped' }

export interface Route {
  /** Each address asked, in order. */
  hops: string[]
  /** The end of the leading run of permanent redirects, if there is one. */
  permanentUrl: string | null
}

export interface Answer extends Route {
  status: number
  /** The error that broke the body off, under `keepsPartial`. */
  cutShort?: string
  headers: Record<string, string>
  validators: Validators | null
  retryAt: number | null
}

export type Fetched =
  | ({ kind: 'ok'; document: WebDocument } & Answer)
  | ({ kind: 'not-modified' } & Answer)
  | { kind: 'failed'; failure: HttpFailure }
