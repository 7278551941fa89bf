import {
  existsSync,
  linkSync,
  mkdirSync,
  promises,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { create, extract } from 'tar'
import { expect } from 'vitest'
import { messageOf } from '../../shared/message-of'
import { t } from '../../shared/translate'
import { test } from '../testing/engine-test'
import { diskError, fingerprint, intercept, scratchFolder, spoil } from '../testing/faulty-disk'
import type { Rig } from '../testing/rig'
import { HOME, post, rss } from '../testing/samples'
import { stageRestore } from './backup'
import { besideLibrary } from './disk.test-data'
import { textStorePath, mediaFolder } from './library-files'

const [PICTURE, EPISODE] = [`${HOME}graft.gif`, `${HOME}episode.mp3`]
const GIF = Buffer.from('GIF89a\x40\0\x40\0\0\0\0;', 'latin1')

/** Backs up a starred article with a picture and a saved episode, and then renames its feed. */
async function backedUp(rig: Rig) {
  rig.web.serve({ [PICTURE]: { body: GIF }, [EPISODE]: { body: 'sound' } })
  const html = `${post(99).html}<img src="${PICTURE}">`
  const extra = `<enclosure url="${EPISODE}" type="audio/mpeg"/>`
  const feedId = await rig.subscribeToBlog(rss([{ ...post(99), html, extra }]))
  const [{ id }] = await rig.articles()
  await rig.reader.setStarred({ ids: [id], starred: true })
  await rig.reader.saveEnclosure({ articleId: id, url: EPISODE })
  await rig.reader.changePlayQueue({ articleId: id, url: EPISODE, change: 'add' })
  await rig.settle()
  const file = join(scratchFolder(), 'backup.homing')
  await rig.engine.backUp(file)
  await rig.reader.updateFeed({ feedId, title: 'Since the backup' })
  return { file, id }
}

function repack(file: string, alter: (folder: string) => void) {
  const cwd = scratchFolder()
  extract({ file, cwd, sync: true })
  alter(cwd)
  create({ file, cwd, sync: true, gzip: true }, readdirSync(cwd))
}

test('a backup brings back marks, text, search, pictures and saved media, offline', async ({ rig }) => {
  const { file, id } = await backedUp(rig)
  const article = await rig.reader.getArticle({ id })
  await rig.reader.removeEnclosure({ articleId: id, url: EPISODE })
  await rig.reader.changePlayQueue({ articleId: id, url: EPISODE, change: 'remove' })
  rig.web.online = false
  await rig.restart(await stageRestore(file, rig.directory))

  expect(await rig.reader.getArticle({ id })).toEqual({ ...article, feedTitle: 'Orchard Diary', starred: true })
  expect(await rig.titles({ search: 'week' })).toEqual(['Grafting 99'])
  expect(await rig.reader.getPlayQueue()).toEqual([{ articleId: id, url: EPISODE, title: 'Grafting 99' }])
  expect(Buffer.from((await rig.engine.picture(PICTURE))!.bytes)).toEqual(GIF)
  const media = await rig.engine.mediaFile(article.enclosures[0].source.split('/').at(-1)!)
  expect(readFileSync(media!.path, 'utf8')).toBe('sound')
  expect((await rig.reader.getStatus()).repairs).toEqual([])
  expect(besideLibrary(rig)).toEqual(['library', expect.stringMatching(/^library-before-restore-/)])
})

test('media files that are hard links to one another are all restored', async ({ rig }) => {
  const media = mediaFolder(rig.directory)
  mkdirSync(media, { recursive: true })
  writeFileSync(join(media, 'one'), 'sound')
  linkSync(join(media, 'one'), join(media, 'two'))
  const file = join(scratchFolder(), 'backup.homing')
  await rig.engine.backUp(file)
  await stageRestore(file, rig.directory)
  expect(readdirSync(mediaFolder(`${rig.directory}-staged`))).toEqual(['one', 'two'])
})

test('media files with long or non-ASCII names keep them', async ({ rig }) => {
  const names = [`${'long'.repeat(30)}-1`, `${'long'.repeat(30)}-2`, `${'果樹園'.repeat(12)}.mp3`]
  const media = mediaFolder(rig.directory)
  mkdirSync(media, { recursive: true })
  for (const name of names) writeFileSync(join(media, name), name)
  const file = join(scratchFolder(), 'backup.homing')
  await rig.engine.backUp(file)
  await stageRestore(file, rig.directory)
  const restored = mediaFolder(`${rig.directory}-staged`)
  expect(names.map((name) => readFileSync(join(restored, name), 'utf8'))).toEqual(names)
})

test('a restore that fails after moving the old library aside reports no failure, and the next launch completes it', async ({
  rig,
}) => {
  const swap = await stageRestore((await backedUp(rig)).file, rig.directory)
  const { rename } = promises
  await rig.restart(async () => {
    promises.rename = (from, to) => (to === rig.directory ? Promise.reject(diskError('EIO')) : rename(from, to))
    syncBuiltinESMExports()
    await swap().finally(() => ((promises.rename = rename), syncBuiltinESMExports()))
    expect(existsSync(rig.directory)).toBe(false)
  })
  expect(await rig.reader.listFeeds()).toMatchObject([{ title: 'Orchard Diary' }])
})

test('an empty library can be backed up and restored', async ({ rig }) => {
  const file = join(scratchFolder(), 'backup.homing')
  await rig.engine.backUp(file)
  await rig.subscribeToBlog()
  await rig.restart(await stageRestore(file, rig.directory))
  expect(await rig.reader.listFeeds()).toEqual([])
})

test('a file that is not a whole backup is refused, and nothing changes', async ({ rig }) => {
  const { file } = await backedUp(rig)
  const whole = readFileSync(file)
  const corruptions = {
    empty: () => writeFileSync(file, ''),
    'cut in half': () => writeFileSync(file, whole.subarray(0, whole.length >> 1)),
    'cut near its end': () => writeFileSync(file, whole.subarray(0, -4)),
    'partly overwritten': () => writeFileSync(file, Buffer.from(whole).fill('junk', 900, 940)),
    'a wrong checksum': () => spoil(file, (bytes) => bytes.length - 6),
    text: () => writeFileSync(file, '<opml version="2.0"/>'.repeat(100)),
    'a tar of something else': () => create({ file, cwd: import.meta.dirname, sync: true, gzip: true }, ['backup.ts']),
    'no text store': () => repack(file, (folder) => rmSync(textStorePath(folder))),
    'a damaged catalogue': () => repack(file, (folder) => spoil(join(folder, 'catalogue-1.snapshot'))),
    gone: () => rmSync(file),
  }
  const before = fingerprint(rig.directory)
  for (const [name, corrupt] of Object.entries(corruptions)) {
    writeFileSync(file, whole)
    corrupt()
    const outcome = await stageRestore(file, rig.directory).catch(messageOf)
    expect.soft(outcome, name).toBe(t('library.notABackup'))
  }
  expect([fingerprint(rig.directory), besideLibrary(rig)]).toEqual([before, ['library']])
})

test('a backup from a newer version is refused', async ({ rig }) => {
  const { file } = await backedUp(rig)
  repack(file, (folder) => {
    const textStore = new DatabaseSync(textStorePath(folder))
    textStore.exec('PRAGMA user_version = 999')
    textStore.close()
  })
  await expect(stageRestore(file, rig.directory)).rejects.toThrow(t('library.newerVersion'))
})

test.for([
  { renames: 0, title: 'Since the backup' },
  { renames: 1, title: 'Orchard Diary' },
  { renames: 2, title: 'Orchard Diary' },
])('a restore cut off after $renames renames leaves one whole library', async ({ renames, title }, { rig }) => {
  const { directory } = rig
  await stageRestore((await backedUp(rig)).file, directory)
  await rig.restart(() => {
    if (renames > 0) renameSync(`${directory}-staged`, `${directory}-incoming`)
    if (renames > 1) renameSync(directory, `${directory}-before-restore-then`)
  })
  expect(await rig.articles({ search: 'week' })).toMatchObject([{ feedTitle: title }])
  expect(besideLibrary(rig)).toHaveLength(renames > 0 ? 2 : 1)
})

test('an unfinished backup that a crash left is removed at launch, and the reader’s own copies are not', async ({
  rig,
}) => {
  for (const suffix of ['-unfinished-a1B2c3', '-backup-202606']) mkdirSync(rig.directory + suffix)
  await rig.restart()
  expect(besideLibrary(rig)).toEqual(['library', 'library-backup-202606'])
})

test('a backup that runs out of space leaves the earlier backup intact, and no temporary files', async ({ rig }) => {
  const { file } = await backedUp(rig)
  const earlier = readFileSync(file)
  const isGzip = (chunk: unknown) => chunk instanceof Uint8Array && chunk[0] === 0x1f && chunk[1] === 0x8b
  intercept(['appendFile'], (proceed, [chunk]) =>
    isGzip(chunk) ? Promise.reject(diskError('ENOSPC')) : proceed(chunk),
  )
  await expect(rig.engine.backUp(file)).rejects.toMatchObject({ code: 'ENOSPC' })
  expect(readFileSync(file).equals(earlier)).toBe(true)
  expect([readdirSync(dirname(file)), besideLibrary(rig)]).toEqual([['backup.homing'], ['library']])
})
