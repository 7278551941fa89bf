import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'

test('a right-to-left window mirrors its panes, dividers and arrow keys, and an input method keeps its keys', async ({
  app,
  web,
  ui,
}) => {
  const { page } = app
  const feedId = await app.subscribe(serveBlog(web).home)
  const folder = await app.reader.createFolder({ name: 'Sea' })
  await app.reader.updateFeeds({ feedIds: [feedId], folderId: folder.id })
  await ui.place('Sea').click()
  // The labels stay English, so that the parts can be found by their usual names.
  await page.evaluate(() => (document.documentElement.dir = 'rtl'))

  await ui.press('ArrowRight')
  await expect(ui.place('Sea')).toHaveAttribute('aria-expanded', 'false')
  for (const focused of [ui.tree(), ui.list(), ui.article()]) {
    await ui.press('ArrowLeft')
    await expect(focused).toBeFocused()
  }
  await expect(ui.article().getByText('This is the text')).toHaveCSS('direction', 'ltr')
  for (const focused of [ui.list(), ui.tree()]) {
    await ui.press('ArrowRight')
    await expect(focused).toBeFocused()
  }

  const width = await page.evaluate(() => innerWidth)
  const divider = page.getByRole('separator', { name: 'Width of the sidebar' })
  await divider.hover()
  await page.mouse.down()
  await page.mouse.move(width - 300, 400)
  await page.mouse.up()
  await divider.press('ArrowLeft')
  await expect.poll(() => ui.tree().boundingBox()).toMatchObject({ x: width - 316, width: 316 })

  await ui.openSettings('Reading')
  await ui.press('ArrowLeft')
  await expect(page.getByRole('tab', { name: 'Updates' })).toBeFocused()
  await expect(page.getByLabel('Short list')).toHaveCSS('direction', 'ltr')

  // During a composition, Enter must not save the field, and Esc must not close the dialog.
  await page.getByLabel('Short list').fill('http://ping.example/')
  const input = await page.context().newCDPSession(page)
  await input.send('Input.imeSetComposition', { text: 'に', selectionStart: 1, selectionEnd: 1 })
  for (const key of ['Enter', 'Escape']) await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key })
  await expect(page.getByLabel('Short list')).toHaveValue('http://ping.example/に')
  expect((await app.reader.getSettings()).changes.shortUrl).toBeNull()
})
