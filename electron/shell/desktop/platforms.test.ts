// What only Windows, macOS or a later Electron would show, on a stand-in for Electron.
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
])('a title stays text in a notification on %s', ([platform, body]) => {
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

test('macOS is asked for leave to notify before the badge is set', () => {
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

test('a site that asks for a personal certificate gets none', () => {
  sendNoClientCertificates()
  const [preventDefault, choose] = [vi.fn(), vi.fn()]
  electron.app.emit('select-client-certificate', { preventDefault }, null, 'a.example:443', [{}], choose)
  expect([preventDefault.mock.calls, choose.mock.calls]).toEqual([[[]], [[]]])
})

test('a keyring that refuses is done without only at the second try', async () => {
  runOn('darwin')
  electron.safeStorage = { isEncryptionAvailable: () => false }
  const secrets = systemSecrets()
  await expect(secrets.seal('secret')).rejects.toThrow('the password was not saved')
  expect([secrets.hasKeyring(), await secrets.unseal(await secrets.seal('secret'))]).toEqual([false, 'secret'])
})

const reversed = (text: string | Buffer) => Buffer.from(text).reverse()
const KEYRINGS = {
  asynchronous: {
    isAsyncEncryptionAvailable: async () => true,
    encryptStringAsync: async (plain) => reversed(plain),
    decryptStringAsync: async (bytes) => ({ result: reversed(bytes).toString() }),
  },
  synchronous: {
    isEncryptionAvailable: () => true,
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
