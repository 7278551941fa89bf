import { app, type AuthInfo } from 'electron'
import type { ProxyLogin } from '../../http/transport'

type Answer = (username?: string, password?: string) => void

/** Answers a proxy that asks for a password, for the engine's requests and for the media that the window streams. */
export class ProxySignIn {
  login: () => Promise<ProxyLogin | null> = async () => null

  constructor() {
    app.on(
      'login',
      (event, _contents, { firstAuthAttempt }: { url: string; firstAuthAttempt?: boolean }, authInfo, answer) => {
        if (!authInfo.isProxy || firstAuthAttempt === false) return
        event.preventDefault()
        void this.answer(authInfo, answer)
      },
    )
  }

  /** Only the proxy in Settings gets the password: no site, and no other proxy. */
  async answer({ isProxy, host }: AuthInfo, answer: Answer): Promise<void> {
    const login = isProxy ? await this.login().catch(() => null) : null
    if (login && login.host === host.replace(/^\[|\]$/g, '')) answer(login.username, login.password)
    else answer()
  }
}
