import { mkdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { strFromU8, unzipSync } from 'fflate'
import type { App } from './support/app'
import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'
import { painted } from './support/window'

const FILLER = '<p>The tender left the quay an hour before the ebb, with two crates of mail for the island.</p>'
const TIDES = String.raw`<h2>Tides</h2><p>The <em>spring</em> tide runs hard. It turns at six.</p><p>Slack water is brief.</p>
  <pre><code class="language-js">const depth = sound(5)</code></pre><table><tr><td>Wick</td><td>Four fathoms</td></tr></table>
  <p>Then \(h = a^2\) holds.</p><p>הנמל סגור היום בגלל הסערה.</p>`

const selection = (app: App): Promise<string> => app.page.evaluate(() => String(getSelection()).trim())
const stored = async (app: App) => (await app.reader.listHighlights()).map(({ exact, note }) => [exact, note])

test('the keyboard alone selects, highlights, writes a note, quotes, changes and deletes', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.html = TIDES + FILLER.repeat(12)
  await app.subscribe(blog.home)
  const press = async (keys: string): Promise<void> => {
    for (const key of keys.split(' ')) await ui.press(key)
  }
  await expect(ui.row('Note 1')).toBeVisible()
  await press('j')
  await expect(ui.article().locator('math')).toBeVisible()
  await press('h ArrowDown ArrowRight Shift+ArrowDown Shift+ArrowDown Shift+ArrowLeft Shift+ArrowLeft h')
  const across = 'spring tide runs hard. It turns at six. Slack water is'
  await expect.poll(() => stored(app)).toEqual([[across, '']])

  await press('Shift+N')
  await expect(app.page.getByRole('textbox', { name: 'Note' })).toBeFocused()
  await press('Escape')
  await expect(ui.article()).toBeFocused()

  await press('Shift+H q')
  await expect
    .poll(app.desktop.clipboard)
    .toMatch(
      /^> \*spring\* tide runs hard\. It turns at six\.\n>\n> Slack water is\n\n— .*\[Note 1\]\(http:\/\/harbour/,
    )
  await press('Shift+H Shift+N')
  await expect(app.page.getByRole('textbox', { name: 'Note' })).toBeFocused()
  await ui.type('Ask the pilot')
  await press('Enter')
  await expect.poll(() => painted(app, 'noted')).toHaveLength(1)
  await expect(ui.article()).toBeFocused()

  await press('Shift+H Shift+ArrowUp e')
  await expect.poll(() => stored(app)).toEqual([['spring tide runs hard. It turns at six.', 'Ask the pilot']])
  await expect.poll(() => painted(app, 'kept')).toEqual(['spring tide runs hard. It turns at six.'])
  await press('Shift+H x')
  await expect.poll(() => painted(app, 'kept')).toEqual([])
  await press('z')
  await expect.poll(() => painted(app, 'kept')).toHaveLength(1)
  await press('z')
  await expect.poll(() => stored(app)).toEqual([[across, 'Ask the pilot']])

  // Code, a table's two cells and a formula; then Hebrew, where the left arrow moves forward.
  await press(`h ${'ArrowDown '.repeat(4)}${'Shift+ArrowDown '.repeat(3)}h`)
  await press(`h ${'ArrowDown '.repeat(8)}ArrowLeft`)
  expect(await selection(app)).toBe('סגור היום בגלל הסערה.')
  await press('h')
  await expect
    .poll(async () => (await stored(app)).map(([exact]) => exact).slice(1))
    .toEqual([String.raw`const depth = sound(5) Wick Four fathoms Then \(h = a^2\) holds.`, 'סגור היום בגלל הסערה.'])

  // A note is for the passage that was highlighted last, even if that already had its highlight.
  await press('Shift+H h Shift+N')
  await expect(app.page.getByRole('textbox', { name: 'Note' })).toHaveValue('Ask the pilot')
})

test('a highlight made by mouse survives a crash and the removal of its passage, and is exported', async ({
  app,
  web,
  ui,
  profile,
}) => {
  const blog = serveBlog(web, { posts: 2 })
  blog.posts[0]!.html = `${FILLER.repeat(25)}<p>Nobody had seen the lighthouse dark before.</p>${FILLER.repeat(9)}`
  const feedId = await app.subscribe(blog.home)
  const passage = () => ui.article().locator('.prose').getByText('Nobody had seen')
  const note = () => app.page.getByRole('textbox', { name: 'Note' })
  await ui.row('Note 2').click()
  await passage().click({ clickCount: 3, position: { x: 20, y: 10 } })
  await ui.button('Highlight').click()
  await expect.poll(() => stored(app)).toHaveLength(1)
  await passage().click({ position: { x: 20, y: 10 } })
  await note().fill('For the essay')
  // It is stored while the editor is still open.
  await expect.poll(() => stored(app)).toEqual([['Nobody had seen the lighthouse dark before.', 'For the essay']])
  await app.restart({ crash: true })
  await app.desktop.resize(1280, 800)

  blog.posts[0]!.html = FILLER.repeat(34)
  await app.reader.refresh({ feedId })
  await ui.place('Highlights').click()
  await app.page.getByRole('button', { name: /lighthouse dark.*For the essay/ }).click()
  await expect(passage()).toBeInViewport()
  expect(await painted(app, 'kept')).toEqual(['Nobody had seen the lighthouse dark before.'])
  await ui.press('Shift+C')
  await expect.poll(app.desktop.clipboard).toMatch(/<mark>Nobody had.*## Highlights.*For the essay/s)
  await ui.button('Show the present text').click()
  await expect(ui.article()).toContainText('This passage is not in this version')

  await app.desktop.chooseFile(join(profile, 'book.epub'))
  await app.reader.exportEpub({ title: 'Kept', scope: { view: 'highlighted' } })
  const book = unzipSync(await readFile(join(profile, 'book.epub')))
  expect(strFromU8(book['book/article-1.xhtml']!)).toMatch(/lighthouse dark.*For the essay/s)

  const folder = join(profile, 'vault')
  await mkdir(folder)
  await app.desktop.chooseFile(folder)
  await ui.button('Choose notes folder…').click()
  await expect.poll(() => readFile(join(folder, 'Note 2.md'), 'utf8').catch(String)).toContain('For the essay')
  await rm(folder, { recursive: true })
  await app.reader.unsubscribe({ feedIds: [feedId] })
  await app.restart()
  await expect(app.page.getByText(/The notes folder .* is missing/)).toBeVisible()
  await expect(ui.place('Highlights')).toBeVisible()
})
