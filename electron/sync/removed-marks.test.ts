import { describe, expect } from 'vitest'
import { STAND_INS, testOn } from '../testing/sync/world'

describe.each(STAND_INS)('%s', (kind) => {
  const test = testOn(kind)

  test('a removed star stays removed, though another Homing has just copied it in a move', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.mark(['Tides 1', 'Tides 2'], 'starred')
    await world.sync()
    const other = await world.newHoming()
    await world.connect(other)
    await world.move(old, 'Tides', {}, other)
    await world.sync(other)
    expect(await world.outline(world.phone)).toEqual(['/Tides log at /tides/index.xml'])

    await world.mark('Tides 1', 'starred', false)
    await world.rig.pass(3000)
    await world.sync()
    await world.expectMarks({ starred: ['Tides 2'] })

    await world.phone.mark('Tides 1', 'starred')
    await world.sync()
    await world.expectMarks({ starred: ['Tides 1', 'Tides 2'] })
  })

  test('removed marks stay removed, though a reinstalled server has them', async ({ world }) => {
    const [url] = await world.start('Tides')
    for (const mark of ['read', 'starred'] as const) await world.mark(['Tides 1', 'Tides 2'], mark)
    await world.sync()
    world.server.reset()
    await world.phone.subscribe(url)
    for (const mark of ['read', 'starred'] as const) await world.phone.mark(['Tides 1', 'Tides 2'], mark)

    await world.mark('Tides 1', 'starred', false)
    await world.mark('Tides 2', 'read', false)
    await world.sync()
    await world.expectMarks({ read: ['Tides 1'], starred: ['Tides 2'] })
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0 })
  })
})
