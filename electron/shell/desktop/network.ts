import { app, type Session, session } from 'electron'
import type { Log } from '../../runtime/log'
import { proxyRulesFor } from '../../http/proxy-rules'

export interface Network {
  /** The engine's session, once the latest proxy setting is in force. */
  readySession(): Promise<Session>
  setProxy(setting: string | null): void
}

/** An in-memory session, separate from the window's, which blocks nearly every request. */
const engineSession = (): Session => session.fromPartition('engine', { cache: false })

async function applyProxy(setting: string | null): Promise<void> {
  const proxyRules = proxyRulesFor(setting)
  // The window's session needs the proxy too, since it streams the media that the user plays.
  for (const each of [engineSession(), session.defaultSession]) {
    await each.setProxy(proxyRules ? { mode: 'fixed_servers', proxyRules } : { mode: 'system' })
    await each.closeAllConnections()
  }
}

export function createNetwork(log: Log): Network {
  // A session starts on the system's proxy, or on the one that the command line names.
  let current: string | null = null
  let applied = app.whenReady()
  return {
    readySession: () => applied.then(engineSession),
    setProxy(setting) {
      if (setting === current) return
      current = setting
      applied = applied.then(() => applyProxy(setting)).catch((error) => log.error('Could not set the proxy', error))
    },
  }
}
