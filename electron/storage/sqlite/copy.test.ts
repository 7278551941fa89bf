import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { diskError, scratchFolder } from '../../testing/faulty-disk'
import { putInPlace } from './copy'

function putWhereFolderSyncFails(code: string) {
  const path = join(scratchFolder(), 'copy')
  fs.writeFileSync(`${path}.draft`, 'whole')
  const spy = vi.spyOn(fs, 'fsyncSync').mockImplementation((file) => {
    if (fs.fstatSync(file).isDirectory()) throw diskError(code)
  })
  syncBuiltinESMExports()
  onTestFinished(() => (spy.mockRestore(), syncBuiltinESMExports()))
  putInPlace(`${path}.draft`, path)
  return fs.readFileSync(path, 'utf8')
}

test('a database can be put in place on a network share that cannot sync a folder', () => {
  expect(putWhereFolderSyncFails('EINVAL')).toBe('whole')
})

// Windows cannot sync a folder at all.
test.skipIf(process.platform === 'win32')('an I/O error in syncing its folder is reported', () => {
  expect(() => putWhereFolderSyncFails('EIO')).toThrow('EIO')
})
