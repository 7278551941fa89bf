import { expect, test, vi } from 'vitest'
import type { Engine } from '../../engine/ports'
import { Refusal } from '../../runtime/refusal'
import { type Answerers, dispatch } from './dispatch'

function setUp(handlers: Partial<Engine['handlers']>, shell: Answerers['shell'] = {}) {
  const log = { info: vi.fn(), error: vi.fn() }
  const engine = Promise.withResolvers<Engine>()
  return {
    log,
    openEngine: () => engine.resolve({ handlers } as Engine),
    call: (name: unknown, request?: unknown) => dispatch(name, request, { shell, engine: () => engine.promise }, log),
  }
}

test("the shell's calls are answered at once, and the engine's when it has opened", async () => {
  const { call, openEngine } = setUp({ exportOpml: () => '<opml/>' }, { takeHandovers: () => [] })
  const early = call('exportOpml')
  expect(await call('takeHandovers')).toEqual({ ok: true, reply: [] })
  openEngine()
  expect(await early).toEqual({ ok: true, reply: '<opml/>' })
})

test('a handler gets the validated request, and never an invalid one', async () => {
  const setRead = vi.fn()
  const { call, openEngine } = setUp({ setRead })
  openEngine()
  expect(await call('setRead', { ids: [1, 'two'], read: true })).toEqual({
    ok: false,
    message: expect.stringMatching(/setRead.*ids\.1.*number/),
  })
  await call('setRead', { ids: [1], read: true, stray: 1 })
  expect(setRead.mock.calls).toEqual([[{ ids: [1], read: true }]])
})

test('a refusal’s message reaches the window, and an unexpected error’s details go only to the log', async () => {
  const { call, openEngine, log } = setUp({
    undoMove: () => Promise.reject(new Refusal('That move is gone.')),
    acceptMove: () => Promise.reject(new TypeError('internal detail')),
  })
  openEngine()
  expect(await call('undoMove', { id: 1 })).toEqual({ ok: false, message: 'That move is gone.' })
  expect(log.error).not.toHaveBeenCalled()
  expect(await call('acceptMove', { id: 1 })).toEqual({ ok: false, message: expect.not.stringContaining('internal') })
  expect(log.error).toHaveBeenCalledWith(expect.stringContaining('acceptMove'), expect.any(TypeError))
})

test.each(['constructor', '__proto__', 7])('%s is refused as the name of a call', async (name) => {
  expect(await setUp({}).call(name)).toMatchObject({ ok: false })
})
