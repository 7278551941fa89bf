import { app, safeStorage } from 'electron'
import { Refusal } from '../../runtime/refusal'
import type { Secrets } from '../../runtime/secrets'

const ENCRYPTED = 'keyring:'
const UNENCRYPTED = 'open:'

export interface SystemSecrets extends Secrets {
  /** What is known so far. `findKeyring` asks the system. */
  hasKeyring(): boolean
  findKeyring(): Promise<boolean>
}

/** Chromium uses no keyring on a desktop that it does not know, such as i3. Must be called before the app is ready. */
export function preferSecretService(): void {
  if (process.platform !== 'linux' || app.commandLine.hasSwitch('password-store')) return
  const { XDG_CURRENT_DESKTOP, DESKTOP_SESSION, KDE_FULL_SESSION } = process.env
  const hasKWallet = KDE_FULL_SESSION || /kde/i.test(`${XDG_CURRENT_DESKTOP} ${DESKTOP_SESSION}`)
  if (!hasKWallet) app.commandLine.appendSwitch('password-store', 'gnome-libsecret')
}

const backend = (): string => (process.platform === 'linux' ? safeStorage.getSelectedStorageBackend() : 'native')
const usesSecretService = (): boolean => backend() === 'gnome_libsecret'
const secretService = () => import('./secret-service')

/** Electron 41 has only the synchronous calls, and 45 deprecates them. The new calls read what the old ones wrote. */
const hasAsyncCalls = (): boolean => typeof safeStorage.encryptStringAsync === 'function'

/** On Linux, Chromium puts this before what it has encrypted with its built-in key, which is public. */
const BUILT_IN_KEY_PREFIX = 'v10'

/**
 * `null` if the keyring gives no key. Only encrypting shows that, since `isAsyncEncryptionAvailable` is always true.
 * The call then fails, except that on Linux the asynchronous one falls back on the built-in key.
 */
async function encrypt(plain: string): Promise<Buffer | null> {
  try {
    const bytes = hasAsyncCalls() ? await safeStorage.encryptStringAsync(plain) : safeStorage.encryptString(plain)
    return process.platform === 'linux' && bytes.toString('latin1').startsWith(BUILT_IN_KEY_PREFIX) ? null : bytes
  } catch {
    return null
  }
}

async function decrypt(bytes: Buffer): Promise<string | null> {
  try {
    return hasAsyncCalls() ? (await safeStorage.decryptStringAsync(bytes)).result : safeStorage.decryptString(bytes)
  } catch {
    return null
  }
}

/** Using the keyring can show a prompt, so it is used only when a password is stored or needed. */
export function systemSecrets(): SystemSecrets {
  // Chromium writes "disabled:" here when there is no bus.
  const hasBus = (): boolean => process.env.DBUS_SESSION_BUS_ADDRESS?.startsWith('unix:') ?? false
  let isOffered = true
  /** The service has been seen, so the user expects a password to be sealed. */
  let wasOffered = false
  let hasFailed = false
  /** Chromium caches its key, so after the first use it does not matter if the keyring is locked. */
  let hasKey = false
  let hasAsked = false
  let prompt: Promise<void> | null = null
  const quitting = new AbortController()
  app.once('will-quit', () => quitting.abort())

  const hasKeyring = (): boolean =>
    !hasFailed && (usesSecretService() ? hasBus() && isOffered : backend() !== 'basic_text')

  async function findKeyring(): Promise<boolean> {
    if (!hasKey && usesSecretService() && hasBus()) {
      isOffered = await (await secretService()).isOffered().catch(() => false)
      wasOffered ||= isOffered
    }
    return hasKeyring()
  }

  /** Background work shows the unlock prompt only once. Callers that arrive while it shows wait for the same answer. */
  async function staysLocked(asksAgain: boolean): Promise<boolean> {
    if (hasKey || !usesSecretService() || !hasBus()) return false
    const service = await secretService()
    if (!(await service.isLocked().catch(() => false))) return false
    if (asksAgain || !hasAsked) prompt ??= service.askToUnlock(quitting.signal).finally(() => (prompt = null))
    hasAsked = true
    await prompt?.catch(() => {})
    return service.isLocked().catch(() => true)
  }

  /**
   * KWallet and the Keychain show their own prompts. If one is dismissed, Chromium gets no key and cannot encrypt,
   * whereas it replaces a key that is lost.
   */
  async function withholdsKey(): Promise<boolean> {
    if (hasKey || usesSecretService() || !hasKeyring()) return false
    hasKey = (await encrypt('test')) !== null
    return !hasKey
  }

  return {
    hasKeyring,
    findKeyring,
    isLockedAway: async (sealed, asksAgain) =>
      sealed.startsWith(ENCRYPTED) && ((await staysLocked(asksAgain)) || withholdsKey()),
    async seal(plain, asksAgain = true) {
      if (!(await findKeyring())) {
        if (hasFailed || !wasOffered) return UNENCRYPTED + Buffer.from(plain).toString('base64')
        // The bus may be back by the second try.
        wasOffered = false
        throw new Refusal({ id: 'desktop.keyringFailed' })
      }
      if (await staysLocked(asksAgain)) throw new Refusal({ id: 'desktop.keyringLocked' })
      const encrypted = await encrypt(plain)
      hasKey = encrypted !== null
      if (encrypted) return ENCRYPTED + encrypted.toString('base64')
      // The user expects encryption, so is warned first. Only a second try stores the password without it.
      hasFailed = true
      throw new Refusal({ id: 'desktop.keyringFailed' })
    },
    async unseal(sealed) {
      const bytes = Buffer.from(sealed.slice(sealed.indexOf(':') + 1), 'base64')
      if (sealed.startsWith(UNENCRYPTED)) return bytes.toString()
      if (!(await findKeyring()) || (await staysLocked(false))) return null
      const plain = await decrypt(bytes)
      hasKey ||= plain !== null
      return plain
    },
  }
}
