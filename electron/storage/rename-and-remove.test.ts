import { closeSync, existsSync, openSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { Worker } from 'node:worker_threads'
import { once } from 'node:events'
import { describe, expect, onTestFinished, vi } from 'vitest'
import { t } from '../../shared/translate'
import { NotesFiles } from '../exports/highlights/notes-files'
import { openLog } from '../shell/desktop/log'
import { localReply } from '../shell/window/local-replies'
import { test } from '../testing/engine-test'
import { diskError, scratchFolder } from '../testing/faulty-disk'
import { HOME, post, rss } from '../testing/samples'
import { stageRestore } from './backup'
import { replaceFile } from './durable-files'
import { articlesPath } from './library-files'
import { removeFileSync, retryWhileInUse } from './rename-and-remove'

/** Keeps the file open, as another program would, until the returned function is called or the test ends. */
function keepOpen(path: string) {
  let file: number | null = openSync(path, 'r')
  const release = () => void (file !== null && closeSync(file), (file = null))
  onTestFinished(release)
  return release
}

function fileWith(text: string) {
  const path = join(scratchFolder(), 'file.md')
  writeFileSync(path, text)
  return path
}

test.for([
  ['win32', 'EPERM', 2],
  ['win32', 'EACCES', 2],
  ['win32', 'ENOSPC', 1],
  ['linux', 'EACCES', 1],
])('on %s, a change refused once with %s is attempted %i times', async ([platform, code, attempts]) => {
  using _ = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform)
  const attempt = vi.fn().mockRejectedValueOnce(diskError(code))
  await retryWhileInUse(attempt).catch(() => {})
  expect(attempt).toHaveBeenCalledTimes(attempts)
})

// On Linux, testing/windows-file-rules.ts imitates Windows' rules for open files. It cannot do that on macOS.
describe.skipIf(process.platform === 'darwin')('where an open file cannot be replaced', () => {
  test('the folder of an open library cannot be renamed', async ({ rig }) => {
    await rig.subscribeToBlog()
    expect(() => renameSync(rig.directory, `${rig.directory}-moved`)).toThrow(/EBUSY|EPERM/)
  })

  test('a file is replaced once another program has closed it', async () => {
    const path = fileWith('old')
    setTimeout(keepOpen(path), 200)
    await replaceFile(path, (write) => write('new'))
    expect(readFileSync(path, 'utf8')).toBe('new')
  })

  test('a worker deletes a file once another thread has closed it', async () => {
    const path = fileWith('old')
    const holder = `const { openSync, closeSync } = require('node:fs'), threads = require('node:worker_threads')
      setTimeout(closeSync, 200, openSync(threads.workerData))
      threads.parentPort.postMessage('open')`
    await once(new Worker(holder, { eval: true, workerData: path }), 'message')
    removeFileSync(path)
    expect(existsSync(path)).toBe(false)
  })

  test('a note that another program edits while Homing waits to write it is not overwritten', async () => {
    const path = fileWith('old')
    const release = keepOpen(path)
    setTimeout(() => (writeFileSync(path, 'edited'), release()), 200)
    const isWritten = await new NotesFiles(dirname(path), false).write({ path: 'file.md', text: 'old' }, 'new')
    expect([isWritten, readFileSync(path, 'utf8')]).toEqual([false, 'edited'])
  })

  test('a full log that a viewer has open still takes entries', () => {
    const log = openLog(scratchFolder(), 1)
    log.info('first')
    keepOpen(log.path)
    log.info('second')
    expect(readFileSync(log.path, 'utf8')).toContain('second')
  })

  test('a backup is restored while an episode is streaming', async ({ rig }) => {
    const [url, sound] = [`${HOME}episode.mp3`, Buffer.alloc(2_000_000, 'sound!?')]
    rig.web.serve({ [url]: { body: sound } })
    await rig.subscribeToBlog(rss([{ ...post(1), extra: `<enclosure url="${url}" type="audio/mpeg"/>` }]))
    const [{ id }] = await rig.articles()
    await rig.reader.saveEnclosure({ articleId: id, url })
    const backup = join(scratchFolder(), 'backup.homing')
    await rig.engine.backUp(backup)
    const [{ source }] = (await rig.reader.getArticle({ id })).enclosures
    const { data } = await localReply(source, undefined, { engine: async () => rig.engine })
    await once(data, 'readable')
    await rig.restart(await stageRestore(backup, rig.directory))
    expect((await buffer(data)).equals(sound)).toBe(true)
  })

  test('a restore that another program blocks says so, and the library stays as it was', async ({ rig }) => {
    const backup = join(scratchFolder(), 'backup.homing')
    await rig.engine.backUp(backup)
    await rig.subscribeToBlog()
    const swap = await stageRestore(backup, rig.directory)
    const release = keepOpen(articlesPath(rig.directory))
    await rig.restart(() => expect(swap()).rejects.toThrow(t('library.restoreInUse')))
    release()
    await rig.restart()
    expect([(await rig.titles()).length, readdirSync(dirname(rig.directory))]).toEqual([5, ['library']])
  })
})
