import { expect, test, vi } from 'vitest'
import type { Engine } from '../../engine/ports'
import { LibraryKeeper } from './library-keeper'

function setUp() {
  const steps: string[] = []
  const engines: Engine[] = []
  async function open(): Promise<Engine> {
    const number = engines.length + 1
    steps.push(`open ${number}`)
    const engine = { close: async () => void steps.push(`close ${number}`) } as Engine
    engines.push(engine)
    return engine
  }
  return { steps, engines, library: new LibraryKeeper(open, () => {}) }
}

test('a call made during a restore gets the new engine', async () => {
  const { steps, engines, library } = setUp()
  const replacing = library.replace(async () => void steps.push('swap'))
  expect(await library.engine()).toBe(engines[1])
  await replacing
  expect(steps).toEqual(['open 1', 'close 1', 'swap', 'open 2'])
})

test('a restore that fails leaves a library open', async () => {
  const { engines, library } = setUp()
  await expect(library.replace(() => Promise.reject(new Error('disk full')))).rejects.toThrow('disk full')
  expect(await library.engine()).toBe(engines[1])
})

test('quitting waits for a restore, closes once, and refuses later calls', async () => {
  const { steps, library } = setUp()
  void library.replace(async () => void steps.push('swap'))
  await Promise.all([library.close(), library.close()])
  expect(steps).toEqual(['open 1', 'close 1', 'swap', 'open 2', 'close 2'])
  await expect(library.engine()).rejects.toThrow('closing')
})

test('a library that does not open is reported, and does not hold up quitting', async () => {
  const onUnusable = vi.fn()
  const error = new Error('newer version')
  await new LibraryKeeper(() => Promise.reject(error), onUnusable).close()
  expect(onUnusable).toHaveBeenCalledExactlyOnceWith(error)
})
