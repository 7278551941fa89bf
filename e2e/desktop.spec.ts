import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { type App, expect, test } from './support/app'
import { serveBlog } from './support/blog'
import { appFolder } from './support/launch'
import { readLog } from './support/profile'

/** The engine answers only once the library is open. */
const untilLibraryOpen = (app: App) => app.reader.getSettings()

const isShown = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible())

const closeWindow = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close())

test('new posts of feeds set to notify make one notification, and a click on it opens an article', async ({
  app,
  web,
}) => {
  const chosen = serveBlog(web)
  const other = serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide' })
  await app.reader.updateFeeds({ feedIds: [await app.subscribe(chosen.home)], notify: true })
  await app.subscribe(other.home)
  await expect(app.page.getByText('Note 5').first()).toBeVisible()
  chosen.publish({ title: 'Gale warning', html: '<p>Force nine by midnight.</p>' })
  chosen.publish({ title: 'Harbour closed', html: '<p>Force nine by midnight.</p>' })
  other.publish({ title: 'Spring tide' })
  await app.desktop.chooseMenuItem('refreshAll')
  await expect.poll(async () => (await app.reader.getCounts()).unread).toBe(13)

  await expect
    .poll(app.desktop.notifications)
    .toEqual([{ title: '2 new articles in Harbour Log', body: expect.stringContaining('Gale warning') }])
  await app.desktop.clickNotification()
  await expect(app.page.getByRole('article')).toContainText('Force nine by midnight.')
})

test('the badge counts unread articles, until it is switched off', async ({ app, web }) => {
  test.skip(process.platform === 'win32', 'Windows shows a dot, not a count')
  await app.subscribe(serveBlog(web).home)
  await expect.poll(app.desktop.badge).toBe(5)
  const { articles } = await app.reader.listArticles({ limit: 2 })
  await app.reader.setRead({ ids: articles.map(({ id }) => id), read: true })
  await expect.poll(app.desktop.badge).toBe(3)
  await app.restart()
  await expect.poll(app.desktop.badge).toBe(3)
  await app.reader.updateSettings({ badge: false })
  await expect.poll(app.desktop.badge).toBe(0)
})

test('with a tray icon, closing the window leaves the app running', async ({ app, web }) => {
  const chooseInTray = (label: string) =>
    app.electron.evaluate(
      (_, wanted) => void fakeDesktop.tray!.menu.items.find((item) => item.label === wanted)!.click(),
      label,
    )
  const blog = serveBlog(web)
  await app.subscribe(blog.home)
  await app.reader.updateSettings({ tray: true })
  await expect.poll(app.desktop.hasTray).toBe(true)

  await closeWindow(app)
  await expect.poll(() => isShown(app)).toBe(false)
  await chooseInTray('Refresh all')
  await expect.poll(() => web.requestsFor(blog.feedUrl).length).toBe(2)
  await chooseInTray('Show Homing')
  await expect.poll(() => isShown(app)).toBe(true)

  await app.reader.updateSettings({ tray: false })
  await expect.poll(app.desktop.hasTray).toBe(false)
})

test('without a tray icon, closing the window closes the library and quits', async ({ app, profile }) => {
  test.skip(process.platform === 'darwin', 'A Mac app outlives its window')
  await untilLibraryOpen(app)
  const ended = once(app.electron.process(), 'exit')
  await closeWindow(app).catch(() => {})
  expect(await ended).toEqual([0, null])
  expect(await readLog(profile)).toContain('Homing has quit')
})

test('SIGTERM is a clean quit', async ({ app, profile }) => {
  test.skip(process.platform === 'win32', 'Windows has no signals')
  await untilLibraryOpen(app)
  const child = app.electron.process()
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(await readLog(profile)).toContain('Homing has quit')
})

test('launching at login adds an autostart entry, and removes it again', async ({ app, profile }) => {
  test.skip(process.platform !== 'linux', "Elsewhere it would change the developer's own login items")
  const folder = join(profile, 'config', 'autostart')
  // A file may go between being listed and being read.
  const read = (name: string) => readFile(join(folder, name), 'utf8').catch(() => 'gone')
  const entries = async () => Promise.all((await readdir(folder).catch(() => [])).map(read))
  await app.reader.updateSettings({ launchAtLogin: true })
  await expect.poll(entries).toEqual([expect.stringContaining(`"${appFolder()}" "--user-data-dir=${profile}"`)])
  await app.reader.updateSettings({ launchAtLogin: false })
  await expect.poll(entries).toEqual([])
})

test("the window's size and theme come back after a restart", async ({ app }) => {
  const appearance = () =>
    app.electron.evaluate(({ BrowserWindow }) => {
      const window = BrowserWindow.getAllWindows()[0]!
      return { width: window.getBounds().width, background: window.getBackgroundColor() }
    })
  await app.reader.updateSettings({ theme: 'dark' })
  await app.desktop.resize(700, 500)
  await expect.poll(appearance).toEqual({ width: expect.closeTo(700, -2), background: '#1C1D21' })
  await app.restart()
  expect(await appearance()).toEqual({ width: expect.closeTo(700, -2), background: '#1C1D21' })
})

test('the window reloads when its renderer process is killed', async ({ app, web }) => {
  await app.subscribe(serveBlog(web).home)
  await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
  await app.electron.evaluate(
    ({ BrowserWindow }) =>
      new Promise<void>((reloaded) => {
        const { webContents } = BrowserWindow.getAllWindows()[0]!
        webContents.once('did-finish-load', () => reloaded())
        process.kill(webContents.getOSProcessId(), 'SIGKILL')
      }),
  )
  // Playwright cannot use a page that has crashed, so the text is read through the main process.
  const text = () =>
    app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0]!.webContents.executeJavaScript('document.body.innerText'),
    )
  await expect.poll(text).toContain('Harbour Log')
})
