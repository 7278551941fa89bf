import { statSync, truncateSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { t } from '../../../shared/translate'
import { diskError, intercept, refuseWrites, scratchFolder, spoil } from '../../testing/faulty-disk'
import { journalPath } from './generations'
import { Journal, readJournal } from './journal'

function scratchJournal() {
  const folder = scratchFolder()
  const report = vi.fn()
  const journal = new Journal(folder, report)
  onTestFinished(() => journal.close())
  return {
    report,
    path: journalPath(folder, 1),
    write(word: string, generation = 1) {
      journal.append(generation, [['SAY', [word]]])
      return journal.flush()
    },
    async read(generation = 1) {
      const { changes, damaged, torn } = await readJournal(journalPath(folder, generation))
      return { words: changes.map(([[, [word]]]) => word), damaged, torn }
    },
  }
}

test('a change resolves only after its fsync, and those that arrive meanwhile share the next', async () => {
  const { write, read } = scratchJournal()
  const syncs: (() => void)[] = []
  intercept(['datasync'], (proceed) => new Promise<void>((resolve) => syncs.push(resolve)).then(proceed))
  const done: string[] = []
  const note = (word: string) => write(word).then(() => done.push(word))

  const first = note('a')
  await vi.waitFor(() => expect(syncs).toHaveLength(1), 20_000)
  const rest = ['b', 'c', 'd'].map(note)
  expect(done).toEqual([])
  syncs[0]()
  await first
  await vi.waitFor(() => expect(syncs).toHaveLength(2), 20_000)
  expect(done).toEqual(['a'])
  syncs[1]()
  await Promise.all(rest)
  expect(syncs).toHaveLength(2)
  expect((await read()).words).toEqual(['a', 'b', 'c', 'd'])
})

test('wherever the last record is cut, it alone is dropped', async () => {
  const { write, read, path } = scratchJournal()
  await write('line\nbreak, é and 🌊')
  const whole = statSync(path).size
  await write('last')
  for (let size = statSync(path).size - 1; size > whole; size--) {
    truncateSync(path, size)
    expect(await read()).toEqual({ words: ['line\nbreak, é and 🌊'], damaged: 0, torn: true })
  }
})

test('damage in the middle costs only the record that it touches', async () => {
  const { write, read, path } = scratchJournal()
  for (const word of ['one', 'two', 'three']) await write(word)
  spoil(path, (bytes) => bytes.indexOf('"tw') + 3)
  expect(await read()).toEqual({ words: ['one', 'three'], damaged: 1, torn: false })
})

test('refused records are written later, in order, each to its own generation', async () => {
  const { write, read, report } = scratchJournal()
  await write('a')
  const allowWrites = refuseWrites('ENOSPC')
  await expect(write('b')).rejects.toThrow(t('library.diskFull'))
  await expect(write('c', 2)).rejects.toThrow(t('library.diskFull'))
  expect(report.mock.lastCall?.[0].message).toBe(t('library.diskFull'))
  allowWrites()
  await write('d', 2)
  expect([(await read(1)).words, (await read(2)).words]).toEqual([
    ['a', 'b'],
    ['c', 'd'],
  ])
  expect(report).toHaveBeenLastCalledWith(null)
})

test.for(['write', 'datasync'] as const)('a record is neither torn nor doubled by a failed %s', async (operation) => {
  const { write, read } = scratchJournal()
  const allowWrites = intercept([operation], async (proceed, [bytes, offset, , position]) => {
    if (operation === 'write') await proceed(bytes, offset, 12, position)
    throw diskError('EIO')
  })
  await expect(write('a')).rejects.toThrow(t('library.diskFault', { detail: 'EIO' }))
  allowWrites()
  await write('b')
  expect(await read()).toEqual({ words: ['a', 'b'], damaged: 0, torn: false })
})

test('a short write is continued until the record is complete', async () => {
  const { write, read } = scratchJournal()
  intercept(['write'], (proceed, [bytes, offset, length, at]) =>
    proceed(bytes, offset, Math.min(5, Number(length)), at),
  )
  await write('piecemeal')
  expect((await read()).words).toEqual(['piecemeal'])
})
