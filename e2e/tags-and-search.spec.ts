import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'

test('a tag is given by key and by rule, shows in the sidebar, and is found by a suggested operator', async ({
  app,
  web,
  ui,
}) => {
  await app.subscribe(serveBlog(web).home)
  await ui.row('Note 4').click()
  await expect(ui.title()).toHaveText('Note 4')
  await ui.press('t')
  await ui.dialog('Tag').getByRole('combobox').fill('To do')
  await ui.press('Enter')
  await expect(ui.article().getByRole('list', { name: 'Tags' })).toHaveText('To do')
  await ui.press('t')
  await ui.dialog('Tag').getByRole('combobox').fill('o')
  await expect(ui.dialog('Tag').getByRole('option')).toHaveText(['New tag “o”', /^To do/])
  await ui.closeDialog()

  await app.desktop.chooseMenuItem('rules')
  await ui.button('New rule').click()
  await app.page.getByLabel('Words', { exact: true }).fill('1, 2')
  await ui.button('Add a condition').click()
  await ui.type('note 1')
  await app.page.getByLabel('Test').last().selectOption('has none of the words')
  await app.page.getByLabel('Then').selectOption('Tag it')
  await app.page.getByLabel('With the tag').fill('to do')
  await ui.button('Save rule').click()
  await expect(ui.dialog('Rules')).toContainText('Title has “1, 2”and Title has none of “note 1”Tag it “To do”')
  await ui.closeDialog()
  await ui.place('To do').click()
  await expect(ui.rows()).toHaveText([/Note 4/, /Note 2/])
  await ui.row('Note 4').click()
  await ui.button('Remove the tag “To do”').click()
  await expect(ui.place('To do')).toHaveAccessibleName('To do, 1')

  await ui.press('/')
  await ui.type('note -ta')
  for (const key of ['ArrowDown', 'Enter', 'ArrowDown', 'Enter']) await ui.press(key)
  await expect(app.page.getByRole('searchbox')).toHaveValue('note -tag:"To do" ')
  await expect(ui.rows()).toHaveText([/Note 5/, /Note 4/, /Note 3/, /Note 1/])

  await ui.chooseFromMenu(ui.place('To do'), 'Delete tag')
  await expect(ui.messages()).toContainText('Deleted To do, and the 1 rule that gave it')
  await ui.undo()
  await expect(ui.place('To do')).toHaveAccessibleName('To do, 1')
})

test('starred articles are imported into an empty library, and the first-run screen restores a backup', async ({
  app,
  ui,
  profile,
}) => {
  const [empty, full, stars] = ['empty.homing', 'full.homing', 'starred.json'].map((name) => join(profile, name))
  await app.desktop.chooseFile(empty!)
  await app.reader.backUpLibrary()
  const post = { title: 'Fog', url: 'http://lamp.example/fog', content: '<p>All day.</p>', published: '2024-06-04' }
  await writeFile(stars!, JSON.stringify([post]))
  await app.desktop.chooseFile(stars!)
  await app.desktop.chooseMenuItem('importFile')
  await expect(ui.dialog('Import finished')).toContainText('1 article imported')
  await ui.button('Done').click()
  await expect(ui.row('Fog')).toBeVisible()

  await app.desktop.chooseFile(full!)
  await app.reader.backUpLibrary()
  await app.desktop.chooseFile(empty!)
  await Promise.all([app.page.waitForEvent('load'), app.desktop.chooseMenuItem('restore')])
  await app.desktop.chooseFile(full!)
  await Promise.all([app.page.waitForEvent('load'), ui.button('Restore library…').click()])
  await expect(ui.messages()).toContainText('Restored the library from')
  await expect(ui.row('Fog')).toBeVisible()
  // Only the first restore asked for confirmation, since the second replaced an empty library.
  expect(await app.desktop.messages()).toHaveLength(1)
})
