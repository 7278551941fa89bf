import { expect, test } from 'vitest'
import { ARTICLES } from '../articles/schema'
import { Connection } from './connection'

test('commits and checkpoints use F_FULLFSYNC, so that macOS flushes the drive’s cache', () => {
  const db = new Connection(':memory:', ARTICLES)
  expect([db.number('PRAGMA fullfsync'), db.number('PRAGMA checkpoint_fullfsync')]).toEqual([1, 1])
  db.close()
})
