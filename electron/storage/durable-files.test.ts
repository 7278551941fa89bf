import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diskError, intercept, scratchFolder } from '../testing/faulty-disk'
import { replaceFile } from './durable-files'

function writeWhereFolderSyncFails(code: string) {
  const path = join(scratchFolder(), 'backup')
  let syncs = 0
  intercept(['sync'], (proceed) => (++syncs === 2 ? Promise.reject(diskError(code)) : proceed()))
  return replaceFile(path, (write) => write('whole')).then(() => readFileSync(path, 'utf8'))
}

test('a file can be written to a network share that cannot sync a folder', async () => {
  expect(await writeWhereFolderSyncFails('EINVAL')).toBe('whole')
})

// Windows cannot sync a folder at all.
test.skipIf(process.platform === 'win32')('an I/O error in syncing a folder is reported', async () => {
  await expect(writeWhereFolderSyncFails('EIO')).rejects.toThrow('EIO')
})
