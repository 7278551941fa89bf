// Runs ahead of each file of unit tests.
import { hash } from 'node:crypto'
import { afterAll, beforeEach, vi } from 'vitest'
import './windows-file-rules'

// Polls have random jitter, so `Math.random` is seeded. Each test has its own sequence, since sql.js also uses it to
// name files.
beforeEach(({ task }) => {
  let draws = 0
  Math.random = () => hash('sha1', `${task.id} ${draws++}`, 'buffer').readUIntBE(0, 6) / 2 ** 48
})

// Files share a process, so each leaves the globals as it found them.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs()
})
