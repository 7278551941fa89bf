import { homepage, rss, samplePosts } from './support/samples'
import { behindPassword, neverAnswers, redirect } from './support/web'
import { expect, test } from './support/window-test'

const HOME = 'http://shore.example/'
const feedOf = (topic: string) => rss({ title: 'Shore', home: HOME, posts: samplePosts(`${HOME}${topic}/`, 2, topic) })

test('the list of a site’s feeds marks the one subscribed to, and names the host that will get a password', async ({
  app,
  web,
  ui,
}) => {
  const members = 'http://members.shore.example/feed.xml'
  web.serve({
    [HOME]: homepage(`${HOME}birds.xml`, `${HOME}rocks.xml`, `${HOME}extra.xml`),
    [`${HOME}birds.xml`]: feedOf('Gull'),
    [`${HOME}rocks.xml`]: feedOf('Granite'),
    [`${HOME}extra.xml`]: redirect(301, members),
    [members]: behindPassword('ada', 'first', feedOf('Amber')),
  })
  await app.reader.subscribe({ url: `${HOME}birds.xml` })
  await expect(ui.place('Shore')).toBeVisible()
  await ui.press('a')
  await ui.dialog().getByRole('textbox').fill(HOME)
  await ui.press('Enter')
  await expect(app.page.getByRole('group', { name: 'You subscribe to this one' })).toContainText('birds.xml')
  await expect(ui.button('Subscribe to Shore (shore.example/rocks.xml)')).toBeVisible()

  await app.page.getByRole('group').filter({ hasText: 'Asks for a password' }).getByRole('button').click()
  await expect(ui.dialog()).toContainText('Homing will send them to members.shore.example.')
  await app.page.getByLabel('User name').fill('ada')
  await app.page.getByLabel('Password').fill('first')
  await ui.press('Enter')
  await expect(ui.row('Amber 2')).toBeVisible()
})

test('Esc stops looking for a feed, and a feed that moves twice has one notice and one Undo', async ({
  app,
  web,
  ui,
}) => {
  web.serve({ [HOME]: neverAnswers, [`${HOME}a.xml`]: feedOf('Gull') })
  await app.page.getByRole('textbox').fill(HOME)
  await ui.press('Enter')
  await expect(app.page.getByText('Looking for its feed')).toBeVisible()
  await ui.press('Escape')
  await expect(app.page.getByRole('alert')).toContainText('cancelled')

  await app.reader.subscribe({ url: `${HOME}a.xml` })
  for (const [from, to] of [
    ['a', 'b'],
    ['b', 'c'],
  ]) {
    web.serve({ [`${HOME}${from}.xml`]: redirect(301, `${HOME}${to}.xml`), [`${HOME}${to}.xml`]: feedOf('Gull') })
    await app.reader.refresh({})
  }
  await expect(ui.notice()).toContainText(/a\.xml.*c\.xml/)
  await ui.notice().getByRole('button', { name: 'Undo' }).click()
  await expect(ui.notice()).toBeHidden()
  expect(await app.reader.listFeeds()).toMatchObject([{ url: `${HOME}a.xml` }])
})

test('an edited address asks for its password, names the host, and refuses a wrong one', async ({ app, web, ui }) => {
  const members = 'http://members.shore.example/feed.xml'
  web.serve({
    [`${HOME}a.xml`]: feedOf('Gull'),
    [`${HOME}b.xml`]: redirect(301, members),
    [members]: behindPassword('ada', 'first', feedOf('Gull')),
  })
  const feedId = await app.subscribe(`${HOME}a.xml`)
  await ui.place('Shore').click()
  await ui.press('i')
  const form = ui.dialog().locator('form').first()
  await form.getByLabel('Feed address').fill(`${HOME}b.xml`)
  await ui.press('Enter')
  await expect(form).toContainText('Homing will send them to members.shore.example.')
  await expect(form.getByLabel('User name')).toBeFocused()
  await form.getByLabel('User name').fill('ada')
  await form.getByLabel('Password').fill('wrong')
  await ui.press('Enter')
  await expect(form.getByRole('alert')).toContainText(
    'The site did not accept that user name and password. Check them and try again.',
  )
  await form.getByLabel('Password').fill('first')
  await ui.press('Enter')
  await expect(form.getByLabel('Feed address')).toHaveValue(members)
  await app.reader.refresh({ feedId })
  expect(await app.reader.getFeed({ feedId })).toMatchObject({ url: members, error: null, unread: 2 })
  await expect(ui.dialog().getByLabel('User name')).toHaveValue('ada')
})
