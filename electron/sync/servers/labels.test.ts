import { describe, expect } from 'vitest'
import { SECOND } from '../../../shared/time'
import { realServer } from '../../testing/sync/phone'
import { CALLS, CUT, isCall, testOn } from '../../testing/sync/world'

const WITH_LABELS = ['freshrss' as const, ...(realServer()?.url.endsWith('.php') ? ['real' as const] : [])]

describe.each(WITH_LABELS)('%s: labels', (kind) => {
  const test = testOn(kind)

  test('sync with tags in both directions, when added and when removed', async ({ world }) => {
    const { phone } = world
    await phone.subscribe(world.blog('Tides'), 'Sea')
    await phone.label('Tides 1', 'Recipes & more')
    await phone.label('Tides 2', 'Recipes & more')
    await world.connect()
    await world.tag('Tides 3', 'Essay')
    await world.tag('Tides 1', 'Recipes & more', false)
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 2 })
    await world.rig.pass(20 * SECOND)
    await world.expectTags(['Tides 2: Recipes & more', 'Tides 3: Essay'])
    await phone.label('Tides 3', 'Essay', false)
    await world.sync()
    await world.expectTags(['Tides 2: Recipes & more'])
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0 })
  })

  test('follow a tag that is renamed, deleted and restored with Undo', async ({ world }) => {
    const { reader } = world.rig
    await world.start('Tides')
    await world.tag('Tides 1', 'Essay')
    await world.sync()
    const { id } = await reader.createTag({ name: 'Essay' })
    await reader.renameTag({ id, name: 'Long read' })
    await world.sync()
    await world.expectTags(['Tides 1: Long read'])
    const { undoId } = await reader.deleteTag({ id })
    await world.sync()
    await world.expectTags([])
    await reader.undo({ undoId })
    await world.sync()
    await world.expectTags(['Tides 1: Long read'])
  })

  test('may share a name with a folder, whichever came first', async ({ world }) => {
    const { reader } = world.rig
    const [tides, winds] = await world.start('Tides', 'Winds')
    await world.phone.file(tides, 'Shore')
    await world.tag('Tides 1', 'Shore')
    await world.tag('Tides 2', 'Gusts')
    await world.sync()
    const folder = await reader.createFolder({ name: 'Gusts' })
    await reader.updateFeeds({ feedIds: [(await world.feedAt(winds)).id], folderId: folder.id })
    await world.sync()
    await world.sync()
    await world.expectTags(['Tides 1: Shore', 'Tides 2: Gusts'])
    expect(await world.outline()).toEqual(['Gusts/Winds log at /winds/feed.xml', 'Shore/Tides log at /tides/feed.xml'])
  })

  test('survive an empty list, and a removed one does not come back after a lost reply', async ({ world }) => {
    await world.start('Tides')
    await world.tag('Tides 1', 'Essay')
    await world.sync()
    world.interfere = (request, pass) => (isCall(request, /tag\/list/) ? { body: '{"tags":[]}' } : pass())
    await world.sync()
    await world.tag('Tides 2', 'Essay')
    world.interfere = (request, pass) => pass().then((page) => (isCall(request, CALLS.mark) ? CUT : page))
    await world.rig.reader.sync()
    world.interfere = null
    await world.tag('Tides 2', 'Essay', false)
    await world.sync()
    await world.expectTags(['Tides 1: Essay'])
  })

  test('are copied to the new subscription in a move', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.phone.label('Tides 1', 'Essay')
    await world.move(old, 'Tides')
    await world.sync()
    await world.expectOutline(['/Tides log at /tides/index.xml'])
    await world.expectTags(['Tides 1: Essay'])
  })

  test('keep an unsubscribed feed on the server, and raise a notice', async ({ world }) => {
    const [url] = await world.start('Tides')
    await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(url)).id] })
    await world.phone.label('Tides 1', 'Essay')
    await world.sync()
    expect([await world.tags(world.phone), await world.notices()]).toEqual([['Tides 1: Essay'], ['kept: Tides log']])
  })

  test('keep an unsubscribed feed on the server whichever reply about its items is empty', async ({ world }) => {
    const [url] = await world.start('Tides')
    await world.phone.label('Tides 1', 'Essay')
    await world.sync()
    await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(url)).id] })
    for (const empty of [3, 2, 1]) {
      let replies = 0
      world.interfere = (request, pass) =>
        isCall(request, CALLS.items) && ++replies === empty ? { body: '{"items":[]}' } : pass()
      await world.sync()
      expect(await world.tags(world.phone)).toEqual(['Tides 1: Essay'])
    }
    world.interfere = null
    await world.sync()
    expect(await world.notices()).toEqual(['kept: Tides log'])
  })
})
