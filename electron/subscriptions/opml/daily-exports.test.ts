import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { expect } from 'vitest'
import { DAY, MINUTE } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import { refuseWrites } from '../../testing/faulty-disk'
import type { Rig } from '../../testing/rig'
import { listExports } from './daily-exports'

const daysOf = async ({ directory }: Rig) => (await listExports(directory)).map((path) => basename(path).slice(19, 24))
const latest = async ({ directory }: Rig) => readFileSync((await listExports(directory)).at(-1)!, 'utf8')

test('one export is kept for each of the last seven days in use, however long ago', async ({ rig }) => {
  await rig.reader.updateFeeds({ feedIds: [await rig.subscribeToBlog()], paused: true })
  for (let day = 0; day < 9; day++) await rig.sleep(DAY)
  await rig.sleep(30 * DAY)
  expect(await daysOf(rig)).toEqual(['06-07', '06-08', '06-09', '06-10', '06-11', '06-12', '07-12'])
  expect(await latest(rig)).toBe(await rig.reader.exportOpml())
})

test('quitting brings the day’s export up to date', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.pass(3 * MINUTE)
  await rig.reader.updateFeed({ feedId, title: 'Renamed' })
  await rig.restart()
  expect([await daysOf(rig), await latest(rig)]).toEqual([['06-03'], expect.stringContaining('Renamed')])
})

test('neither an empty library nor a full disk overwrites the last good export', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.pass(3 * MINUTE)
  const good = await latest(rig)
  await rig.reader.updateFeed({ feedId, title: 'Renamed' })
  const allowWrites = refuseWrites('ENOSPC')
  await rig.restart(allowWrites)
  expect(rig.faults.splice(0)).toMatchObject([{ code: 'ENOSPC' }])
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.restart()
  expect(await latest(rig)).toBe(good)
})
