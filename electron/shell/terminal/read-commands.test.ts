import { expect } from 'vitest'
import { test } from '../../testing/engine-test'
import { paragraphsOf } from './output'
import { runReadCommand } from './read-commands'

test('an article’s text keeps its paragraphs, lists and listings', () => {
  const html = '<h2>One</h2>\n<p>A <em>b</em>\n c</p><ul><li>x</li><li>y</li></ul><pre>if a:\n  b &lt; 1</pre>'
  expect(paragraphsOf(html)).toBe('One\n\nA b c\n\n- x\n- y\n\nif a:\n  b < 1')
})

test('search and show see the open app’s latest changes, and mark nothing read', async ({ rig }) => {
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
