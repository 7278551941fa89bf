import { execFile } from 'node:child_process'
import { cpSync, mkdtempSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { serveBlog } from '../support/blog'
import { doMainJob } from '../support/main-job'
import { expect, stage, test } from './session'

const run = async (cwd: string, program: string, ...args: string[]): Promise<string> =>
  (await promisify(execFile)(program, args, { cwd })).stdout.trim()

/** What `npm install` is given. Git gives the last commit, without the changes made since. */
const NPM_ROUTES: Record<string, () => Promise<string>> = {
  'a git address': async () => `git+${pathToFileURL('.').href}`,
  async 'a tarball'() {
    const folder = mkdtempSync(join(stage.folder, 'pack-'))
    const printed = await run('.', 'npm', 'pack', '--pack-destination', folder)
    return join(folder, printed.split('\n').at(-1)!)
  },
}

for (const [route, source] of Object.entries(NPM_ROUTES)) {
  test(`installed by npm from ${route}, Homing does the main job`, async ({ session, web }) => {
    test.setTimeout(600_000)
    // Root installs the package, since it has npm's registry settings. The test user runs it.
    session.write('package.json', '{}')
    await run(session.home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await source())
    session.env.ELECTRON_OVERRIDE_DIST_PATH = join(session.home, 'electron')
    cpSync(stage.electron, session.env.ELECTRON_OVERRIDE_DIST_PATH, { recursive: true })
    await run(session.home, 'chown', '-R', `${stage.uid}:${stage.gid}`, '.')
    session.env.PATH += `:${dirname(process.execPath)}`
    await session.startX11()
    await doMainJob(web, () => session.launch('npx', '--offline', 'homing'))
  })
}

test('the .deb does the main job under X11', async ({ session, web }) => {
  await session.startX11()
  await doMainJob(web, () => session.launch())
})

test('the .deb does the main job under Wayland', async ({ session, web }) => {
  await session.startWayland()
  await doMainJob(web, () => session.launch())
})

test("under Wayland, the window's app id matches the menu entry, and it gets keys from the compositor", async ({
  session,
  web,
}) => {
  await session.startWayland()
  // Sway focuses no window without a keyboard, and here it has one only while wtype runs.
  session.start('wtype', '-s', '100000')
  const { page, reader } = await session.launch()
  await reader.subscribe({ url: serveBlog(web).home })
  await expect(page.getByRole('option')).toHaveCount(5)
  const tree = await session.run('swaymsg', '--type', 'get_tree')
  expect(tree).toContain('"app_id": "homing"')
  expect(tree).toContain('"shell": "xdg_shell"')
  await session.run('wtype', '-s', '300', 'j', '-s', '300')
  await expect(page.getByRole('article')).toContainText('This is the text of Note 5.')
})
