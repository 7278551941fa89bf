import { serveBlog } from './support/blog'
import { homepage, htmlPage, opml, rss, samplePosts } from './support/samples'
import { behindPassword, neverAnswers } from './support/web'
import { expect, test } from './support/window-test'

test('an address with no feed says why, and a site with several offers the choice', async ({ app, web, ui }) => {
  const home = 'http://shore.example/'
  web.serve({
    'plain.example': htmlPage('Plain', '<p>No feed here.</p>'),
    [home]: homepage(`${home}birds.xml`, `${home}rocks.xml`),
    [`${home}birds.xml`]: rss({ title: 'Birds', home, posts: samplePosts(home, 3, 'Gull') }),
    [`${home}rocks.xml`]: rss({ title: 'Rocks', home, posts: samplePosts(home, 3, 'Granite') }),
  })
  const field = app.page.getByRole('textbox')
  await expect(field).toBeFocused()
  await ui.type('two words\n')
  await expect(app.page.getByRole('alert')).toContainText('does not look like a web address')
  await expect(ui.button('Look in the Wayback Machine')).toBeHidden()
  await field.fill('http://plain.example/')
  await ui.press('Enter')
  await expect(app.page.getByRole('alert')).toContainText(/feed/i)
  await expect(ui.button('Look in the Wayback Machine')).toBeVisible()
  expect(await app.reader.listFeeds()).toEqual([])

  await field.fill(home)
  await ui.press('Enter')
  await expect(app.page.getByRole('group', { name: 'Birds' })).toContainText('Gull 3')
  await ui.button('Subscribe to Rocks').click()
  await expect(ui.row('Granite 3')).toBeVisible()
  await expect(ui.list()).toBeFocused()
  expect(await app.reader.listFeeds()).toMatchObject([{ title: 'Rocks', homepage: home }])

  await ui.press('a')
  await ui.dialog('Add a blog').getByRole('textbox').fill(`${home}rocks.xml`)
  await ui.press('Enter')
  await expect(ui.messages()).toContainText('You already subscribe')
  await expect(ui.dialog()).toBeHidden()
})

test('a saved page that opens late does not take the focus from a dialog', async ({ app, web, ui }) => {
  const url = 'http://press.example/2026/cider'
  web.serve({ [url]: neverAnswers })
  await app.page.getByRole('textbox').fill(url)
  await ui.press('Enter')
  await expect(ui.tree()).toBeVisible()
  await ui.press('a')
  await expect(app.page.locator('article')).toBeVisible()
  await ui.type('harbour.example')
  await expect(ui.dialog().getByRole('textbox')).toHaveValue('harbour.example')
})

test('a feed behind a password asks for it, and asks again when it changes', async ({ app, web, ui }) => {
  const url = 'http://members.example/feed.xml'
  const feed = rss({ title: 'Members', home: 'http://members.example/', posts: samplePosts(url, 2) })
  web.serve({ [url]: behindPassword('ada', 'first', feed) })
  await app.page.getByRole('textbox').fill(url)
  await ui.press('Enter')
  await expect(app.page.getByLabel('User name')).toBeFocused()
  const { hasKeyring } = await app.reader.getAppInfo()
  await expect(app.page.getByText('no keyring')).toBeVisible({ visible: !hasKeyring })
  await app.page.getByLabel('User name').fill('ada')
  await app.page.getByLabel('Password').fill('first')
  await ui.press('Enter')
  await expect(ui.row('Note 2')).toBeVisible()

  web.serve({ [url]: behindPassword('ada', 'second', feed) })
  await ui.press('r')
  await ui.place('Needs attention').click()
  await ui.button('Enter password').click()
  await ui.dialog().getByLabel('Password').fill('second')
  await ui.press('Enter')
  await expect(app.page.getByText('No feed needs attention')).toBeVisible()
})

test('a dropped OPML file is imported, with a report', async ({ app, web, ui }) => {
  const known = serveBlog(web)
  const fresh = serveBlog(web, { host: 'tides.example', title: 'Tide <b>Tables</b>', topic: 'Tide' })
  await app.subscribe(known.home)
  const text = opml([known, fresh, { title: 'Local file', feedUrl: 'file:///feed.xml', home: '' }])
  const dataTransfer = await app.page.evaluateHandle((content) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([content], 'feeds.opml'))
    return transfer
  }, text)
  await ui.list().dispatchEvent('dragover', { dataTransfer })
  await expect(app.page.getByText('Drop a file to import')).toBeVisible()
  await ui.list().dispatchEvent('drop', { dataTransfer })

  await expect(ui.dialog('Import finished')).toContainText(
    /1 feed added.*1 feed was already here.*1 entry skipped.*Local file/,
  )
  await ui.button('Done').click()
  await expect(ui.place('Tide <b>Tables</b>')).toBeVisible()
  await expect(ui.row('Tide 5')).toBeVisible()
})

test('a refresh shows its progress, and can be stopped', async ({ app, web, ui }) => {
  const blogs = ['one', 'two', 'three'].map((name) => serveBlog(web, { host: `${name}.example`, title: name }))
  for (const blog of blogs) await app.subscribe(blog.home)
  web.serve({ [blogs[0]!.feedUrl]: neverAnswers })
  await ui.button('Refresh all').click()
  await expect(app.page.getByText(/Checking \d of 3/)).toBeVisible()
  await ui.button('Stop').click()
  await expect(app.page.getByText('Ready for offline')).toBeVisible()
  await expect(ui.place('one')).toHaveAccessibleName('one, 5 unread')
})
