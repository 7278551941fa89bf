import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { isCall, testOn } from '../testing/sync/world'

const test = testOn('miniflux 2.2')

test('a round with no changes writes only a short journal entry', async ({ world }) => {
  const { rig } = world
  await world.start('Tides', 'Winds')
  // Reading touches SQLite's shared memory too.
  const names = () => readdirSync(rig.directory).filter((name) => !name.endsWith('-shm'))
  const files = () => names().map((name) => ({ name, stats: statSync(join(rig.directory, name)) }))
  const before = new Map(files().map(({ name, stats }) => [name, stats]))
  rig.clock.jump(1000)
  await world.sync()
  const written = files().flatMap(({ name, stats: { mtimeMs, size } }) => {
    const was = before.get(name)
    return was?.mtimeMs === mtimeMs && was.size === size ? [] : [{ name, growth: size - (was?.size ?? 0) }]
  })
  expect(written).toMatchObject([{ name: expect.stringMatching(/journal$/) }])
  expect(written[0]?.growth).toBeLessThan(200)
})

test('the daily listing of all ids is spread over several rounds, and finds a backdated post', async ({ world }) => {
  const { rig, phone, server } = world
  await phone.subscribe(world.blog('Tides', { from: 2, to: 16 }))
  await phone.markIds(await phone.ids(), 'read')
  await world.connect()
  await rig.reader.updateFeeds({ feedIds: (await rig.reader.listFeeds()).map(({ id }) => id), paused: true })
  server.mostIds = 4
  world.blog('Tides', { from: 1, to: 16 })
  await server.poll()
  await phone.mark('Tides 1', 'read')

  const requests: number[] = []
  for (let round = 0; round < 4; round++) {
    world.requests = []
    await rig.restart(() => rig.clock.jump(round === 0 ? 2 * DAY : 0))
    requests.push(world.requests.length)
  }
  // The backdated post is on the last page of ids, and fetching it takes one more request.
  expect(requests).toEqual([5, 6, 6, 7])
  expect(await rig.titles()).toContain('Tides 1')
})

test('a refresh does not wait for the first sync', async ({ world }) => {
  const { rig, phone } = world
  await phone.subscribe(world.blog('Tides'))
  const gate = Promise.withResolvers<void>()
  world.interfere = async (request, pass) => (isCall(request, /items\/ids/) && (await gate.promise), pass())
  await rig.reader.connectSync(world.login)
  await rig.reader.refresh({})
  expect(await rig.reader.getSync()).toMatchObject({ lastSyncedAt: null })
  gate.resolve()
  await rig.settle()
  expect(await rig.titles()).toHaveLength(5)
})
