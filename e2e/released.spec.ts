// Each folder in released/ is a library that a released Homing stored, with what it held. Once released, none is changed.
// When the format changes, add one:  HOMING_KEEP_FORMAT=4 npm test -- window released
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create, extract } from 'tar'
import { migrations } from '../electron/storage/catalogue/migrations'
import { TEXT_STORE } from '../electron/storage/text-store/migrations'
import { ARTICLES } from '../electron/storage/articles/schema'
import type { FeedDetails } from '../shared/model'
import { contentsOf } from './released/contents'
import { fillLibrary, MEMBERS } from './released/sample-library'
import { expect, test } from './support/app'

const RELEASED = join(import.meta.dirname, 'released')
const versions = {
  catalogue: migrations.length,
  articles: ARTICLES.migrations.length,
  archive: TEXT_STORE.migrations.length,
}
const formats = readdirSync(RELEASED).filter((name) => name.startsWith('format-'))
const recordOf = (format: string) => JSON.parse(readFileSync(join(RELEASED, format, 'contents.json'), 'utf8'))

/** What a library held, with the changes that its upgrade is meant to make. */
function asUpgraded(format: string, { feeds, moves, settings, ...rest }: ReturnType<typeof recordOf>) {
  // Format 1 stored the reason for a move as a sentence. Its first part is still worded the same.
  const reworded = (move: { reason: string }) => ({
    ...move,
    reason: expect.stringContaining(move.reason.split(/[.,]/)[0]!),
  })
  // Format 1 stored no cause for a failure. The upgrade adds it, so a recent 404 does not need attention yet.
  const isRecent404 = ({ errorDetail }: Pick<FeedDetails, 'errorDetail'>) =>
    format === 'format-1' && errorDetail === 'HTTP 404'
  return {
    ...rest,
    feeds: feeds.map(({ gap: _, ...feed }: FeedDetails & { gap?: null }) => ({
      ...feed,
      gaps: [],
      attention: isRecent404(feed) && feed.attention === 'failing' ? null : feed.attention,
    })),
    moves: format === 'format-1' ? moves.map(reworded) : moves,
    // The upgrade drops the default cap on pictures of formats 1 and 2, and no library here chose its own.
    settings: { ...settings, pictureCapMegabytes: null },
  }
}

for (const format of formats) {
  test(`a library of ${format} opens whole`, async ({ start, web, profile }) => {
    const { storedAt, contents } = recordOf(format)
    await extract({ file: join(RELEASED, format, 'library.tar.gz'), cwd: profile })
    const app = await start({ later: storedAt - Date.now() })
    expect(await contentsOf(app)).toMatchObject(asUpgraded(format, contents))
    expect((await app.reader.getStatus()).repairs).toEqual([])

    const { reader } = app
    const merged = (await reader.listMoves()).find(({ to }) => to.includes('mirror'))
    await reader.undoMove({ id: merged!.id })
    expect(await reader.listFeeds()).toHaveLength(contents.feeds.length + 1)
    await reader.refresh({})
    expect(web.requestsFor(MEMBERS.url)[0]?.headers.authorization).toBe(
      `Basic ${btoa(`${MEMBERS.username}:${MEMBERS.password}`)}`,
    )
  })
}

const { HOMING_KEEP_FORMAT } = process.env
if (HOMING_KEEP_FORMAT) {
  test('a sample library of the current format is written to released/', async ({ app, web, profile }) => {
    await fillLibrary(app, web)
    const record = { versions, storedAt: Date.now(), contents: await contentsOf(app) }
    const folder = join(RELEASED, `format-${HOMING_KEEP_FORMAT}`)
    mkdirSync(folder)
    await app.desktop.chooseFile(join(folder, 'backup.homing'))
    await app.reader.backUpLibrary()
    await app.kill()
    await create({ file: join(folder, 'library.tar.gz'), cwd: profile, gzip: true, portable: true }, ['library'])
    writeFileSync(join(folder, 'contents.json'), JSON.stringify(record, null, 2))
    expect(record.contents.pictureWidths).toEqual([16, 64])
  })
} else {
  test('released/ has a library of the current format', () => {
    expect(formats.map((format) => recordOf(format).versions)).toContainEqual(versions)
  })
}
