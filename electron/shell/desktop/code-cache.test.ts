import { enableCompileCache } from 'node:module'
import { app } from 'electron'
import { expect, onTestFinished, test, vi } from 'vitest'
import { cacheCompiledCode } from './code-cache'

vi.mock('electron', () => ({ app: {} }))
vi.mock('node:module', () => ({ enableCompileCache: vi.fn() }))

test.for([
  ['darwin', true, false],
  ['win32', true, false],
  ['linux', true, true],
  ['darwin', false, true],
])('on %s, packaged: %s, code is loaded from the profile: %s', ([platform, isPackaged, isCached]) => {
  const spy = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  onTestFinished(() => spy.mockRestore())
  vi.mocked(enableCompileCache).mockClear()
  app.isPackaged = isPackaged
  cacheCompiledCode('cache')
  expect(vi.mocked(enableCompileCache).mock.calls).toEqual(isCached ? [['cache']] : [])
})
