import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect } from 'vitest'
import { TICK } from '../../engine/engine'
import { unwatched } from '../../runtime/progress'
import { stageRestore } from '../../storage/backup'
import { test } from '../../testing/engine-test'
import { diskError, intercept, scratchFolder } from '../../testing/faulty-disk'
import type { Rig } from '../../testing/rig'
import { HOME, post, rss } from '../../testing/samples'
import { NotesText } from './notes-text'

const HTML = `${post(1).html}<p>Cut the <em>scion</em> in winter. Keep it cold and damp. Graft when the buds swell.</p>`

async function setUp(rig: Rig, title = 'Grafting') {
  const feedId = await rig.subscribeToBlog(rss([{ ...post(1), title, html: HTML }]))
  const [{ id: articleId }] = await rig.articles()
  const folder = scratchFolder()
  await rig.engine.setNotesFolder(folder)
  const settled = async <Result>(work: Promise<Result>) => (await work, await rig.settle(), work)
  const path = join(folder, 'Grafting.md')
  return {
    feedId,
    folder,
    path,
    settled,
    add: (exact: string, note = '') => settled(rig.reader.addHighlight({ articleId, exact, note })),
    read: (name?: string) => readFileSync(name ? join(folder, name) : path, 'utf8'),
    edit: (change: (text: string) => string) => writeFileSync(path, change(readFileSync(path, 'utf8'))),
  }
}

test('a file has front matter, and each highlight with its id and note', async ({ rig }) => {
  const { folder, add, read, settled } = await setUp(rig, 'A "b": [c]/#d')
  const { id } = await add('Cut the scion', '# Mine\n\n<b>bold</b>')
  expect(readdirSync(folder)).toEqual(['A b c d.md'])
  expect(read('A b c d.md')).toMatch(/^---\ntitle: "A \\"b\\": \[c\]\/#d"\n.*url: "http.*homing_id: "\w+"\n---\n\n# A/s)
  expect(read('A b c d.md')).toContain(`\n\n> Cut the *scion*\n\n^${id}\n\n\\# Mine\n\n\\<b>bold\\</b>\n`)
  const deleted = await settled(rig.reader.deleteHighlight({ id }))
  expect(readdirSync(folder)).toEqual([])
  await settled(rig.reader.undo(deleted))
  expect(read('A b c d.md')).toContain(id)
})

test.for(['\n', '\r\n'])('whatever the reader has written in a file stays (%j)', async (lineBreak, { rig }) => {
  const { add, read, edit, settled } = await setUp(rig)
  const [first, second, third] = [
    await add('Cut the scion', 'One'),
    await add('cold and damp', 'Two'),
    await add('buds', 'Three'),
  ]
  edit((text) =>
    `${text}\nAt the end.`
      .replace('homing_id', 'tags: [trees]\nhoming_id')
      .replace('\nOne\n', '\nBetween.\n\nOne\n')
      .replace('\nTwo\n', '\nTwo, and my own\n')
      .replace('> buds', '> ==buds==')
      .replaceAll('\n', lineBreak),
  )
  await settled(rig.reader.updateHighlight({ id: first.id, note: 'Uno', passage: { exact: 'in winter' } }))
  await settled(rig.reader.updateHighlight({ id: second.id, note: 'Dos' }))
  await settled(rig.reader.deleteHighlight(third))
  const last = await add('Graft when')
  const blocks = [
    '# Grafting',
    '> in winter',
    `^${first.id}`,
    'Uno',
    'Between.',
    '> cold and damp',
    `^${second.id}`,
    'Dos',
  ]
  blocks.push('Two, and my own', '> ==buds==', `^${third.id}`, 'At the end.', '> Graft when', `^${last.id}\n`)
  expect(read()).toContain(blocks.join('\n\n').replaceAll('\n', lineBreak))
  expect(read()).toContain('tags: [trees]')
})

test('no other file is touched, and a file is followed when the reader moves it', async ({ rig }) => {
  const { folder, path, add, read } = await setUp(rig)
  writeFileSync(path, 'My own')
  // A junction is the only link that Windows lets any user make. Elsewhere the type is ignored.
  symlinkSync(join(folder, 'nowhere'), join(folder, 'Grafting 2.md'), 'junction')
  await add('Cut the scion')
  mkdirSync(join(folder, 'Trees'))
  renameSync(join(folder, 'Grafting 3.md'), join(folder, 'Trees', 'Scions.md'))
  await add('buds')
  expect(readdirSync(folder).toSorted()).toEqual(['Grafting 2.md', 'Grafting.md', 'Trees'])
  expect([read(), read('Trees/Scions.md')]).toEqual(['My own', expect.stringMatching(/scion.*buds/s)])
})

test('what the reader saves while Homing is writing is kept', async ({ rig }) => {
  const { add, read, edit } = await setUp(rig)
  await add('Cut the scion')
  const restore = intercept(['sync'], (proceed) => (restore(), edit((text) => `${text}\nJust now.\n`), proceed()))
  await add('buds')
  expect(read()).toMatch(/Just now.*buds/s)
})

test('a title cannot escape the folder or the front matter, and a note cannot pass for a highlight', async ({
  rig,
}) => {
  const { folder, add, read, settled } = await setUp(rig, '../../.obsidian/x\u2028---\u2028homing_id: "other"')
  const { id } = await add('buds', '---\n\n> Cut the scion\n\n```\n<!--')
  const [name, ...others] = readdirSync(folder)
  expect([name, others]).toEqual([expect.stringMatching(/^obsidian x.*\.md$/), []])
  expect(read(name).match(/^(?:---|homing_id|>|```|<!--)/gm)).toEqual(['---', 'homing_id', '---', '>'])
  await settled(rig.reader.deleteHighlight({ id }))
  expect(readdirSync(folder)).toEqual([])
})

test('a new file avoids a name that differs from another only in case or Unicode composition', async ({ rig }) => {
  const { folder, add } = await setUp(rig, 'Café')
  writeFileSync(join(folder, 'cafe\u0301.MD'), 'My own')
  await add('buds')
  expect(readdirSync(folder).toSorted()).toEqual(['Café 2.md', 'cafe\u0301.MD'])
})

test('a new file appears whole or not at all, and never over one that came meanwhile', async ({ rig }) => {
  const { folder, path, add, read } = await setUp(rig)
  let during: string[] = []
  const restore = intercept(['sync'], (proceed) => {
    if (readdirSync(folder).length === 0) return proceed()
    restore()
    during = readdirSync(folder)
    writeFileSync(path, 'My own')
    return proceed()
  })
  await add('buds')
  expect(during).toEqual([expect.stringMatching(/^\.homing-/)])
  expect([read(), read('Grafting 2.md')]).toEqual(['My own', expect.stringContaining('> buds')])
})

test('a temporary file that a crash left is removed, and one that another computer is writing is not', async ({
  rig,
}) => {
  const { folder, add } = await setUp(rig)
  const [old, recent, other] = [`.homing-${randomUUID()}.tmp`, `.homing-${randomUUID()}.tmp`, '.homing-mine.tmp']
  for (const name of [old, recent, other]) writeFileSync(join(folder, name), '')
  for (const name of [old, other]) utimesSync(join(folder, name), 1000, 1000)
  await add('buds')
  expect(readdirSync(folder).toSorted()).toEqual([recent, other, 'Grafting.md'])
})

test('a change that is written again after a crash is not duplicated', () => {
  const before = { id: 'a'.repeat(20), quoteText: '> old', noteText: 'One' }
  const text = new NotesText('# Head\n')
  text.put(before, undefined)
  for (let time = 0; time < 2; time++) text.put({ ...before, quoteText: '> new', noteText: 'Two' }, before)
  expect(text.toString()).toBe(`# Head\n\n> new\n\n^${before.id}\n\nTwo\n`)
})

test('choosing the folder again writes pending changes, and leaves a copy of a file alone', async ({ rig }) => {
  const { folder, path, add, read, settled } = await setUp(rig)
  const { id } = await add('Cut the scion', 'One')
  const copied = read()
  copyFileSync(path, join(folder, 'Grafting (conflicted copy).md'))
  await rig.reader.stopWritingNotes()
  await settled(rig.reader.updateHighlight({ id, note: 'Two', passage: { exact: 'buds' } }))
  await settled(rig.engine.setNotesFolder(folder))
  expect(read()).toContain(`# Grafting\n\n> buds\n\n^${id}\n\nTwo\n`)
  expect(read()).not.toContain('One')

  // Under another path, the folder is one that Homing has no record of.
  const moved = join(scratchFolder(), 'Vault')
  symlinkSync(folder, moved, 'junction')
  await settled(rig.engine.setNotesFolder(moved))
  await add('cold and damp')
  expect([read(), read('Grafting (conflicted copy).md')]).toEqual([expect.stringContaining('damp'), copied])
})

test('after a merge, each highlight stays in its own file', async ({ rig }) => {
  const { feedId, add, read, settled } = await setUp(rig)
  const url = `${HOME}all.xml`
  rig.web.serve({ [url]: rss([{ ...post(1), title: 'On grafting', html: HTML }]) })
  const [{ id: articleId }] = await rig.articles({ feedId: await rig.subscribe(url) })
  await add('buds')
  const first = await settled(rig.reader.addHighlight({ articleId, exact: 'in winter' }))
  await settled(rig.reader.addHighlight({ articleId, exact: 'cold and damp' }))
  await settled(rig.reader.updateFeed({ feedId, url }))
  expect(await rig.articles()).toHaveLength(1)
  await settled(rig.reader.deleteHighlight({ id: first.id }))
  const quotes = (name: string) => read(name).match(/^> .*/gm)
  expect([quotes('Grafting.md'), quotes('On grafting.md')]).toEqual([['> buds'], ['> cold and damp']])
})

test('a folder that is missing or read-only is reported, and written to once it is usable', async ({ rig }) => {
  const { folder, add, read } = await setUp(rig)
  const problem = async () => (await rig.reader.getStatus()).notesFolder?.problem
  rmSync(folder, { recursive: true })
  await add('Cut the scion')
  await rig.restart()
  expect(await problem()).toMatch(/is missing/)
  mkdirSync(folder)
  const restore = intercept(['sync'], (proceed) =>
    readdirSync(folder).length > 0 ? Promise.reject(diskError('EROFS')) : proceed(),
  )
  await rig.pass(TICK)
  expect([await problem(), readdirSync(folder)]).toEqual([expect.stringMatching(/read-only/), []])
  restore()
  await rig.pass(TICK)
  expect([await problem(), read()]).toEqual([null, expect.stringContaining('scion')])
})

test('a restore brings highlights back, and neither repeats nor removes any in the folder', async ({ rig }) => {
  const { add, read, settled, folder } = await setUp(rig)
  await rig.reader.stopWritingNotes()
  const { id } = await add('Cut the scion', 'One')
  const backup = join(scratchFolder(), 'backup.homing')
  await rig.engine.backUp(backup)
  await settled(rig.engine.setNotesFolder(folder))
  await add('buds', 'Since the backup')
  const written = read()

  await rig.restart(await stageRestore(backup, rig.directory))
  expect(await rig.reader.listHighlights()).toMatchObject([{ id, note: 'One', attached: true }])
  await settled(rig.engine.setNotesFolder(folder))
  expect([readdirSync(folder), read()]).toEqual([['Grafting.md'], written])
})

test("Readwise's file has every highlight, and no cell that a spreadsheet would calculate", async ({ rig }) => {
  const { add, folder } = await setUp(rig, '=HYPERLINK("x")')
  const path = join(folder, 'highlights.csv')
  await expect(rig.engine.exportReadwise(path, unwatched)).rejects.toThrow('no highlights')
  await add('buds', 'Süß, "quoted";=1\nand a line')
  await add('Cut the scion', ' @SUM(1)')
  expect(await rig.engine.exportReadwise(path, unwatched)).toBe(2)
  expect(parse(readFileSync(path), { bom: true, columns: true })).toMatchObject([
    { Location: '1', Highlight: 'Cut the scion', Title: `'=HYPERLINK("x")`, Note: "'@SUM(1)", URL: post(1).link },
    {
      Highlight: 'buds',
      Note: 'Süß, "quoted";=1\nand a line',
      Date: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/),
    },
  ])
})
