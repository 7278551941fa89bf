import { protocol } from 'electron'
import { LOCAL_SCHEME } from '../../shared/local-addresses'
import type { Log } from '../engine-ports'
import { Refusal } from '../refusal'
import { localReply, type LocalSources } from './local-replies'

/** Must be called before the app is ready. */
export function declareLocalScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: LOCAL_SCHEME, privileges: { standard: true, secure: true, stream: true, codeCache: true } },
  ])
}

export function serveLocalScheme(sources: LocalSources, log: Log): void {
  protocol.handle(LOCAL_SCHEME, (request) =>
    localReply(request, sources).catch((error) => {
      if (!(error instanceof Refusal)) log.error('Could not serve a picture or a file', error)
      return new Response(null, { status: 500 })
    }),
  )
}
