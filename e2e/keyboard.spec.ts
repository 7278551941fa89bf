import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'

test('a library is read from first run to last article by keyboard alone', async ({ app, web, ui }) => {
  const harbour = serveBlog(web, { posts: 2 })
  const tides = serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide', posts: 2 })
  for (const post of [...harbour.posts, ...tides.posts])
    post.html = `<p>${'A short entry for the log. '.repeat(30)}</p>`
  tides.posts[0]!.html = `${'<p>High water comes fifty minutes later each day.</p>'.repeat(24)}<p>The last line.</p>`
  await app.page.emulateMedia({ reducedMotion: 'reduce' })

  await expect(app.page.getByRole('textbox')).toBeFocused()
  await ui.type(`${harbour.home}\n`)
  await expect(ui.list()).toBeFocused()
  await ui.press('a')
  await expect(ui.dialog().getByRole('textbox')).toBeFocused()
  await ui.type(`${tides.home}\n`)
  await expect(ui.row('Tide 2')).toBeVisible()
  await expect(ui.list()).toBeFocused()

  await ui.press('Space')
  await expect(ui.title()).toHaveText('Tide 2')
  await expect(ui.article().getByText('The last line.')).not.toBeInViewport()
  await ui.press('Space')
  await expect(ui.article().getByText('The last line.')).toBeInViewport()
  await ui.press('Space')
  await expect(ui.title()).toHaveText('Tide 1')
  await ui.press('Space')
  await expect(ui.title()).toHaveText('Note 2')
  await expect(ui.place('Harbour Log')).toHaveAttribute('aria-selected', 'true')

  await ui.press('s')
  await ui.press('b')
  await expect.poll(app.desktop.openedLinks).toEqual([harbour.posts[0]!.url])
  await ui.press('j')
  await expect(ui.title()).toHaveText('Note 1')
  await ui.press('m')
  await expect(ui.row('Note 1')).toHaveAccessibleName(/Unread/)
  await ui.press('k')
  await expect(ui.title()).toHaveText('Note 2')
  await ui.press('n')
  await expect(ui.title()).toHaveText('Note 1')
  await ui.press('n')
  await expect(ui.messages()).toContainText('Nothing left unread')
  expect(await app.reader.getCounts()).toMatchObject({ unread: 0, starred: 1 })

  await ui.press('ArrowLeft')
  await expect(ui.tree()).toBeFocused()
  for (const key of ['Home', 'ArrowDown', 'ArrowDown']) await ui.press(key)
  await expect(ui.rows()).toHaveText([/Note 2/])
  await ui.press('ArrowRight')
  await ui.press('Enter')
  await expect(ui.article()).toBeFocused()
  await expect(ui.title()).toHaveText('Note 2')
})

test('the palette, the key list and the context menu are reached by keys, and give the focus back', async ({
  app,
  web,
  ui,
}) => {
  await app.subscribe(serveBlog(web).home)
  await app.subscribe(serveBlog(web, { host: 'tides.example', title: 'Marées', topic: 'Tide' }).home)
  await expect(ui.place('Marées')).toBeVisible()
  await ui.press('ControlOrMeta+k')
  await expect(app.page.getByRole('combobox')).toBeFocused()
  await ui.type('maree\n')
  await expect(ui.rows()).toHaveCount(5)
  await expect(ui.list()).toBeFocused()

  await ui.press('ControlOrMeta+k')
  await expect(app.page.getByRole('combobox')).toBeFocused()
  await ui.type('mark all\n')
  await expect(ui.place('Marées')).toHaveAccessibleName('Marées')
  await expect(ui.messages()).toContainText('Marked 5')
  await ui.press('z')
  await expect(ui.place('Marées')).toHaveAccessibleName('Marées, 5 unread')

  await ui.press('?')
  await expect(ui.dialog('Keyboard shortcuts')).toContainText('Star or unstarS')
  await ui.closeDialog()
  await expect(ui.list()).toBeFocused()

  // With the focus in the list, Delete must not unsubscribe. The feeds are counted at the end.
  await ui.press('Delete')
  await ui.press('ArrowDown')
  await expect(ui.title()).toHaveText('Tide 5')
  // Chromium has no key for the context menu on macOS.
  await (process.platform === 'darwin' ? ui.list().dispatchEvent('contextmenu') : ui.press('Shift+F10'))
  await expect(app.page.getByRole('menu')).toBeVisible()
  await ui.press('c')
  await expect(app.page.getByRole('menuitem', { name: 'Copy link' })).toBeFocused()
  await ui.press('Enter')
  await expect.poll(app.desktop.clipboard).toBe('http://tides.example/tide-5')
  await expect(ui.list()).toBeFocused()
  expect(await app.reader.listFeeds()).toHaveLength(2)
})
