import { DAY } from '../shared/time'
import { serveBlog } from './support/blog'
import { samplePosts } from './support/samples'
import { expect, test } from './support/window-test'

test('Delete does not unsubscribe from a feed that is being read or is in a collapsed folder', async ({
  app,
  web,
  ui,
}) => {
  const feedId = await app.subscribe(serveBlog(web).home)
  await app.reader.moveItems({ feedIds: [feedId], folderIds: [], folderId: null, newPath: ['Sea'] })
  await ui.place('Harbour Log').click()
  await ui.press('j')
  await ui.press('Delete')
  await expect(ui.title()).toHaveText('Note 5')

  await ui.place('Harbour Log').click()
  await app.desktop.chooseMenuItem('nextArticle')
  await expect(ui.list()).toBeFocused()
  await ui.place('Harbour Log').click()
  await ui.press('ControlOrMeta+k')
  await ui.dialog().getByRole('combobox').fill('next article')
  await ui.press('Enter')
  await expect(ui.list()).toBeFocused()

  await ui.place('Harbour Log').click()
  await ui.place('Sea').locator('.disclosure').click()
  await expect(ui.place('Harbour Log')).toBeHidden()
  await expect(ui.tree()).toBeFocused()
  await ui.press('Delete')
  await ui.press('j')
  await expect(ui.title()).toHaveText('Note 5')
  expect(await app.reader.listFeeds()).toHaveLength(1)
})

test('after Delete the arrow keys continue from the deleted row, and a second Delete does nothing', async ({
  app,
  web,
  ui,
}) => {
  for (const title of ['Anchor', 'Buoy', 'Cleat']) {
    await app.subscribe(serveBlog(web, { host: `${title.toLowerCase()}.example`, title, topic: title }).home)
  }
  await ui.place('Buoy').click()
  await ui.press('Delete')
  await expect(ui.place('Buoy')).toBeHidden()
  await ui.press('Delete')
  await ui.press('ArrowDown')
  await expect(ui.place('Cleat')).toHaveAttribute('aria-selected', 'true')
  await ui.press('ArrowUp')
  await expect(ui.place('Anchor')).toHaveAttribute('aria-selected', 'true')
})

test('closing a dialog saves a typed name or proxy, and reports one that is invalid', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web).home)
  await ui.place('Harbour Log').click()
  await ui.press('i')
  await ui.dialog().getByLabel('Name', { exact: true }).fill('The port')
  await ui.closeDialog()
  await expect(ui.place('The port')).toBeVisible()
  await ui.press('z')
  await expect(ui.place('Harbour Log')).toBeVisible()

  const typeProxy = async (address: string) => {
    await ui.openSettings('Updates')
    await app.page.getByLabel('Proxy').fill(address)
    await ui.closeDialog()
  }
  await typeProxy('not a proxy')
  await expect(ui.messages()).toContainText('“Proxy” was not saved.')
  await typeProxy(`http://127.0.0.1:${web.port}`)
  await expect.poll(async () => (await app.reader.getSettings()).proxy).toContain(`127.0.0.1:${web.port}`)
})

test('End marks no row that it jumps over, and a restart comes back to its row', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web, { posts: 80 }).home)
  await app.reader.updateSettings({ markReadOnScroll: true })
  await ui.row('Note 80').click()
  await ui.press('End')
  await expect(ui.row('Note 1')).toBeInViewport()
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 78 unread')
  await app.restart()
  await expect(ui.row('Note 1')).toBeInViewport()
  await expect(ui.row('Note 1')).toHaveAttribute('aria-selected', 'true')
  expect(await app.reader.getCounts()).toMatchObject({ unread: 78 })
})

test('read feeds can be hidden, long names push no control out of a dialog, and silent feeds can be kept together', async ({
  app,
  web,
  ui,
}) => {
  for (const title of ['Anchor', 'Buoy', 'Cleat']) {
    const host = `${title.toLowerCase()}.example`
    const posts = samplePosts(`http://${host}/`, 1, title, Date.now() - 400 * DAY)
    await app.subscribe(serveBlog(web, { host, title, posts }).home)
  }
  await ui.button('New folder').click()
  await ui
    .dialog()
    .getByLabel('Name')
    .fill(`Sea ${'and sky '.repeat(40)}`)
  await ui.press('Enter')
  await ui.chooseFromMenu(ui.place('Buoy'), 'Mark all as read')
  await ui.button('Options for feeds').click()
  await app.page.getByRole('menuitem', { name: 'Hide feeds with nothing unread' }).click()
  await expect(ui.place('Buoy')).toBeHidden()
  await expect(ui.place('Cleat')).toBeVisible()

  const { id } = (await app.reader.listFolders())[0]!
  await app.reader.updateFolder({ id, name: 'W'.repeat(300) })
  await app.reader.saveRule({
    rule: { field: 'title', contains: 'x'.repeat(300), scope: { kind: 'folder', id }, action: 'hide' },
  })
  await app.desktop.chooseMenuItem('rules')
  await expect(ui.button('Delete rule')).toBeInViewport({ ratio: 1 })
  await ui.closeDialog()
  await ui.press('a')
  await expect(ui.dialog().getByRole('combobox')).toBeInViewport({ ratio: 1 })
  await ui.closeDialog()

  await app.restart({ later: 400 * DAY })
  await ui.place('Needs attention').click()
  await app.page.getByRole('checkbox', { name: 'Anchor' }).click()
  await app.page.getByRole('checkbox', { name: 'Cleat' }).click({ modifiers: ['Shift'] })
  await ui.button('Keep, and stop asking').click()
  await expect(app.page.getByText('No feed needs attention')).toBeVisible()
  await ui.undo()
  await expect(app.page.getByRole('checkbox', { name: 'Buoy' })).toBeVisible()
  await expect(ui.place('Needs attention')).toHaveAccessibleName('Needs attention')
})
