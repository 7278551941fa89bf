import { app, safeStorage } from 'electron'
import { Refusal } from '../../runtime/refusal'
import type { Secrets } from '../../runtime/secrets'

const IN_KEYRING = 'keyring:'
const IN_THE_OPEN = 'open:'

export interface SystemSecrets extends Secrets {
  /** As far as is known without asking the system. */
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

/** Electron 45 deprecates the synchronous calls, and 41 has no others. The new ones read what the old ones sealed. */
function keyring(): {
  isAvailable(): Promise<boolean>
  encrypt(plain: string): Promise<Buffer>
  decrypt(bytes: Buffer): Promise<string>
} {
  if (typeof safeStorage.encryptStringAsync === 'function') {
    return {
      isAvailable: () => safeStorage.isAsyncEncryptionAvailable(),
      encrypt: (plain) => safeStorage.encryptStringAsync(plain),
      decrypt: async (bytes) => (await safeStorage.decryptStringAsync(bytes)).result,
    }
  }
  return {
    isAvailable: async () => safeStorage.isEncryptionAvailable(),
    encrypt: async (plain) => safeStorage.encryptString(plain),
    decrypt: async (bytes) => safeStorage.decryptString(bytes),
  }
}

/** Reaching for the keyring can raise a prompt, so that happens only when a password is stored or needed. */
export function systemSecrets(): SystemSecrets {
  // Chromium writes "disabled:" here when there is no bus.
  const hasBus = (): boolean => process.env.DBUS_SESSION_BUS_ADDRESS?.startsWith('unix:') ?? false
  let isOffered = true
  /** The service has been seen, so the user expects a password to be sealed. */
  let wasOffered = false
  let hasFailed = false
  /** Chromium keeps its key once it has had it, so a keyring that is locked later is no obstacle. */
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

  /** Work that runs by itself raises the prompt only once. All who need the keyring meanwhile wait for the answer. */
  async function staysLocked(asksAgain: boolean): Promise<boolean> {
    if (hasKey || !usesSecretService() || !hasBus()) return false
    const service = await secretService()
    if (!(await service.isLocked().catch(() => false))) return false
    if (asksAgain || !hasAsked) prompt ??= service.askToUnlock(quitting.signal).finally(() => (prompt = null))
    hasAsked = true
    await prompt?.catch(() => {})
    return service.isLocked().catch(() => true)
  }

  return {
    hasKeyring,
    findKeyring,
    isLockedAway: async (sealed, asksAgain) => sealed.startsWith(IN_KEYRING) && staysLocked(asksAgain),
    async seal(plain, asksAgain = true) {
      if (!(await findKeyring())) {
        if (hasFailed || !wasOffered) return IN_THE_OPEN + Buffer.from(plain).toString('base64')
        // The bus may be back by the second try.
        wasOffered = false
        throw new Refusal({ id: 'desktop.keyringFailed' })
      }
      if (await staysLocked(asksAgain)) throw new Refusal({ id: 'desktop.keyringLocked' })
      hasKey = await keyring().isAvailable()
      if (hasKey) return IN_KEYRING + (await keyring().encrypt(plain)).toString('base64')
      // The user was promised a keyring, so it takes a second try to do without.
      hasFailed = true
      throw new Refusal({ id: 'desktop.keyringFailed' })
    },
    async unseal(sealed) {
      const bytes = Buffer.from(sealed.slice(sealed.indexOf(':') + 1), 'base64')
      if (sealed.startsWith(IN_THE_OPEN)) return bytes.toString()
      if (!(await findKeyring()) || (await staysLocked(false))) return null
      const plain = await keyring()
        .decrypt(bytes)
        .catch(() => null)
      hasKey ||= plain !== null
      return plain
    },
  }
}
