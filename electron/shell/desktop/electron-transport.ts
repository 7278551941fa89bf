import { type IncomingMessage, net, type Session } from 'electron'
import type { Transport, TransportReply, TransportRequest } from '../../http/transport'
import { ProxySignIn } from './proxy-sign-in'

/** Electron throws on these characters in a header, and a stored ETag may hold anything that a server once sent. */
const isSendable = ([, value]: [string, string]): boolean => !/[\0\r\n]/.test(value)

function flatten(headers: Record<string, string | string[]>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => {
      // A cookie's date has a comma in it.
      return [name.toLowerCase(), [value].flat().join(/^set-cookie$/i.test(name) ? '\n' : ', ')]
    }),
  )
}

/** Chromium decompresses the next piece only once the last has been taken, so an endless body costs no memory. */
async function* bodyOf(
  response: IncomingMessage,
  signal: AbortSignal,
  disconnect: () => void,
): AsyncGenerator<Uint8Array> {
  try {
    // A Readable, though Electron's types leave that out.
    yield* response as unknown as AsyncIterable<Uint8Array>
  } catch (error) {
    signal.throwIfAborted()
    throw error
  } finally {
    disconnect()
  }
}

const cookiesBySession = new WeakMap<Session, Map<string, string[]>>()

/** The cookies that redirects have just set, by address. Chromium leaves them out of the `redirect` event. */
function redirectCookies(session: Session): Map<string, string[]> {
  const known = cookiesBySession.get(session)
  if (known) return known
  const cookies = new Map<string, string[]>()
  cookiesBySession.set(session, cookies)
  session.webRequest.onHeadersReceived(({ url, statusCode, responseHeaders = {} }, proceed) => {
    const lines = Object.entries(responseHeaders).flatMap(([name, values]) =>
      /^set-cookie$/i.test(name) ? values : [],
    )
    if (statusCode >= 300 && statusCode < 400 && lines.length > 0) cookies.set(url, lines)
    proceed({})
  })
  return cookies
}

function send(
  session: Session,
  signIn: ProxySignIn,
  { url, method, headers, body, signal }: TransportRequest,
): Promise<TransportReply> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    const cookies = redirectCookies(session)
    const request = net.request({
      url,
      method: method ?? 'GET',
      session,
      // Chromium offers Brotli over https alone, and fails a reply in an encoding that it did not offer.
      headers: {
        'accept-encoding': 'gzip, deflate, br',
        ...Object.fromEntries(Object.entries(headers).filter(isSendable)),
      },
      redirect: 'manual',
      cache: 'no-store',
      // Chromium neither keeps nor sends cookies, and a 401 is a reply like any other.
      credentials: 'omit',
      // Chromium blocks a request whose `Referer` says more than the policy allows.
      referrerPolicy: headers.referer ? 'unsafe-url' : 'no-referrer',
    })
    const disconnect = (): void => {
      signal.removeEventListener('abort', onAbort)
      request.abort()
      cookies.delete(url)
    }
    const fail = (error: unknown): void => {
      reject(error)
      disconnect()
    }
    const onAbort = (): void => fail(signal.reason)

    signal.addEventListener('abort', onAbort)
    request.on('error', fail)
    let hasSignedIn = false
    request.on('login', (authInfo, answer) => {
      // A second request to sign in means that the password was wrong.
      if (hasSignedIn) answer()
      else void signIn.answer(authInfo, answer)
      hasSignedIn = true
    })
    request.on('redirect', (status, _method, location, replyHeaders) => {
      resolve({
        status,
        headers: { ...flatten({ ...replyHeaders, 'set-cookie': cookies.get(url) ?? [] }), location },
        body: [],
      })
      disconnect()
    })
    request.on('response', (response) => {
      // The error reaches whoever reads the body; with no listener it would be uncaught until then.
      response.on('error', () => {})
      resolve({
        status: response.statusCode,
        headers: flatten(response.headers),
        body: bodyOf(response, signal, disconnect),
      })
    })
    request.end(body?.length ? Buffer.from(body) : undefined)
  })
}

/** `readySession` gives the session to use, once its proxy is in force. */
export function electronTransport(readySession: () => Promise<Session>): Transport {
  const signIn = new ProxySignIn()
  return {
    send: async (request) => send(await readySession(), signIn, request),
    signInToProxyWith: (login) => void (signIn.login = login),
    async resolve(host) {
      const session = await readySession()
      const { endpoints } = await session.resolveHost(host).catch(() => ({ endpoints: [] }))
      return endpoints.map(({ address }) => address)
    },
    async proxyFor(url) {
      // As a PAC script would say it: `PROXY host:3128; DIRECT`.
      const route = await (await readySession()).resolveProxy(url)
      return /^\w+ ([^\s;]+)/.exec(route)?.[1] ?? null
    },
    isOnline: () => net.isOnline(),
  }
}
