import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { type App, expect, test } from './support/app'
import { serveBlog } from './support/blog'
import {
  appArguments,
  appFolder,
  electronPath,
  environmentFor,
  type LaunchOptions,
  sandboxFlags,
} from './support/launch'
import { opml, picture, rss, sound } from './support/samples'
import { behindPassword, redirect, startWeb } from './support/web'

/** Starts the app once more, and gives what it printed before it ended. */
async function launchAgain(options: LaunchOptions, ...args: string[]): Promise<string> {
  const all = [...sandboxFlags, ...appArguments({ ...options, args })]
  const { stdout } = await promisify(execFile)(electronPath(), all, {
    cwd: options.profile,
    env: environmentFor(options),
  })
  return stdout
}

async function libraryFiles(profile: string): Promise<{ name: string; bytes: Buffer }[]> {
  const entries = await readdir(join(profile, 'library'), { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile())
  return Promise.all(
    files.map(async ({ name, parentPath }) => ({ name, bytes: await readFile(join(parentPath, name)) })),
  )
}

const titles = async (app: App) => (await app.reader.listFeeds()).map((feed) => feed.title).toSorted()
const isShown = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.isVisible())
const closeWindow = (app: App) =>
  app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close())
const readLog = (profile: string) => readFile(join(profile, 'logs', 'homing.log'), 'utf8')

test.describe('on the desktop', () => {
  test('a native menu item runs its command in the window', async ({ app, web }) => {
    const blog = serveBlog(web)
    await app.subscribe(blog.home)
    await expect(app.page.getByText('Note 5').first()).toBeVisible()
    blog.publish({ title: 'Fresh from the menu' })
    await app.desktop.chooseMenuItem('refreshAll')
    await expect.poll(async () => (await app.reader.getCounts()).unread).toBe(6)
  })

  test('new posts of chosen feeds make one notification, which opens an article', async ({ app, web }) => {
    const chosen = serveBlog(web)
    const other = serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide' })
    await app.reader.updateFeeds({ feedIds: [await app.subscribe(chosen.home)], notify: true })
    await app.subscribe(other.home)
    chosen.publish({ title: 'Gale warning', html: '<p>Force nine by midnight.</p>' })
    chosen.publish({ title: 'Harbour closed', html: '<p>Force nine by midnight.</p>' })
    other.publish({ title: 'Spring tide' })
    await app.reader.refresh()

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

  test('with a tray icon, closing the window leaves the app at work', async ({ app, web }) => {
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

  test('without one, closing the window closes the library and quits', async ({ app, profile }) => {
    test.skip(process.platform === 'darwin', 'A Mac app outlives its window')
    await app.reader.getSettings()
    const ended = once(app.electron.process(), 'exit')
    await closeWindow(app).catch(() => {})
    expect(await ended).toEqual([0, null])
    expect(await readLog(profile)).toContain('Homing has quit')
  })

  test('SIGTERM is a clean quit', async ({ app, profile }) => {
    test.skip(process.platform === 'win32', 'Windows has no signals')
    await app.reader.getSettings()
    const child = app.electron.process()
    child.kill('SIGTERM')
    expect(await once(child, 'exit')).toEqual([0, null])
    expect(await readLog(profile)).toContain('Homing has quit')
  })

  test('launching at login adds an autostart entry, and removes it again', async ({ app, profile }) => {
    test.skip(process.platform !== 'linux', "Elsewhere it would change the developer's own login items")
    const folder = join(profile, 'config', 'autostart')
    const entries = async () =>
      Promise.all((await readdir(folder).catch(() => [])).map((name) => readFile(join(folder, name), 'utf8')))
    await app.reader.updateSettings({ launchAtLogin: true })
    await expect.poll(entries).toEqual([expect.stringContaining(`"${appFolder()}" "--user-data-dir=${profile}"`)])
    await app.reader.updateSettings({ launchAtLogin: false })
    await expect.poll(entries).toEqual([])
  })

  test("the window's size and theme come back after a restart", async ({ app }) => {
    const look = () =>
      app.electron.evaluate(({ BrowserWindow }) => {
        const window = BrowserWindow.getAllWindows()[0]!
        return { width: window.getBounds().width, background: window.getBackgroundColor() }
      })
    await app.reader.updateSettings({ theme: 'dark' })
    await app.desktop.resize(700, 500)
    await expect.poll(look).toEqual({ width: expect.closeTo(700, -2), background: '#1C1D21' })
    await app.restart()
    expect(await look()).toEqual({ width: expect.closeTo(700, -2), background: '#1C1D21' })
  })

  test('the window comes back when its process dies', async ({ app, web }) => {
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
    // Playwright gives up on a page that has crashed.
    const text = () =>
      app.electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0]!.webContents.executeJavaScript('document.body.innerText'),
      )
    await expect.poll(text).toContain('Harbour Log')
  })
})

test.describe('from the command line', () => {
  test('a second launch hands an address to the first, which asks before it subscribes', async ({
    app,
    web,
    profile,
  }) => {
    serveBlog(web)
    await launchAgain({ profile, port: web.port }, 'feed://harbour.example/feed.xml')
    const dialog = app.page.getByRole('dialog')
    await expect(dialog.getByRole('textbox').first()).toHaveValue(/harbour\.example\/feed\.xml/)
    expect(web.requests).toEqual([])
    await dialog.getByRole('button', { name: 'Subscribe' }).click()
    await expect.poll(() => titles(app)).toEqual(['Harbour Log'])
  })

  test('an OPML file is imported once the user agrees', async ({ app, web, profile }) => {
    const file = join(profile, 'old reader.opml')
    await writeFile(file, opml([serveBlog(web)]))
    await app.restart({ args: [file] })
    const dialog = app.page.getByRole('dialog')
    await expect(dialog).toContainText('old reader.opml')
    expect(await titles(app)).toEqual([])
    await dialog.getByRole('button', { name: 'Import' }).click()
    await expect.poll(() => titles(app)).toEqual(['Harbour Log'])
  })

  test('a file that is not there gets a message', async ({ app, web, profile }) => {
    await launchAgain({ profile, port: web.port }, 'mistyped.opml')
    await expect.poll(app.desktop.messages).toEqual([expect.stringContaining('“mistyped.opml” could not be read')])
  })

  test('--help and --version print and exit, with no display and no library', async ({ web, profile }) => {
    const options = { profile, port: web.port, env: { DISPLAY: '', WAYLAND_DISPLAY: '' } }
    const { version } = JSON.parse(await readFile('package.json', 'utf8'))
    expect((await launchAgain(options, '--version')).trim()).toBe(version)
    expect(await launchAgain(options, '--help')).toContain('Usage: homing')
    expect(await readdir(profile)).not.toContain('library')
  })
})

test.describe("the user's data", () => {
  test('a backup, restored from the menu, brings the library back', async ({ app, web, profile }) => {
    await app.subscribe(serveBlog(web).home)
    const [newest] = (await app.reader.listArticles({ limit: 1 })).articles
    await app.reader.setStarred({ ids: [newest!.id], starred: true })
    await app.desktop.chooseFile(join(profile, 'before.homing'))
    await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
    await app.desktop.chooseMenuItem('backUp')
    await expect(app.page.getByText('before.homing').first()).toBeVisible()

    await app.subscribe(serveBlog(web, { host: 'tides.example', title: 'Tide Tables', topic: 'Tide' }).home)
    await app.reader.setStarred({ ids: [newest!.id], starred: false })
    await web.stop()
    await Promise.all([app.page.waitForEvent('load'), app.desktop.chooseMenuItem('restore')])

    await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
    expect(await titles(app)).toEqual(['Harbour Log'])
    expect(await app.reader.getArticle({ id: newest!.id })).toMatchObject({
      starred: true,
      html: expect.stringContaining('the text of Note 5'),
    })
  })

  test('a restore that is declined, or of a file that is no backup, changes nothing', async ({ app, web, profile }) => {
    const file = join(profile, 'some.homing')
    await app.desktop.chooseFile(file)
    await app.reader.backUpLibrary()
    await app.subscribe(serveBlog(web).home)

    await app.desktop.chooseButton(1)
    await app.reader.restoreLibrary()
    await app.desktop.chooseButton(0)
    await writeFile(file, 'a shopping list')
    await expect(app.reader.restoreLibrary()).rejects.toThrow(/backup/)
    expect(await titles(app)).toEqual(['Harbour Log'])
  })

  test('a library from a newer version gets a message, and is left as it was', async ({ app, web, profile }) => {
    await app.subscribe(serveBlog(web).home)
    await app.quit()
    const archivePath = join(profile, 'library', 'archive.sqlite')
    const archive = await readFile(archivePath)
    // SQLite keeps `user_version` at this place in its header.
    archive.writeUInt32BE(999, 60)
    await writeFile(archivePath, archive)

    const before = await libraryFiles(profile)
    await expect(launchAgain({ profile, port: web.port })).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot open your library.*newer/),
    })
    expect(await libraryFiles(profile)).toEqual(before)
  })

  test('a password works after a restart, and is not in the library as typed', async ({ app, web, profile }) => {
    const blog = serveBlog(web)
    web.serve({ [blog.feedUrl]: behindPassword('ann', 'hunter2', rss(blog)) })
    expect(await app.reader.subscribe({ url: blog.feedUrl })).toMatchObject({ needsPassword: true })
    await app.reader.subscribe({ url: blog.feedUrl, credentials: { username: 'ann', password: 'hunter2' } })
    await app.restart()
    await app.reader.refresh()
    expect(web.requestsFor(blog.feedUrl).at(-1)?.status).toBe(304)

    await app.quit()
    expect((await libraryFiles(profile)).filter(({ bytes }) => bytes.includes('hunter2'))).toEqual([])
  })

  test('an uncaught error goes to the log, without credentials, and the Help menu opens it', async ({
    app,
    web,
    profile,
  }) => {
    await app.subscribe(serveBlog(web).home)
    await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
    await app.electron.evaluate(() => {
      setImmediate(() => {
        throw new Error('Stumbled on http://ann:hunter2@harbour.example/feed?token=opensesame')
      })
    })
    await expect.poll(() => readLog(profile)).toContain('Stumbled on http://[hidden]@harbour.example/feed?[hidden]')
    await app.desktop.chooseMenuItem('openLog')
    await expect.poll(app.desktop.openedFiles).toEqual([expect.stringMatching(/homing\.log$/)])
  })
})

test.describe('on the network', () => {
  test('a manual proxy is used at once, and from the first request after a restart', async ({ app, web }) => {
    const proxy = await startWeb()
    try {
      const blog = serveBlog(proxy)
      await expect(app.reader.updateSettings({ proxy: 'no such thing' })).rejects.toThrow('not a proxy address')
      await app.reader.updateSettings({ proxy: `http://127.0.0.1:${proxy.port}` })
      await app.subscribe(blog.home)
      await app.restart({ later: 2 * 24 * 3_600_000 })
      await expect.poll(() => proxy.requestsFor(blog.feedUrl).length).toBe(2)
      expect(web.requests).toEqual([])
    } finally {
      await proxy.stop()
    }
  })

  for (const [encoding, compress] of [
    ['gzip', gzipSync],
    ['br', brotliCompressSync],
  ] as const) {
    test(`a feed compressed with ${encoding} is read`, async ({ app, web }) => {
      const blog = serveBlog(web)
      const feed = rss(blog)
      web.serve({ [blog.feedUrl]: { ...feed, headers: { 'content-encoding': encoding }, body: compress(feed.body!) } })
      await app.subscribe(blog.feedUrl)
      expect((await app.reader.getCounts()).unread).toBe(5)
    })
  }

  test('odd bytes in headers do no harm, and no cookie is sent back', async ({ app, web }) => {
    const blog = serveBlog(web)
    const headers = { etag: '"\xff\xe2\x82\xac"', 'x-motto': 'caf\xe9', 'set-cookie': 'visitor=1' }
    web.serve({ [blog.feedUrl]: () => ({ ...rss(blog), headers }) })
    await app.subscribe(blog.feedUrl)
    blog.publish({ title: 'Still here' })
    await app.reader.refresh()
    expect(await app.reader.listFeeds()).toMatchObject([{ error: null, unread: 6 }])
    expect(web.requests.filter((visit) => visit.headers.cookie ?? visit.headers.referer)).toEqual([])
  })

  test('the window can neither request nor open nor go to a web address', async ({ app, web }) => {
    web.serve({ '*': picture() })
    await app.reader.getSettings()
    const page = app.page.url()
    const outcomes = await app.page.evaluate(async (url) => {
      const image = Object.assign(new Image(), { src: url })
      const socket = new Promise((opened, failed) =>
        Object.assign(new WebSocket(url), { onopen: opened, onerror: failed }),
      )
      const attempts = await Promise.allSettled([fetch(url, { mode: 'no-cors' }), image.decode(), socket])
      const popUp = window.open(url)
      location.href = url
      return [...attempts.map(({ status }) => status), popUp]
    }, 'http://outside.example/')
    expect(outcomes).toEqual(['rejected', 'rejected', 'rejected', null])

    // A request of the engine's, made later, shows that there has been time for the others to arrive.
    await app.reader.subscribe({ url: 'http://later.example/' })
    expect(web.requests.filter(({ url }) => url.includes('outside'))).toEqual([])
    expect(await app.page.evaluate(() => location.href)).toBe(page)
  })

  test('the window streams media, but not by a redirect to a private address', async ({ app, web }) => {
    const privateUrl = `http://127.0.0.1:${web.port}/a.wav`
    web.serve({
      '*': sound(2),
      'http://radio.example/moved': redirect(302, '/a.wav'),
      'http://radio.example/inward': redirect(302, privateUrl),
    })
    const duration = (url: string) =>
      app.page.evaluate((src) => {
        const audio = new Audio(src)
        return new Promise((done) =>
          Object.assign(audio, { onloadedmetadata: () => done(audio.duration), onerror: () => done(null) }),
        )
      }, url)
    expect(await duration('http://radio.example/moved')).toBe(2)
    expect(await duration('http://radio.example/inward')).toBe(null)
    expect(web.requestsFor(privateUrl)).toEqual([])
  })

  test('saved media plays and seeks with no network', async ({ app, web }) => {
    const url = 'http://harbour.example/episode.wav'
    serveBlog(web, { posts: 0 }).publish({ title: 'Episode', enclosure: { url, type: 'audio/wav' } })
    web.serve({ [url]: sound(3000) })
    await app.subscribe('harbour.example')
    const { id } = (await app.reader.listArticles({ limit: 1 })).articles[0]!
    await app.reader.saveEnclosure({ articleId: id, url })
    await web.stop()

    const { enclosures } = await app.reader.getArticle({ id })
    const position = await app.page.evaluate((source) => {
      const audio = new Audio(source)
      audio.currentTime = 2990
      return new Promise((done) =>
        Object.assign(audio, { onseeked: () => done(audio.currentTime), onerror: () => done(null) }),
      )
    }, enclosures[0]!.source)
    expect(position).toBe(2990)
  })

  test('only web and email links reach the system', async ({ app }) => {
    for (const url of ['file:///etc/hostname', 'javascript:void 0', 'homing://app/index.html', 'nonsense']) {
      await expect(app.reader.openExternal({ url })).rejects.toThrow('only web and email links')
    }
    await app.reader.openExternal({ url: 'https://harbour.example/' })
    await app.reader.openExternal({ url: 'mailto:ann@harbour.example' })
    expect(await app.desktop.openedLinks()).toEqual(['https://harbour.example/', 'mailto:ann@harbour.example'])
  })
})
