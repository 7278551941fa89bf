import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { readdir, readFile, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { t } from '../shared/translate'
import { type App, test as base, expect } from './support/app'
import { serveBlog } from './support/blog'
import { appArguments, electronPath, environmentFor, killGroup, sandboxFlags } from './support/launch'
import { articlePage } from './support/pages'
import { launchAgain, readLog } from './support/profile'

/** `launchWith` starts the app with no driver, and runs `script` in its main process first. */
const test = base.extend<{ launchWith: (script: string, ...args: string[]) => Promise<ReturnType<typeof spawn>> }>({
  launchWith: async ({ web, profile }, provide) => {
    const options = { profile, port: web.port }
    const path = join(profile, 'first.cjs')
    const children: ReturnType<typeof spawn>[] = []
    await provide(async (script, ...given) => {
      await writeFile(path, `const { app, protocol } = require('electron')\n${script}`)
      const args = ['-r', path, ...sandboxFlags, ...appArguments({ ...options, args: given })]
      children.push(spawn(electronPath(), args, { env: environmentFor(options), detached: true, stdio: 'ignore' }))
      return children.at(-1)!
    })
    for (const child of children) await killGroup(child)
  },
})

test.skip(process.platform === 'win32', 'Windows has neither signals nor named pipes among its files')

/** Restarts with a pipe in place of the catalogue, so that the library opens only when the result is called. */
async function restartOnSlowDisk(app: App, profile: string): Promise<() => Promise<void>> {
  const kept = join(profile, 'snapshot')
  let snapshot = ''
  await app.restart({
    async meanwhile() {
      const names = await readdir(join(profile, 'library'))
      snapshot = join(
        profile,
        'library',
        names
          .filter((name) => name.endsWith('.snapshot'))
          .toSorted()
          .at(-1)!,
      )
      await rename(snapshot, kept)
      execFileSync('mkfifo', [snapshot])
    },
  })
  return async () => {
    await writeFile(snapshot, await readFile(kept))
    await rename(kept, snapshot)
  }
}

test('a library that is slow to open says so in the chosen theme, and a link waits for it', async ({
  app,
  web,
  profile,
}) => {
  await app.subscribe(serveBlog(web).home)
  await app.reader.updateSettings({ theme: 'sepia' })
  const finishOpening = await restartOnSlowDisk(app, profile)
  await expect(app.page.getByRole('progressbar', { name: t('status.opening') })).toBeVisible()
  await expect(app.page.getByRole('tree')).toBeHidden()
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'sepia')
  await launchAgain({ profile, port: web.port }, 'feed://tides.example/feed.xml')

  await finishOpening()
  await expect(app.page.getByRole('dialog').getByRole('textbox').first()).toHaveValue(/tides\.example/)
  await expect(app.page.getByText('Harbour Log').first()).toBeVisible()
})

test('a launch while the app is still quitting is made again afterwards', async ({ app, web, profile }) => {
  await app.subscribe(serveBlog(web).home)
  const finishOpening = await restartOnSlowDisk(app, profile)
  await app.electron.evaluate(async ({ app: electronApp }) => {
    electronApp.relaunch = ({ args } = {}) => void fakeDesktop.openedFiles.push(...args!)
    await new Promise((quitting) => electronApp.once('will-quit', quitting).quit())
  })
  const file = join(profile, 'mine.opml')
  await launchAgain({ profile, port: web.port }, 'tides.example', 'homing-save:?url=http://a.example/?b%26c', file)
  await expect.poll(app.desktop.openedFiles).toContain(`--user-data-dir=${profile}`)
  expect((await app.desktop.openedFiles()).slice(-4)).toEqual([
    '--',
    'tides.example',
    'homing-save:?url=http%3A%2F%2Fa.example%2F%3Fb%26c',
    file,
  ])

  const ended = once(app.electron.process(), 'exit')
  await finishOpening()
  expect(await ended).toEqual([0, null])
})

test('with a page that never loads, the library still opens and the app still quits', async ({
  launchWith,
  profile,
}) => {
  const child = await launchWith(`const { registerStreamProtocol } = protocol
    protocol.registerStreamProtocol = (scheme) => registerStreamProtocol(scheme, () => {})`)
  await expect.poll(() => existsSync(join(profile, 'library', 'catalogue-1.snapshot')), { timeout: 20_000 }).toBe(true)
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(await readLog(profile)).toContain('Homing has quit')
})

test('a quit before the page has loaded is clean', async ({ launchWith, profile }) => {
  const child = await launchWith(`app.once('browser-window-created', () => setImmediate(() => app.quit()))`)
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(await readLog(profile)).toContain('Homing has quit')
  expect(await readLog(profile)).not.toMatch(/Uncaught|Unhandled|The library did not/)
})

test('a page that crashes before its first call is loaded again', async ({ launchWith }) => {
  const child = await launchWith(`app.once('web-contents-created', (_, page) => {
    page.once('did-navigate', () => process.kill(page.getOSProcessId(), 'SIGKILL'))
    page.once('render-process-gone', () =>
      page.once('did-finish-load', () => page.executeJavaScript('reader.listFeeds()').then(() => app.exit(7))),
    )
  })`)
  expect(await once(child, 'exit')).toEqual([7, null])
})

test('a page that is handed to `homing save` as it ends is saved, and no window opens', async ({
  launchWith,
  web,
  profile,
}) => {
  web.serve({ 'http://a.example/1': articlePage('Apples'), 'http://a.example/2': articlePage('Pears') })
  const child = await launchWith(
    `const { write } = process.stdout
    process.stdout.write = function (...args) {
      process.stdout.write = write
      app.emit('second-instance', {}, [], '', { targets: [{ kind: 'page to save', url: 'http://a.example/2' }] })
      return write.apply(this, args)
    }
    app.on('browser-window-created', () => app.exit(7))`,
    'save',
    'http://a.example/1',
  )
  expect(await once(child, 'exit')).toEqual([0, null])
  expect(await launchAgain({ profile, port: web.port }, 'show', '2')).toMatch(/^Pears/)
})

test('a damaged cache of compiled code is ignored', async ({ app, web, profile }) => {
  const folder = join(profile, 'Code Cache', 'main')
  const cached = async () =>
    (await readdir(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
  await app.subscribe(serveBlog(web).home)
  await expect.poll(cached).not.toEqual([])
  await app.restart({
    async meanwhile() {
      for (const path of await cached()) await writeFile(path, (await readFile(path)).fill(0xff, 100, 400))
    },
  })
  await expect(app.page.getByRole('treeitem', { name: /Harbour Log/ })).toBeVisible()
})
