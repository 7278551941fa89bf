import { expect } from 'vitest'
import { testOn, TIDES } from '../../testing/sync/world'

testOn('feedbin')('a feed that is moved to the top level keeps its other tag, and stays there', async ({ world }) => {
  const { reader } = world.rig
  const [url] = await world.start('Tides')
  const there = Object.assign(world.server.feeds[0], { category: 'Sea', earlierTag: 'Daily' })
  await world.sync()
  expect(await world.outline()).toEqual([`Sea${TIDES}`])

  const feedIds = [(await world.feedAt(url)).id]
  await reader.updateFeeds({ feedIds, folderId: null })
  for (const _ of ['push', 'pull']) await world.sync()
  expect([await world.outline(), there.category, there.earlierTag]).toEqual([[TIDES], 'Uncategorized', 'Daily'])

  await world.phone.file(url, 'Sky')
  await world.sync()
  expect(await world.outline()).toEqual([`Sky${TIDES}`])
})
