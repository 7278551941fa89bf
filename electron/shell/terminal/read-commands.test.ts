import { expect } from 'vitest'
import { test } from '../../testing/engine-test'
import { readCommandLine } from '../desktop/command-line'
import { paragraphsOf } from './output'
import { runReadCommand } from './read-commands'

const read = (...args: string[]) => readCommandLine({ args, hasAppPath: false, folder: '/', isFile: () => false })

test('a command takes its words, and leaves out options wherever they stand', () => {
  expect(read('--no-sandbox', 'search', 'apples', '-pears', '--limit', '5', '--user-data-dir=/p', '--json')).toEqual({
    action: 'search',
    words: 'apples -pears',
    limit: 5,
    json: true,
  })
  expect(read('save', 'a.example/1', 'b.example/2')).toMatchObject({ urls: ['a.example/1', 'b.example/2'] })
  for (const args of [['search'], ['show', 'x'], ['show', '1', '2'], ['save'], ['search', 'a', '--limit=0']])
    expect(read(...args)).toEqual({ action: 'misused' })
})

test('the bookmarklet’s link gives only a web page, and never a command', () => {
  const link = (url: string) => `homing-save:?url=${encodeURIComponent(url)}`
  expect(
    read(link('https://bank.example@other.example/a?b=c&d'), 'save', link('file:///notes'), 'homing-save:'),
  ).toEqual({
    action: 'open',
    targets: [{ kind: 'page', url: 'https://other.example/a?b=c&d' }],
  })
})

test('an article’s text keeps its paragraphs, lists and listings', () => {
  const html = '<h2>One</h2>\n<p>A <em>b</em>\n c</p><ul><li>x</li><li>y</li></ul><pre>if a:\n  b &lt; 1</pre>'
  expect(paragraphsOf(html)).toBe('One\n\nA b c\n\n- x\n- y\n\nif a:\n  b < 1')
})

test('searching and showing read what the open app has only just written, and mark nothing', async ({ rig }) => {
  await rig.subscribeToBlog()
  const [{ id, title }] = await rig.articles()
  const tag = await rig.reader.createTag({ name: 'trees' })
  await rig.reader.setTagged({ ids: [id], tagId: tag.id, tagged: true })
  const search = (words: string, json = false) =>
    runReadCommand(rig.directory, { action: 'search', words, limit: 2, json })

  expect(JSON.parse((await search('tag:trees', true)).out)).toMatchObject([
    { id, source: 'Orchard Diary', tags: ['trees'] },
  ])
  const { out, note } = await search('grafting')
  expect([out.split('\n').map((line) => line.split('\t')[3]), note]).toEqual([
    [title, 'Grafting 4'],
    expect.stringContaining('--limit'),
  ])
  expect((await runReadCommand(rig.directory, { action: 'show', id, json: false })).out).toContain('week 5')
  expect(await runReadCommand(rig.directory, { action: 'show', id: 99, json: true })).toMatchObject({
    out: '',
    code: 1,
  })
  expect((await rig.reader.getCounts()).unread).toBe(5)
})
