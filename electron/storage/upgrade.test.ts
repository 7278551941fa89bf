import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { NO_FEED } from '../../shared/model'
import { t } from '../../shared/translate'
import { diskError } from '../testing/faulty-disk'
import { FORMAT_ONE, formatOne, moreArticles, unpackFormatOne } from '../testing/format-one'
import { closedRig, copiesAtEachStep, expectWhole, openStepByStep } from '../testing/released'
import { stageRestore } from './backup'
import { articlesCopyPath, articlesPath, formatOneFolder } from './library-files'

const RELEASED = formatOne.contents.articles

function oldLibrary(...statements: string[]) {
  const rig = closedRig(formatOne)
  unpackFormatOne(rig.directory, ...statements)
  return rig
}

test('a format 1 library with an unreplayed journal opens whole, with its ids', async () => {
  const rig = oldLibrary()
  await rig.open()
  await expectWhole(rig, formatOne)
  expect((await rig.reader.getStatus()).repairs).toEqual([])
  await rig.restart()
  await expectWhole(rig, formatOne)
})

test('the stars of an import’s placeholder feed keep their ids and texts, and become standalone articles', async () => {
  const rig =
    oldLibrary(`UPDATE feeds SET document = json_set(document, '$.url', 'https://imported.invalid/', '$.lastCheckedAt', NULL,
    '$.removed', json_object('at', document ->> '$.addresses[0].since', 'why', 'unsubscribed')) WHERE id = 1`)
  await rig.open()
  const html = expect.stringContaining('the text of Note 5')
  const expected = { feedId: NO_FEED, feedTitle: t('export.unknownSource'), starred: true, html }
  expect(await rig.reader.getArticle({ id: 5 })).toMatchObject(expected)
  expect(await rig.articles({ feedId: NO_FEED })).toMatchObject([{ id: 5 }])
})

test('a format 1 backup restores whole', async () => {
  const rig = closedRig(formatOne)
  await rig.open()
  await rig.restart(await stageRestore(join(FORMAT_ONE, 'backup.homing'), rig.directory))
  await expectWhole(rig, formatOne)
})

test('a large library shows its progress, and leaves a catalogue that is small', async () => {
  const rig = oldLibrary(...moreArticles(30_000))
  await rig.open()
  const progress = rig.events.flatMap((event) =>
    event.type === 'upgrade' && event.total ? [event.done / event.total] : [],
  )
  expect(progress).toEqual([0, expect.closeTo(0.66, 1), 1])
  const before = (await rig.articles()).length
  expect([before, (await rig.reader.getCounts()).starred]).toEqual([RELEASED.length + 30_000, 302])
  const newest = readdirSync(rig.directory).findLast((name) => name.endsWith('.snapshot'))
  expect(readFileSync(join(rig.directory, newest)).length).toBeLessThan(200_000)
})

test('a Hide rule can still be deleted, and a merge undone, after the upgrade', async () => {
  const rig = oldLibrary()
  await rig.open()
  await rig.reader.deleteRule(formatOne.contents.rules[0])
  expect(await rig.titles()).toContain('Lamp 2')
  const copies = async () => (await rig.titles()).filter((title) => title === 'Crossing 1').length
  expect(await copies()).toBe(1)
  await rig.reader.undoMove((await rig.reader.listMoves()).find(({ to }) => to.includes('mirror')))
  expect(await copies()).toBe(2)
})

test('starred posts that format 1 hid, and posts hidden by a rule that no longer exists, are shown again', async () => {
  const [a, b, c, d] = RELEASED.filter(({ starred }) => !starred).map(({ id }) => id)
  // Format 1's `hidden` is 1 for a rule, 2 for retention and 3 for an unsubscribed feed.
  const hide = (id: number, hidden: number, starred: number) =>
    `UPDATE articles SET hidden = ${hidden}, starred = ${starred} WHERE id = ${id}`
  const rig = oldLibrary(hide(a, 1, 0), hide(b, 2, 1), hide(c, 3, 1), hide(d, 2, 0))
  await rig.open()
  const shown = (await rig.articles()).map(({ id }) => id)
  expect([a, b, c, d].map((id) => shown.includes(id))).toEqual([true, true, true, false])
})

test('a kill at any step leaves a library that opens whole', async () => {
  const crashes = await copiesAtEachStep(oldLibrary())
  expect(crashes.length).toBeGreaterThan(10)
  for (const crashed of crashes) {
    const next = closedRig(formatOne)
    cpSync(crashed, next.directory, { recursive: true })
    await next.open()
    await expectWhole(next, formatOne)
  }
})

test.for([1, 3, 5, 6, 7, 8, 9, 10])('a disk that fills at step %i says so, and loses nothing', async (fullFrom) => {
  const rig = oldLibrary()
  const files = ['catalogue-2.snapshot', 'archive.sqlite'].map((name) => join(rig.directory, name))
  const before = files.map((path) => readFileSync(path))
  let steps = 0
  const opening = openStepByStep(rig, () => {
    if (++steps >= fullFrom) throw diskError('ENOSPC')
  })
  await expect(opening).rejects.toThrow(t('library.diskFull'))
  expect(files.map((path, index) => readFileSync(path).equals(before[index]))).toEqual([true, true])
  await rig.open()
  await expectWhole(rig, formatOne)
})

test('marks made after the upgrade survive if the catalogue falls back to format 1', async () => {
  const rig = oldLibrary()
  await rig.open()
  await rig.reader.setStarred({ ids: RELEASED.map(({ id }) => id), starred: true })
  await rig.engine.close()
  const copy = oldLibrary()
  cpSync(articlesPath(rig.directory), articlesPath(copy.directory))
  await copy.open()
  expect((await copy.reader.getCounts()).starred).toBe(RELEASED.length)
})

test('the old catalogue is kept for a week, and until the new store has a copy', async () => {
  const rig = oldLibrary()
  await rig.open()
  await rig.passDays(7)
  expect([formatOneFolder, articlesCopyPath].map((pathIn) => existsSync(pathIn(rig.directory)))).toEqual([true, true])
  await rig.passDays(3)
  expect(existsSync(formatOneFolder(rig.directory))).toBe(false)
  await expectWhole(rig, formatOne)
})

test.for([
  ['rm -rf tag:sea -Feed:"a b" OR --force', 'rm rf tag-sea Feed-"a b" or --force'],
  ['https://quay.example/a-b', 'https://quay.example/a-b'],
])('the saved search %s is rewritten so that none of it is read as an operator', async ([search, upgraded]) => {
  const rig = oldLibrary(`UPDATE saved_searches SET document = json_set(document, '$.search', '${search}')`)
  await rig.open()
  expect(await rig.reader.listSavedSearches()).toMatchObject([{ search: upgraded }])
})

test.for([
  ['trouble', 'The site asks for a password.', 'HTTP 401', { error: t('network.needsPassword'), needsPassword: true }],
  ['gone', 'The address now gives a web page, not a feed.', null, { error: t('polling.nowAPage') }],
  ['gone', 'No such site.', 'net::ERR_NAME_NOT_RESOLVED', { error: t('network.unknown-host') }],
  ['trouble', 'The site sent nothing for 30 seconds.', null, { errorDetail: 'The site sent nothing for 30 seconds.' }],
] as const)('a failure stored as a sentence (%s: %s) gets its cause', async ([kind, message, detail, shown]) => {
  const failure = JSON.stringify({ kind, message, detail, needsPassword: detail === 'HTTP 401', since: 1, count: 9 })
  const rig = oldLibrary(`UPDATE feeds SET document = json_set(document, '$.failure', json('${failure}')) WHERE id = 1`)
  await rig.open()
  expect(await rig.feed(1)).toMatchObject(shown)
})

test('an undated Hugo post that format 1 stored as 1901 loses that date', async () => {
  const rig = oldLibrary(`UPDATE headers SET date = ${Date.UTC(1901, 0, 1)} WHERE id = 1`)
  await rig.open()
  expect(await rig.workers.articlesReader.read('headersByIds', [[1]])).toMatchObject([{ date: null }])
})
