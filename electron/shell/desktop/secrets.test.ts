import { EventEmitter } from 'node:events'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { systemSecrets } from './secrets'

const electron = vi.hoisted(() => ({ app: {}, safeStorage: {} }))
const service = vi.hoisted(() => ({ isOffered: vi.fn(), isLocked: vi.fn(), askToUnlock: vi.fn() }))
vi.mock('electron', () => electron)
vi.mock('./secret-service', () => service)

beforeEach(() => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('linux')
  vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', 'unix:stand-in')
  electron.app = new EventEmitter()
  electron.safeStorage = {
    getSelectedStorageBackend: () => 'gnome_libsecret',
    encryptString: (plain) => Buffer.from(plain),
  }
  service.isOffered.mockReset().mockResolvedValue(true)
  service.isLocked.mockReset().mockResolvedValue(false)
  service.askToUnlock.mockReset().mockResolvedValue(undefined)
})

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

test.for([
  ['uses the keyring if it is back', true, /^keyring:/],
  ['stores the password unencrypted if it is not back', false, /^open:/],
])('when a known keyring fails, sealing is refused once, and the next try %s', async ([, isBack, form]) => {
  const secrets = systemSecrets()
  expect(await secrets.findKeyring()).toBe(true)
  service.isOffered.mockRejectedValue(new Error('The bus is closed'))
  await expect(secrets.seal('secret')).rejects.toThrow('cannot be used')
  if (isBack) service.isOffered.mockResolvedValue(true)
  expect(await secrets.seal('secret')).toMatch(form)
})

test('a bus that never answered counts as no keyring', async () => {
  service.isOffered.mockRejectedValue(new Error('The bus is closed'))
  expect(await systemSecrets().seal('secret')).toMatch(/^open:/)
})

test('background work shows the unlock prompt only once', async () => {
  service.isLocked.mockResolvedValue(true)
  const secrets = systemSecrets()
  for (let tries = 0; tries < 3; tries++) await expect(secrets.seal('token', false)).rejects.toThrow('is locked')
  expect(service.askToUnlock).toHaveBeenCalledOnce()
})

const fail = () => {
  throw new Error('No key')
}

test.for([
  ['gives no key is locked', fail, true],
  ['has a new key has lost the password', (plain) => Buffer.from(plain), false],
])('a KWallet that %s', async ([, encryptString, isLocked]) => {
  electron.safeStorage = { getSelectedStorageBackend: () => 'kwallet6', encryptString, decryptString: fail }
  const secrets = systemSecrets()
  expect([await secrets.isLockedAway('keyring:AAAA', false), await secrets.unseal('keyring:AAAA')]).toEqual([
    isLocked,
    null,
  ])
})

test('a password can be stored again if KWallet never gives a key', async () => {
  electron.safeStorage = { getSelectedStorageBackend: () => 'kwallet6', encryptString: fail, decryptString: fail }
  const secrets = systemSecrets()
  expect(await secrets.isLockedAway('keyring:AAAA', true)).toBe(true)
  await expect(secrets.seal('token')).rejects.toThrow('If you try again')
  const sealed = await secrets.seal('token')
  expect([await secrets.isLockedAway(sealed, true), await secrets.unseal(sealed)]).toEqual([false, 'token'])
})
