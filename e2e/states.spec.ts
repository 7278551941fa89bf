import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'

test('offline, the window says so and the articles stay', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web).home)
  await expect(ui.rows()).toHaveCount(5)
  await web.stop()
  // The app checks the connection on waking from sleep. It reacts to a change, and a container starts offline.
  for (const online of [true, false]) {
    await app.electron.evaluate(({ net, powerMonitor }, answer) => {
      net.isOnline = () => answer
      powerMonitor.emit('resume')
    }, online)
  }
  await expect(app.page.getByText('Offline', { exact: true })).toBeVisible()
  await ui.row('Note 5').click()
  await expect(ui.article()).toContainText('This is the text of Note 5.')
})

test('a repair is reported until it is dismissed', async ({ app, web, profile, ui }) => {
  await app.subscribe(serveBlog(web).home)
  await app.restart({ meanwhile: () => writeFile(join(profile, 'library', 'archive.sqlite'), 'damaged '.repeat(999)) })
  await expect(app.page.getByRole('alert')).toContainText('Homing repaired your library')
  await expect(ui.rows()).toHaveCount(5)
  await ui.button('Dismiss').click()
  await expect(app.page.getByRole('alert')).toBeHidden()
})

test('empty views say why they are empty', async ({ app, web, ui }) => {
  await app.subscribe(serveBlog(web).home)
  await ui.place('Starred').click()
  await expect(app.page.getByText('No starred articles')).toBeVisible()
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Mark all as read')
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log')
  await ui.place('Harbour Log').click()
  await ui.press('u')
  await expect(app.page.getByText('All caught up')).toBeVisible()
  await ui.button('Show read articles').click()
  await expect(ui.rows()).toHaveCount(5)
})

test('a recording or a page that cannot be fetched says so, and the text stays', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  blog.posts[0]!.enclosure = { url: `${blog.home}lost.mp3`, type: 'audio/mpeg' }
  await app.subscribe(blog.home)
  await ui.row('Note 1').click()
  await ui.button('Play').click()
  await expect(app.page.getByRole('region', { name: 'Player' })).toContainText('could not be played')
  await ui.button('Close player').click()

  await ui.button('Full text').click()
  await expect(ui.messages().getByRole('button', { name: 'Close' })).toBeVisible()
  await expect(ui.button('Full text')).toHaveAttribute('aria-pressed', 'false')
  await expect(ui.article()).toContainText('This is the text of Note 1.')
})
