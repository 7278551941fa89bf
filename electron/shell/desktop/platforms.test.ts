// Behaviour on Windows, macOS and Electron 45, tested against a mock of Electron.
import { EventEmitter } from 'node:events'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { sendNoClientCertificates } from './client-certificates'
import { setLaunchAtLogin } from './launch-at-login'
import { notify } from './notifications'
import { Presence } from './presence'
import { systemSecrets } from './secrets'

const electron = vi.hoisted(() => ({ app: {}, Notification: null, safeStorage: {}, shown: [] }))
vi.mock('electron', () => electron)
vi.mock('./tray-icon', () => ({}))

function runOn(platform: string) {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  onTestFinished(() => spy.mockRestore())
}

beforeEach(() => {
  electron.shown = []
  electron.app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    commandLine: { hasSwitch: () => true, getSwitchValue: () => '', appendSwitch() {} },
    getPath: () => 'C:\\My profile',
    dock: { bounce: vi.fn() },
    setLoginItemSettings: vi.fn(),
    setBadgeCount: vi.fn(),
  })
  electron.Notification = class extends EventEmitter {
    static isSupported = vi.fn(() => true)
    constructor(readonly options) {
      super()
    }
    show = () => electron.shown.push(this)
  }
})

const notice = { title: 'Q&A', body: '<a href="https://bait.example/">Q&A</a>', first: {} }

test.for([
  ['linux', '&lt;a href="https://bait.example/"&gt;Q&amp;A&lt;/a&gt;'],
  ['win32', notice.body],
])('markup in a post’s title shows as text in a notification on %s', ([platform, body]) => {
  runOn(platform)
  notify({}, notice, { info() {} })
  expect(electron.shown[0].options).toMatchObject({ title: 'Q&A', body })
})

test('a notification that macOS refuses is logged, and the Dock icon bounces in its place', () => {
  runOn('darwin')
  const info = vi.fn()
  notify({}, notice, { info })
  electron.shown[0].emit('failed', {}, 'not signed')
  expect(info).toHaveBeenCalledWith(expect.stringContaining('not signed'))
  expect(electron.app.dock.bounce).toHaveBeenCalled()
})

test('macOS is asked for permission to notify before the badge is set', () => {
  runOn('darwin')
  const presence = new Presence({}, { error() {} })
  presence.applySettings({ badge: true })
  presence.showUnread(3)
  expect(electron.Notification.isSupported).toHaveBeenCalledBefore(electron.app.setBadgeCount)
})

test('the arguments of a Windows login item are left for Electron to quote', async () => {
  runOn('win32')
  await setLaunchAtLogin(true)
  expect(electron.app.setLoginItemSettings.mock.calls[0][0].args).toEqual(['--user-data-dir=C:\\My profile'])
})

test('a login item that the user made is left alone until the setting is used', async () => {
  runOn('win32')
  const presence = new Presence({}, { error() {} })
  for (const launchAtLogin of [false, false, true, true, false]) presence.applySettings({ launchAtLogin })
  await new Promise((resolve) => setImmediate(resolve))
  expect(electron.app.setLoginItemSettings.mock.calls.map(([{ openAtLogin }]) => openAtLogin)).toEqual([true, false])
})

test('a site that asks for a client certificate gets none', () => {
  sendNoClientCertificates()
  const [preventDefault, choose] = [vi.fn(), vi.fn()]
  electron.app.emit('select-client-certificate', { preventDefault }, null, 'a.example:443', [{}], choose)
  expect(preventDefault).toHaveBeenCalledOnce()
  expect(choose).toHaveBeenCalledExactlyOnceWith()
})

const refuse = () => {
  throw new Error('Error while encrypting the text')
}
const onElectron45 = (encryptStringAsync) => ({
  getSelectedStorageBackend: () => 'kwallet6',
  isAsyncEncryptionAvailable: async () => true,
  encryptStringAsync,
})

test.for([
  ['a denied Keychain on Electron 41', 'darwin', { encryptString: refuse }],
  ['a denied Keychain on Electron 45', 'darwin', onElectron45(async () => refuse())],
  ['a failed wallet on Electron 45', 'linux', onElectron45(async (plain) => Buffer.from(`v10${plain}`))],
])('%s is reported, and only a second try stores the password unencrypted', async ([, platform, safeStorage]) => {
  runOn(platform)
  electron.safeStorage = safeStorage
  const secrets = systemSecrets()
  await expect(secrets.seal('secret')).rejects.toThrow('the password was not saved')
  const sealed = await secrets.seal('secret')
  expect([secrets.hasKeyring(), sealed, await secrets.unseal(sealed)]).toEqual([
    false,
    `open:${btoa('secret')}`,
    'secret',
  ])
})

test.for([
  ['linux', 'v11'],
  ['darwin', 'v10'],
  ['win32', 'v10'],
])('on %s, the prefix %s shows that the keyring gave the key', async ([platform, prefix]) => {
  runOn(platform)
  electron.safeStorage = onElectron45(async () => Buffer.from(prefix))
  expect(await systemSecrets().seal('secret')).toBe(`keyring:${btoa(prefix)}`)
})

const reversed = (text: string | Buffer) => Buffer.from(text).reverse()
const KEYRINGS = {
  asynchronous: {
    encryptStringAsync: async (plain) => reversed(plain),
    decryptStringAsync: async (bytes) => ({ result: reversed(bytes).toString() }),
  },
  synchronous: {
    encryptString: reversed,
    decryptString: (bytes) => reversed(bytes).toString(),
  },
}

test.for(Object.keys(KEYRINGS))('a password is sealed by an Electron that has only the %s calls', async (calls) => {
  runOn('darwin')
  electron.safeStorage = KEYRINGS[calls]
  const secrets = systemSecrets()
  const sealed = await secrets.seal('secret')
  expect([sealed, await secrets.unseal(sealed)]).toEqual([`keyring:${btoa('terces')}`, 'secret'])
})
