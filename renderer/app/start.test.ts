import { expect, vi } from 'vitest'
import { test } from '../testing/store-test'

const startup = async () => (await import('../state/startup')).useStartup.getState()

test('an upgrade’s progress shows before the first calls are answered', async ({ rig, launch }) => {
  const { listFeeds } = rig.reader
  let meanwhile
  rig.reader.listFeeds = async () => {
    rig.events.push({ type: 'upgrade', done: 4, total: 10 })
    meanwhile = await startup()
    return listFeeds()
  }
  await launch()
  expect(meanwhile).toMatchObject({ isReady: false, upgrade: { done: 4, total: 10 } })
  expect((await startup()).isReady).toBe(true)
})

test('at launch the subscriptions show before the counts arrive', async ({ rig, launch }) => {
  await rig.subscribeToBlog()
  const { getCounts } = rig.reader
  rig.reader.getCounts = async () => {
    const { useLibrary } = await import('../state/library/store')
    await vi.waitUntil(() => useLibrary.getState().feeds.size === 1, { timeout: 20_000 })
    return getCounts()
  }
  await launch()
  expect((await import('../state/library/store')).useLibrary.getState().counts.unread).toBe(5)
})
