import { readProxy } from '../http/proxy-rules'
import type { ProxyLogin } from '../http/transport'
import type { Secrets } from '../runtime/secrets'
import type { Catalogue, Transaction } from '../storage/catalogue/catalogue'
import { saveProxyPassword, sealedProxyPassword } from '../storage/catalogue/private-settings'

interface Needs {
  catalogue: Catalogue
  secrets: Secrets
}

/** Parses the proxy address that the user typed and encrypts its password. Returns a function that saves both. */
export async function prepareProxy(secrets: Secrets, typed: string | null): Promise<(tx: Transaction) => void> {
  const proxy = readProxy(typed)
  const sealed = proxy?.password ? await secrets.seal(proxy.password) : null
  return (tx) => {
    const setting = proxy?.setting ?? null
    // The window sends the setting back without its password. Keep the stored password unless the proxy has changed.
    if (sealed !== null || setting !== tx.settings().proxy) saveProxyPassword(tx, sealed)
    tx.saveSettings({ proxy: setting })
  }
}

export async function proxyLoginOf({ catalogue, secrets }: Needs): Promise<ProxyLogin | null> {
  const proxy = readProxy(catalogue.settings().proxy)
  if (!proxy?.username) return null
  const sealed = sealedProxyPassword(catalogue)
  const password = sealed === null ? '' : await secrets.unseal(sealed)
  return password === null ? null : { host: proxy.host, username: proxy.username, password }
}

/**
 * Requests prompt for a locked keyring only once, so a manual refresh prompts again. Its requests wait for the answer.
 */
export async function askForProxyPassword({ catalogue, secrets }: Needs): Promise<void> {
  const sealed = sealedProxyPassword(catalogue)
  if (sealed !== null) await secrets.isLockedAway?.(sealed, true)
}
