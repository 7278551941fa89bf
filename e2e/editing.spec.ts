import { serveBlog } from './support/blog'
import { rss } from './support/samples'
import { behindPassword } from './support/web'
import { expect, test } from './support/window-test'

test('a rule’s draft survives Esc, editing a rule does not reapply it, and an emptied feed says that its posts are hidden', async ({
  app,
  web,
  ui,
}) => {
  await app.subscribe(serveBlog(web, { posts: 2 }).home)
  const { page } = app
  const openRules = () => app.desktop.chooseMenuItem('rules')
  await expect(ui.rows()).toHaveCount(2)
  await openRules()
  await ui.button('New rule').click()
  await page.keyboard.type('Note')
  await page.keyboard.press('Escape')
  await expect(ui.dialog()).toBeHidden()
  await openRules()
  await expect(page.getByRole('textbox', { name: 'Words' })).toHaveValue('Note')
  await ui.button('Save rule').click()
  await ui.button('Edit rule').click()
  await page.getByLabel('Then').selectOption({ label: 'Star it' })
  await expect(page.getByLabel('Apply to stored articles too')).not.toBeChecked()
  await ui.button('Cancel').click()
  await page.keyboard.press('Escape')
  await page.getByRole('treeitem').last().click()
  await expect(page.getByText('Its posts are hidden')).toBeVisible()
})

test('“Enter password” focuses the password field, and a password that cannot be checked is reported', async ({
  app,
  web,
  ui,
}) => {
  const blog = serveBlog(web, { posts: 1 })
  web.serve({ [blog.feedUrl]: behindPassword('ann', 'old', rss(blog)) })
  await app.reader.subscribe({ url: blog.feedUrl, credentials: { username: 'ann', password: 'old' } })
  web.serve({ [blog.feedUrl]: behindPassword('ann', 'new', rss(blog)) })
  await app.reader.refresh({})
  await app.page.getByRole('treeitem', { name: /Needs attention/ }).click()
  await ui.button('Enter password').click()
  await expect(ui.dialog().locator('input[type=password]')).toBeFocused()
  web.serve({ [blog.feedUrl]: { status: 500, body: '' } })
  await app.page.keyboard.type('new')
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByText('could not be checked').first()).toBeVisible()
})
