import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { t } from '../../shared/translate'
import { textStorePath, exportsFolder, mediaFolder } from '../storage/library-files'
import { test } from '../testing/engine-test'
import { fingerprint, spoil } from '../testing/faulty-disk'
import type { Rig } from '../testing/rig'
import { FEED, posts, rss } from '../testing/samples'

const filesOf = ({ directory }: Rig, pattern: RegExp) =>
  readdirSync(directory)
    .filter((name) => pattern.test(name))
    .map((name) => join(directory, name))
const repairsOf = async (rig: Rig) => (await rig.reader.getStatus()).repairs
const textOf = async (rig: Rig, id: number) => (await rig.reader.getArticle({ id })).html

function remove(rig: Rig, pattern: RegExp) {
  const paths = filesOf(rig, pattern)
  expect(paths).not.toEqual([])
  for (const path of paths) rmSync(path)
}

test('a text store from a newer version is refused, and no file is touched', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.engine.close()
  const textStore = new DatabaseSync(textStorePath(rig.directory))
  textStore.exec('PRAGMA user_version = 999')
  textStore.close()
  // Not even a damaged file is repaired.
  spoil(filesOf(rig, /snapshot$/).at(-1)!)
  const before = fingerprint(rig.directory)
  await expect(rig.open()).rejects.toThrow(t('library.newerVersion'))
  expect(fingerprint(rig.directory)).toEqual(before)
})

describe('the text store', () => {
  test('missing: marks stay, titles are found, and the next poll brings the text back', async ({ rig }) => {
    await rig.subscribeToBlog()
    const [{ id }] = await rig.articles()
    await rig.reader.setStarred({ ids: [id], starred: true })
    await rig.restart(() => remove(rig, /^archive/))
    expect(await repairsOf(rig)).toEqual([t('library.missingArchive')])
    expect(await rig.articles({ search: 'grafting 5' })).toMatchObject([{ id, starred: true }])

    await rig.pass(MINUTE)
    expect(await textOf(rig, id)).toContain('week 5')
    expect(await rig.titles()).toHaveLength(5)
  })

  test('missing: a 304 already in flight does not stop the text from coming back', async ({ rig }) => {
    await rig.subscribeToBlog()
    const [{ id }] = await rig.articles()
    const afterRepair = async () => {
      await expect.poll(() => rig.titles({ search: 'grafting' }), { timeout: 20_000 }).toHaveLength(5)
      return rss(posts(1, 5))
    }
    await rig.restart(() => {
      remove(rig, /^archive/)
      rig.web.serve({ [FEED]: afterRepair })
      rig.clock.jump(2 * HOUR)
    })
    expect(rig.web.hits(FEED).at(-1)?.status).toBe(304)
    await rig.reader.refresh({})
    expect(await textOf(rig, id)).toContain('week 5')
  })

  test('missing: ids of the lost articles are not reused', async ({ rig }) => {
    await rig.subscribeToBlog()
    const before = await rig.articles()
    await rig.restart(() => {
      remove(rig, /^archive/)
      rig.web.serve({ [FEED]: rss(posts(6, 7)) })
      rig.clock.jump(2 * HOUR)
    })
    const after = await rig.articles()
    expect(after.slice(2).map(({ id }) => id)).toEqual(before.map(({ id }) => id))
    expect(after[1].id).toBeGreaterThan(before[0].id)
  })

  test('overwritten: it is kept, the user is told, and the text comes back', async ({ rig }) => {
    await rig.subscribeToBlog()
    const junk = 'not a database '.repeat(9000)
    await rig.restart(() => writeFileSync(textStorePath(rig.directory), junk))
    const kept = `${textStorePath(rig.directory)}.damaged-1`
    expect(await repairsOf(rig)).toEqual([t('library.damagedArchive', { path: kept })])
    expect(readFileSync(kept, 'utf8')).toBe(junk)
    await rig.pass(MINUTE)
    expect(await textOf(rig, (await rig.articles())[0].id)).toContain('week 5')
  })

  test('damaged deep inside: it is repaired when a read finds the damage', async ({ rig }) => {
    await rig.subscribeToBlog(rss(posts(1, 60)))
    await rig.restart(() => {
      const bytes = readFileSync(textStorePath(rig.directory))
      const found = bytes.indexOf('<p>Notes on grafting, week 30,')
      const page = found - (found % 16_384)
      writeFileSync(textStorePath(rig.directory), bytes.fill(0xff, page, page + 16_384))
    })
    expect(await repairsOf(rig)).toEqual([])
    const articles = await rig.articles()
    await Promise.all(articles.map(({ id }) => textOf(rig, id)))
    expect(await repairsOf(rig)).toEqual([expect.stringContaining('archive of article text was damaged')])
    await rig.settle()
    await rig.pass(MINUTE)
    expect(await textOf(rig, articles[30].id)).toContain('week 30')
  })
})

describe('the catalogue', () => {
  const losses = {
    damaged: (rig: Rig) => filesOf(rig, /^catalogue/).forEach((path) => writeFileSync(path, 'junk\n')),
    deleted: (rig: Rig) => remove(rig, /^catalogue/),
  }

  test.for(['damaged', 'deleted'] as const)(
    'wholly %s: the feeds come back from the last export, and text and media are set aside, not deleted',
    async (loss, { rig }) => {
      await rig.subscribeToBlog()
      await rig.restart(() => {
        mkdirSync(mediaFolder(rig.directory))
        writeFileSync(join(mediaFolder(rig.directory), '99-episode'), 'sound')
        losses[loss](rig)
        rig.web.serve({ [FEED]: rss(posts(8, 9)) })
      })
      await rig.pass(6 * MINUTE)
      const folder = join(rig.directory, 'damaged')
      expect(await repairsOf(rig)).toEqual([t('library.catalogueLost', { feeds: 1, path: folder })])
      expect(await rig.titles()).toEqual(['Grafting 9', 'Grafting 8'])
      const kept = (end: string) =>
        join(
          folder,
          readdirSync(folder).find((name) => name.endsWith(end))!,
        )
      expect(readFileSync(kept('archive.sqlite')).includes('week 5')).toBe(true)
      expect(existsSync(join(kept('media'), '99-episode'))).toBe(true)

      await rig.restart()
      expect(await repairsOf(rig)).toEqual([])
    },
  )

  test('lost along with the newest export: an earlier export is used', async ({ rig }) => {
    await rig.subscribeToBlog()
    await rig.restart(() => rig.clock.jump(DAY))
    await rig.restart(() => {
      losses.deleted(rig)
      writeFileSync(join(exportsFolder(rig.directory), 'subscriptions-2026-06-04.opml'), '\0\0\0')
    })
    expect(await rig.reader.listFeeds()).toMatchObject([{ url: FEED }])
  })

  test('emptied by the user: the exports do not bring the feeds back', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rig.restart()
    await rig.reader.unsubscribe({ feedIds: [feedId] })
    await rig.restart()
    expect([await rig.reader.listFeeds(), await repairsOf(rig)]).toEqual([[], []])
  })

  test('without the change that made a folder: its feed stays in view', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const { id: folderId } = await rig.reader.createFolder({ name: 'Trees' })
    await rig.reader.createFolder({ name: 'Apples', parentId: folderId })
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId })
    await rig.restart(() => {
      remove(rig, /2\.snapshot$/)
      spoil(filesOf(rig, /1\.journal$/)[0], (bytes) => bytes.indexOf('Tree') + 4)
    })
    expect(await rig.reader.listFeeds()).toMatchObject([{ id: feedId, folderId: null }])
    expect(await rig.reader.listFolders()).toMatchObject([{ name: 'Apples', parentId: null }])
  })

  test('without the change that recorded a poll: its posts are there, once', async ({ rig }) => {
    await rig.subscribeToBlog()
    for (const last of [6, 7]) {
      await rig.publish(rss(posts(1, last)))
    }
    await rig.restart(() => {
      remove(rig, /2\.snapshot$/)
      spoil(filesOf(rig, /1\.journal$/)[0], (bytes) => bytes.lastIndexOf('bodyHash'))
    })
    await rig.reader.refresh({})
    expect(await rig.titles({ search: 'week' })).toHaveLength(7)
  })
})
