import { expect, test } from 'vitest'
import { FakeClock } from '../testing/fake-clock'
import { RequestQueue } from './request-queue'

const nextTurn = () => new Promise(setImmediate)

function setUp() {
  const clock = new FakeClock(0)
  const queue = new RequestQueue(clock)
  const started = new Map()
  const enter = (name, host, priority, signal = new AbortController().signal) => {
    const requestOptions = { priority }
    void queue.enter(host, requestOptions, signal).then((leave) => leave && started.set(name, leave))
    return requestOptions
  }
  return { clock, queue, started, enter, names: async () => (await nextTurn(), [...started.keys()]) }
}

test('a host gets two requests at a time, and the user’s goes before those that waited longer', async () => {
  const { enter, started, names } = setUp()
  for (const name of ['a', 'b', 'c']) enter(name, 'one', 'background')
  enter('mine', 'one', 'user')
  expect(await names()).toEqual(['a', 'b'])
  started.get('a')()
  expect(await names()).toEqual(['a', 'b', 'mine'])
})

test('downloads leave a place on the host for a poll', async () => {
  const { enter, names } = setUp()
  enter('picture', 'one', 'download')
  enter('another', 'one', 'download')
  enter('poll', 'one', 'background')
  expect(await names()).toEqual(['picture', 'poll'])
})

test('a request that hangs stops counting towards the overall limit', async () => {
  const { clock, enter, names } = setUp()
  for (let n = 0; n < 9; n++) enter(n, `host${n}`, 'background')
  expect(await names()).toHaveLength(8)
  await clock.advance(2000)
  expect(await names()).toHaveLength(9)
})

test('a backlog of unstored replies holds back a poll, but not a request that was raised to the user’s priority', async () => {
  const { queue, enter, names } = setUp()
  const stored = Promise.withResolvers()
  void queue.whenMemoryAllows(50e6, () => stored.promise)
  enter('poll', 'one', 'refresh')
  enter('raised', 'two', 'background').priority = 'user'
  queue.advance()
  expect(await names()).toEqual(['raised'])
  stored.resolve()
  expect(await names()).toEqual(['raised', 'poll'])
})

test('a request that is stopped while it waits never starts', async () => {
  const { enter, started, names } = setUp()
  const controller = new AbortController()
  for (const name of ['a', 'b']) enter(name, 'one', 'user')
  enter('stopped', 'one', 'user', controller.signal)
  controller.abort()
  await nextTurn()
  started.get('a')()
  expect(await names()).toEqual(['a', 'b'])
})

test('polls go fewer at a time while someone is reading, and speed up again afterwards', async () => {
  const { clock, queue, enter, names } = setUp()
  queue.throttleForReader()
  await clock.advance(1000)
  for (let n = 0; n < 40; n++) enter(n, `host${n}`, 'refresh')
  expect(await names()).toHaveLength(4)
  await clock.advance(1000)
  expect(await names()).toHaveLength(32)
})
