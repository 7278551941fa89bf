import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'

const sample = await open(import.meta.filename)
await sample.close()
const fileHandles = Object.getPrototypeOf(sample) as FileHandle

type Operation = 'write' | 'appendFile' | 'sync' | 'datasync'
type Method = (...input: unknown[]) => Promise<unknown>

export const diskError = (code: string) => Object.assign(new Error(code), { code, syscall: 'write' })

/** Wraps these operations of every file handle in `around`, until the test ends or the returned function is called. */
export function intercept(operations: Operation[], around: (proceed: Method, input: unknown[]) => Promise<unknown>) {
  const spies = operations.map((name) => {
    const real = Reflect.get(fileHandles, name) as Method
    return vi.spyOn(fileHandles as unknown as Record<Operation, Method>, name).mockImplementation(function (
      this: FileHandle,
      ...input
    ) {
      return around(real.bind(this), input)
    })
  })
  const restore = () => spies.forEach((spy) => spy.mockRestore())
  onTestFinished(restore)
  return restore
}

/** Fails writes with a fake error, since file permissions do not stop root. SQLite's own writes are not affected. */
export const refuseWrites = (code: string) => intercept(['write', 'appendFile'], () => Promise.reject(diskError(code)))

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'homing-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  return folder
}

/** The files as a crash at this moment would leave them. */
export function copyOf(directory: string) {
  const copy = scratchFolder()
  cpSync(directory, copy, { recursive: true })
  return copy
}

/** Flips one bit of a file, in the middle byte unless `at` chooses another. */
export function spoil(path: string, at = (bytes: Buffer) => bytes.length >> 1) {
  const bytes = readFileSync(path)
  bytes.writeUInt8(bytes.readUInt8(at(bytes)) ^ 0x01, at(bytes))
  writeFileSync(path, bytes)
  return bytes
}

/** Changes when any file or folder in it is made, removed or written. */
export const fingerprint = (directory: string) =>
  ['.', ...readdirSync(directory, { recursive: true, encoding: 'utf8' }).toSorted()].map((name) => {
    const { ino, size, mtimeNs } = statSync(join(directory, name), { bigint: true })
    return `${name} ${ino} ${size} ${mtimeNs}`
  })
