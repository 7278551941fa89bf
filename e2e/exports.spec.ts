import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { unzipSync } from 'fflate'
import { serveBlog } from './support/blog'
import { picture } from './support/samples'
import { neverAnswers } from './support/web'
import { expect, test } from './support/window-test'

const DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 60"><circle cx="45" cy="30" r="20"/></svg>'

test('an article is copied as Markdown and saved as PDF, and a selection as a book with every picture', async ({
  app,
  web,
  ui,
  profile,
}) => {
  const blog = serveBlog(web)
  const webp = await app.page.evaluate(() => document.createElement('canvas').toDataURL('image/webp').split(',')[1]!)
  web.serve({
    [`${blog.home}a.png`]: picture(),
    [`${blog.home}b.webp`]: { body: Buffer.from(webp, 'base64') },
    [`${blog.home}c.svg`]: { body: DRAWING },
  })
  const pictures = '<img src="/a.png"><img src="/b.webp"><img src="/c.svg">'
  blog.publish({ title: 'The quay', html: `${blog.posts[0]!.html}<p><b>Three</b> views.</p>${pictures}` })
  await app.subscribe(blog.home)

  await ui.row('The quay').click()
  await expect(ui.title()).toHaveText('The quay')
  await ui.press('Shift+C')
  await expect
    .poll(app.desktop.clipboard)
    .toMatch(/^# The quay\n.*\*\*Three\*\* views\.\n\n!\[\]\(http:\/\/harbour\.example\/a\.png\)/s)

  await app.desktop.chooseFile(join(profile, 'quay.pdf'))
  await ui.chooseFromMenu(ui.row('The quay'), 'Save as PDF…')
  await expect(ui.messages()).toContainText('quay.pdf')
  const pdf = await readFile(join(profile, 'quay.pdf'), 'latin1')
  expect(pdf).toContain('/Title (The quay)')
  expect(pdf).toMatch(/\/Subtype \/Image\s+\/Width 320/)

  if (process.platform === 'linux') {
    await ui.chooseFromMenu(ui.row('The quay'), 'Print…')
    await expect.poll(app.desktop.openedFiles).toEqual([expect.stringMatching(/The quay\.pdf$/)])
    expect(await readFile((await app.desktop.openedFiles())[0]!, 'latin1')).toContain('/Title (The quay)')
  }

  await app.desktop.chooseFile(join(profile, 'log.epub'))
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Export as EPUB…')
  await ui.dialog().getByText('A selection').click()
  await ui.dialog().getByRole('checkbox', { name: 'The quay' }).check()
  await ui.dialog().getByRole('checkbox', { name: 'Note 2' }).check()
  await ui.button('Export 2 articles…').click()
  await expect(ui.messages()).toContainText('2 articles exported')
  const names = Object.keys(unzipSync(await readFile(join(profile, 'log.epub'))))
  expect(names.filter((name) => /picture|article/.test(name))).toEqual(
    ['article-1.xhtml', 'picture-1.png', 'picture-2.jpg', 'picture-3.png', 'article-2.xhtml'].map((f) => `book/${f}`),
  )
  expect(await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1)
})

test('an export shows its progress, and Cancel leaves no file', async ({ app, web, ui, profile }) => {
  const blog = serveBlog(web)
  web.serve({ [`${blog.home}slow.png`]: neverAnswers })
  blog.publish({ title: 'The quay', html: `${blog.posts[0]!.html}<p>Slow</p><img src="/slow.png">` })
  await app.subscribe(blog.home)
  const path = join(profile, 'log.epub')
  await app.desktop.chooseFile(path)
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Export as EPUB…')
  await ui.button('Export…').click()
  const bar = app.page.getByRole('progressbar', { name: 'Exporting articles' })
  // Five of the six articles are done, and the last waits for its picture.
  await expect(bar).toHaveAttribute('value', '83')
  await ui.messages().getByRole('button', { name: 'Cancel' }).click()
  await expect(bar).toBeHidden()
  expect([existsSync(path), existsSync(`${path}.tmp`)]).toEqual([false, false])
})
