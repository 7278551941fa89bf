import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { refuseWrites } from '../testing/faulty-disk'

test('a proxy’s password outlasts a restart, stays out of the settings, and goes to no other proxy', async ({
  rig,
}) => {
  let login
  rig.web.signInToProxyWith = (given) => (login = given)
  const settings = await rig.reader.updateSettings({ proxy: 'ann:secret@proxy.example:3128' })
  expect(JSON.stringify([settings, rig.events])).not.toMatch(/secret|sealed/)
  await rig.reader.updateSettings(settings)
  await rig.restart()
  expect(await login()).toEqual({ host: 'proxy.example', username: 'ann', password: 'secret' })
  await rig.reader.updateSettings({ proxy: 'ann@other.example:3128' })
  expect(await login()).toEqual({ host: 'other.example', username: 'ann', password: '' })
})

test('the password of a proxy that the disk refused to save does not go to the former one', async ({ rig }) => {
  let login
  rig.web.signInToProxyWith = (given) => (login = given)
  await rig.reader.updateSettings({ proxy: 'ann:secret@proxy.example:3128' })
  const allowWrites = refuseWrites('ENOSPC')
  await expect(rig.reader.updateSettings({ proxy: 'ann:other@other.example:3128' })).rejects.toThrow(/disk/)
  allowWrites()
  await rig.restart()
  expect(await login()).toEqual({ host: 'proxy.example', username: 'ann', password: 'secret' })
})

test('a refresh asks again for the keyring that holds the proxy’s password, and a poll does not', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.reader.updateSettings({ proxy: 'ann:secret@proxy.example:3128' })
  await rig.restart(() => (rig.isKeyringLocked = true))
  await rig.passDays(1)
  expect(rig.keyringPrompts).toBe(0)
  await rig.reader.refresh({})
  expect(rig.keyringPrompts).toBe(1)
})
