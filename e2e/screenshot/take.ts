import { HOUR } from '../../shared/time'
import { type Blog, serveBlog } from '../support/blog'
import { samplePosts } from '../support/samples'
import { expect, test } from '../support/window-test'
import { seascape } from './seascape'
import { sites } from './sites'

test('the README’s screenshot', async ({ app, web, ui }) => {
  // Whatever the hour, the app believes that it is a quarter past six in the evening.
  const evening = new Date().setHours(24 + 18, 15)
  await app.restart({ later: evening - Date.now(), args: ['--force-device-scale-factor=2'] })
  await app.page.clock.setFixedTime(evening)
  await app.page.reload()
  await app.desktop.resize(1320, 820)
  await app.reader.updateSettings({ theme: 'light', textSize: 17 })

  const folders = new Map<string, number>()
  const blogs = new Map<string, Blog>()
  for (const { title, folder, posts, older } of sites) {
    const host = `${title.toLowerCase().replaceAll(/\W/g, '')}.example`
    const home = `http://${host}/`
    const recent = posts.map(({ hoursAgo, sky, ...post }, index) => {
      if (sky) web.serve({ [`${home}picture.svg`]: seascape(sky) })
      return { ...post, url: `${home}${index}`, publishedAt: evening - hoursAgo * HOUR }
    })
    blogs.set(
      title,
      serveBlog(web, { host, title, posts: [...recent, ...samplePosts(home, older, 'Note', evening - 72 * HOUR)] }),
    )
    if (!folders.has(folder)) folders.set(folder, (await app.reader.createFolder({ name: folder })).id)
    await app.reader.subscribe({ url: home, folderId: folders.get(folder) })
  }
  blogs.get('Tide Tables')!.moveFeed('http://feeds.example/tide-tables')
  await app.reader.refresh()

  await ui.place('Today').click()
  await ui.row('Taking the pilot aboard').click()
  await ui.button('Star').click()
  await app.page.mouse.move(900, 26)
  await expect(ui.notice()).toBeVisible()
  await expect(ui.article().getByRole('img')).toHaveJSProperty('complete', true)
  await expect(app.page.getByText('Ready for offline')).toBeVisible()
  await app.page.screenshot({ path: 'docs/screenshot.png' })
})
