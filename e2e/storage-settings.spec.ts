import { DAY } from '../shared/time'
import { serveBlog } from './support/blog'
import { expect, test } from './support/window-test'
import { picture } from './support/samples'

test('a shorter retention time previews what it would hide, waits for Apply, and can be undone', async ({
  app,
  web,
  ui,
}) => {
  await app.subscribe(serveBlog(web).home)
  await ui.chooseFromMenu(ui.place('Harbour Log'), 'Mark all as read')
  await expect(ui.place('Harbour Log')).toHaveAccessibleName('Harbour Log')
  await app.restart({ later: 10 * DAY })
  await ui.place('Harbour Log').click()
  await ui.openSettings('Storage')
  const choose = (index: number) => app.page.getByLabel('Keep read articles').selectOption({ index })
  await choose(1)
  await expect(ui.dialog()).toContainText('5 read articles would be hidden')
  await choose(2)
  await expect(ui.dialog()).toContainText('Nothing would be removed')
  await choose(1)
  await ui.closeDialog()
  await expect(ui.messages()).toContainText('was not changed')
  expect((await app.reader.getSettings()).keepReadDays).toBeNull()

  await ui.openSettings('Storage')
  await app.page.getByLabel('Keep read articles').selectOption('7 days')
  await ui.button('Apply').click()
  await expect(app.page.getByLabel('Keep read articles')).toBeFocused()
  await ui.closeDialog()
  await expect(ui.rows()).toHaveCount(0)
  await ui.undo()
  await expect(ui.rows()).toHaveCount(5)
})

test('the size of the pictures to be removed is updated when the cap changes', async ({ app, web, ui }) => {
  const blog = serveBlog(web, { posts: 1 })
  const png = picture()
  web.serve({ [`${blog.home}chart.png`]: { ...png, body: Buffer.concat([png.body as Buffer, Buffer.alloc(3e6, 7)]) } })
  blog.posts[0]!.html += '<img src="/chart.png" alt="A chart">'
  await app.subscribe(blog.home)
  await expect.poll(async () => (await app.reader.getSpaceUsed()).pictures).toBeGreaterThan(3e6)
  await app.reader.setRead({ ids: [(await app.reader.listArticles({ limit: 1 })).articles[0]!.id], read: true })
  await ui.openSettings('Storage')
  await app.reader.updateSettings({ pictureCapMegabytes: 1 })
  await expect(ui.dialog()).toContainText('2.1 MB of these pictures will go')
  await app.page.getByLabel('Keep pictures').selectOption('100 MB')
  await ui.button('Apply').click()
  await expect(ui.dialog()).not.toContainText('will go')
})
