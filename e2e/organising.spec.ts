import { serveBlog } from './support/blog'
import { opml } from './support/samples'
import { neverAnswers } from './support/web'
import { expect, test } from './support/window-test'

test.beforeEach(async ({ app, web }) => {
  await app.subscribe(serveBlog(web).home)
  await app.subscribe(serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide', posts: 3 }).home)
})

test('feeds and folders are nested by dragging or by keys, and renamed', async ({ app, ui }) => {
  await ui.place('Harbour Log').click()
  await ui.press('ControlOrMeta+Shift+N')
  await ui.dialog('New folder').getByLabel('Name').fill('Sea')
  await ui.press('Enter')
  await ui.place('Harbour Log').dragTo(ui.place('Sea'))
  await expect(ui.place('Harbour Log')).toHaveAttribute('aria-level', '2')

  await ui.place('Tide Tables').click()
  await ui.press('v')
  await app.page.getByRole('combobox').fill('Almanacs')
  await ui.press('Enter')
  await expect(ui.place('Tide Tables')).toHaveAttribute('aria-level', '2')
  await ui.place('Almanacs').dragTo(ui.place('Sea'))
  await expect(ui.place('Tide Tables')).toHaveAttribute('aria-level', '3')
  await expect(ui.place('Sea')).toHaveAccessibleName('Sea, 8 unread')
  await expect(ui.messages()).toContainText('Moved Almanacs to Sea')

  await ui.place('Sea').click()
  await ui.press('F2')
  await expect(ui.dialog().getByLabel('Name')).toBeFocused()
  await ui.type('Ocean\n')
  await expect(ui.tree()).toBeFocused()
  await ui.press('ArrowLeft')
  await expect(ui.place('Ocean')).toHaveAttribute('aria-expanded', 'false')
  await expect(ui.place('Harbour Log')).toBeHidden()
  await ui.press('z')
  await expect(ui.messages()).toContainText('Undone: Renamed Sea to Ocean')
  await ui.press('z')
  await expect(ui.place('Almanacs')).toHaveAttribute('aria-level', '1')

  await ui.chooseFromMenu(ui.place('Sea'), 'Delete folder')
  await expect(ui.place('Harbour Log')).toHaveAttribute('aria-level', '1')
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Rename…')
  await ui.dialog().getByLabel('Name').fill('The port')
  await ui.press('Enter')
  await expect(ui.row('Note 5')).toContainText('The port')
})

test('several feeds are unsubscribed at once, keeping starred articles, and Undo brings them back', async ({ ui }) => {
  await ui.chooseFromMenu(ui.row('Tide 3'), 'Star')
  await ui.place('Harbour Log').click()
  await ui.place('Tide Tables').click({ modifiers: ['ControlOrMeta'] })
  await ui.press('Delete')
  await expect(ui.messages()).toContainText('Unsubscribed from 2 feeds')
  await expect(ui.place('Harbour Log')).toBeHidden()
  await ui.place('Starred').click()
  await expect(ui.rows()).toHaveText([/Tide 3.*Tide Tables/])
  await ui.press('z')
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log, 5 unread')
  await expect(ui.place('Tide Tables')).toBeVisible()
})

test('a rule previews its matches and hides them, and deleting it shows them again', async ({ app, ui }) => {
  await expect(ui.row('Tide 3')).toBeVisible()
  await app.desktop.chooseMenuItem('rules')
  await ui.button('New rule').click()
  await app.page.getByLabel('Words', { exact: true }).fill('3')
  await expect(ui.dialog()).toContainText('Matches 2 stored articles')
  await app.page.getByLabel('In', { exact: true }).selectOption('Tide Tables')
  await expect(ui.dialog().getByRole('listitem')).toHaveText([/Tide 3/])
  await ui.button('Save rule').click()
  await expect(ui.dialog('Rules')).toContainText('Title has “3”')
  await ui.closeDialog()
  await expect(ui.row('Tide 3')).toBeHidden()
  await expect(ui.row('Note 3')).toBeVisible()

  await app.desktop.chooseMenuItem('rules')
  await ui.button('Delete rule').click()
  await expect(ui.dialog()).toContainText('No rules yet')
  await ui.closeDialog()
  await expect(ui.row('Tide 3')).toBeVisible()
})

test('a sidebar of many feeds renders only the visible rows', async ({ app, web, ui }) => {
  web.serve({ 'many.example': neverAnswers })
  const feeds = Array.from({ length: 300 }, (_, index) => ({
    title: `Zine ${index + 1}`,
    feedUrl: `http://many.example/${index}.xml`,
    home: 'http://many.example/',
  }))
  await app.reader.importOpml({ bytes: new TextEncoder().encode(opml(feeds)) })
  await ui.place('Zine 1').click()
  await ui.press('End')
  await expect(ui.place('Zine 300')).toBeInViewport()
  expect(await app.page.getByRole('treeitem').count()).toBeLessThan(50)
})
