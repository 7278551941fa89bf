import { serveBlog } from './support/blog'
import { rss, samplePosts } from './support/samples'
import { brokenBlog, movedBlog, replacedBlog } from './support/troubles'
import { expect, test } from './support/window-test'

test('the notice gives both addresses in any view, survives a restart, and can undo the move', async ({
  app,
  web,
  ui,
}) => {
  await movedBlog(app, web)
  const [move] = await app.reader.listMoves()
  await expect(ui.notice()).toContainText('http://harbour.example/feed.xml')
  await expect(ui.notice()).toContainText('http://harbour.example/atom.xml')
  await expect(ui.notice()).toContainText(move!.reason)
  await ui.place('Needs attention').click()
  await expect(ui.notice()).toBeVisible()

  await app.restart()
  await ui.notice().getByRole('button', { name: 'Undo' }).click()
  await expect(ui.notice()).toBeHidden()
  expect(await app.reader.listFeeds()).toMatchObject([{ url: 'http://harbour.example/feed.xml' }])
})

test('several moves are one notice that opens a list, and dismissing one keeps it in the history', async ({
  app,
  web,
  ui,
}) => {
  await movedBlog(app, web)
  await movedBlog(app, web, 'tides.example', 'Tide Tables')
  await expect(ui.notice()).toContainText('2 feeds have a new address')
  await ui.button('Review').click()
  await ui
    .dialog()
    .getByRole('listitem')
    .filter({ hasText: 'Tide Tables' })
    .getByRole('button', { name: 'Dismiss' })
    .click()
  await expect(ui.dialog().getByRole('listitem')).toHaveCount(1)
  await ui.button('Dismiss all').click()
  await expect(ui.dialog()).toBeHidden()
  await expect(ui.notice()).toBeHidden()

  await ui.chooseFromMenu(ui.place('Tide Tables'), 'Feed details…')
  await expect(app.page.getByRole('list', { name: 'Address history' }).getByRole('listitem')).toHaveText([
    /atom\.xml/,
    /feed\.xml/,
  ])
})

test('a suggestion shows both feeds, and can be accepted or rejected', async ({ app, web, ui }) => {
  await replacedBlog(app, web)
  await ui.place('Needs attention').click()
  await expect(app.page.getByRole('group', { name: 'Your feed' })).toContainText('Tide 5')
  await expect(app.page.getByRole('group', { name: 'Suggested feed' })).toContainText(/Shore Recipes.*Recipe 3/)
  await ui.button('Accept').click()
  await expect(app.page.getByText('No feed needs attention')).toBeVisible()

  await replacedBlog(app, web, 'other.example')
  await ui.button('Reject').click()
  await expect(app.page.getByRole('article', { name: 'Tide Tables' })).toContainText('Not working')
  expect((await app.reader.listFeeds()).map(({ url }) => url).toSorted()).toEqual([
    'http://other.example/feed.xml',
    'http://tides.example/recipes.xml',
  ])
})

test('a broken feed says what happened and what was tried, and Look again finds it', async ({ app, web, ui }) => {
  const blog = await brokenBlog(app, web)
  await expect(ui.place('Lighthouse Diary')).toHaveAccessibleName(/not working/)
  await ui.place('Lighthouse Diary').click()
  await ui.button('Review').click()
  const card = app.page.getByRole('article', { name: 'Lighthouse Diary' })
  await expect(card).toContainText(/Homing tried.*lighthouse\.example.*Next check/)
  await expect(card.getByRole('group').getByText('410')).toBeHidden()
  await card.getByText('Details').click()
  await expect(card.getByRole('group').getByText('410')).toBeVisible()
  await ui.button('Open homepage').click()
  await expect.poll(app.desktop.openedLinks).toEqual([blog.home])

  blog.moveFeed(`${blog.home}new.xml`)
  await ui.button('Look again').click()
  await expect(ui.notice()).toContainText('new.xml')
  await expect(card).toBeHidden()
})

test('a broken feed can be given a new address, but only one that has a feed', async ({ app, web, ui }) => {
  const blog = await brokenBlog(app, web)
  web.serve({ 'http://elsewhere.example/lamp.xml': rss(blog) })
  await ui.place('Needs attention').click()
  await ui.button('Edit address').click()
  const address = ui.dialog().getByLabel('Feed address')
  await expect(address).toBeFocused()
  await address.fill('http://elsewhere.example/typo.xml')
  await ui.press('Enter')
  await expect(ui.dialog().getByRole('alert')).toBeVisible()
  await address.fill('http://elsewhere.example/lamp.xml')
  await ui.press('Enter')
  await expect(app.page.getByText('No feed needs attention')).toBeVisible()
})

test('a feed’s details say when it is checked and why, and save each changed setting', async ({ app, web, ui }) => {
  const blog = serveBlog(web)
  web.serve({ [blog.feedUrl]: rss({ ...blog, extra: '<ttl>180</ttl>' }) })
  const feedId = await app.subscribe(blog.home)
  await ui.place('Harbour Log').click()
  await ui.press('i')
  const dialog = ui.dialog('Feed details')
  await expect(dialog).toContainText(/Next check.*In 3 hours.*3 hours/)
  await dialog.getByLabel('Homepage').fill('http://harbour.example/log/')
  await ui.button('Save').click()
  await dialog.getByLabel('Check', { exact: true }).selectOption('Every 12 hours')
  await expect(dialog).toContainText(/In 1[23] hours/)
  await dialog.getByLabel('Fetch the full text').selectOption('Never')
  await dialog.getByLabel('Notify me').check()
  await dialog.getByLabel('Pause this feed').check()
  await expect
    .poll(() => app.reader.getFeed({ feedId }))
    .toMatchObject({
      homepage: 'http://harbour.example/log/',
      intervalMinutes: 720,
      fullText: 'never',
      notify: true,
      paused: true,
    })
  await ui.closeDialog()
  await expect(ui.place('Harbour Log')).toHaveAccessibleName(/paused/)
})

test('the notice does not move the rows that are being read', async ({ app, web, ui }) => {
  const blog = serveBlog(web)
  blog.posts = samplePosts(blog.home, 40)
  const feedId = await app.subscribe(blog.home)
  await ui.rows().first().hover()
  await app.page.mouse.wheel(0, 1500)
  const row = ui.row('Note 16')
  await expect.poll(() => ui.list().evaluate((list) => list.scrollTop)).toBe(1500)
  await expect(row).toBeInViewport()
  const before = (await row.boundingBox())!.y
  blog.moveFeed(`${blog.home}atom.xml`)
  await app.reader.refresh({ feedId })
  await expect(ui.notice()).toBeVisible()
  await expect.poll(async () => (await row.boundingBox())?.y).toBeCloseTo(before, -0.5)
})
