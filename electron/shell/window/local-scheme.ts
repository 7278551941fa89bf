import { protocol } from 'electron'
import { LOCAL_SCHEME } from '../../../shared/local-addresses'
import type { Log } from '../../runtime/log'
import { Refusal } from '../../runtime/refusal'
import { emptyReply, localReply, type LocalSources } from './local-replies'

/** Must be called before the app is ready. */
export function declareLocalScheme(): void {
  protocol.registerSchemesAsPrivileged([
    {
      scheme: LOCAL_SCHEME,
      privileges: { standard: true, secure: true, stream: true, corsEnabled: true, codeCache: true },
    },
  ])
}

export function serveLocalScheme(sources: LocalSources, log: Log): void {
  // Its successor, `protocol.handle`, loads Node's whole fetch library, which adds about 70 ms to every launch.
  protocol.registerStreamProtocol(LOCAL_SCHEME, ({ url, headers }, answer) => {
    localReply(url, headers.Range ?? headers.range, sources).then(answer, (error) => {
      if (!(error instanceof Refusal)) log.error('Could not serve a picture or a file', error)
      answer(emptyReply(500))
    })
  })
}
