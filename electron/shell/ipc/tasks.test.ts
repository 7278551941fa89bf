import { expect, test } from 'vitest'
import type { Task } from '../../../shared/model'
import { unlessAborted } from '../../runtime/progress'
import { Tasks } from './tasks'

function setUp() {
  const shown: (Task['percent'] | 'ended')[] = []
  return { shown, tasks: new Tasks((task) => shown.push(task ? task.percent : 'ended')) }
}

test('the window is told of each new percentage once, and of the end', async () => {
  const { shown, tasks } = setUp()
  const result = await tasks.run('backup', async ({ report }) => {
    for (const done of [0, 1, 500, 501, 2000]) report(done, 1000)
    return 'written'
  })
  expect([result, shown]).toEqual(['written', [null, 0, 50, 100, 'ended']])
})

test('a second task is refused until the first is cancelled, and cancelling is not an error', async () => {
  const { tasks } = setUp()
  const first = tasks.run('export', ({ signal }) => unlessAborted(signal, new Promise(() => {})))
  await expect(tasks.run('backup', async () => 1)).rejects.toThrow(/still working/)
  await tasks.cancel()
  expect(await first).toBeNull()
  expect(await tasks.run('backup', async () => 1)).toBe(1)
})

test('a failure reaches the caller, and ends the task', async () => {
  const { shown, tasks } = setUp()
  await expect(tasks.run('restore', () => Promise.reject(new Error('No room')))).rejects.toThrow('No room')
  expect(shown.at(-1)).toBe('ended')
})
