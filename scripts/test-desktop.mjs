// `npm run test:desktop -- [arguments]` installs the .deb, and runs e2e/linux-desktop against it. The arguments go to
// Playwright.
import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { buildDeb, unpackedApp } from './package/linux.mjs'
import { distributionOf, ensureElectron } from './setup/electron.mjs'
import { fail, isOnPath, isRoot, run, runNode, toolPath } from './setup/run.mjs'
import { ensureDebianPackages, isInstalled } from './setup/system.mjs'

const PACKAGES = `dbus xvfb openbox xdotool wmctrl x11-utils fonts-dejavu-core xdg-utils libnotify4 libsecret-1-0
  gnome-keyring dunst xfce4-panel sway wtype at-spi2-core python3-pyatspi
  lintian appstream desktop-file-utils man-db git`.split(/\s+/)
const user = `homing-test-${process.pid}`

async function explain() {
  const missing = PACKAGES.filter((name) => !isInstalled(name))
  console.log(`This stage changes the machine, so a container or a virtual machine suits it best. It will:
  - install these Debian packages, and leave them: ${missing.join(' ') || 'none are missing'}
  - build Homing's .deb, install it, and purge it afterwards
  - add the user ${user}, with a folder in /var/tmp, and remove both afterwards
Setting up needs Debian's archive and the npm registry. The app itself talks to loopback alone.
`)
  if (!process.stdin.isTTY) return
  const terminal = createInterface(process.stdin, process.stdout)
  const answer = await terminal.question('Go on? [y/N] ')
  terminal.close()
  if (!/^y/i.test(answer)) process.exit(1)
}

/** Registers a clean-up step. The steps run at exit, the last one first. */
const afterwards = (undo) => process.prependListener('exit', undo)
const quietly = (program, ...args) => spawnSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'] })

if (!isOnPath('apt-get') || !isRoot) fail('This stage needs Debian, and root: it installs packages and adds a user.')
if (isInstalled('homing')) fail('Homing is installed here, and this stage would replace it. Remove the package first.')
await explain()
// A signal would otherwise end the script without its clean-up.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1))

ensureDebianPackages(PACKAGES)
runNode('scripts/package.mjs', ['--unpacked'])

// Not the usual folder for temporary files, which may be private to root or forbid running programs.
const folder = mkdtempSync('/var/tmp/homing-desktop-')
afterwards(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
chmodSync(folder, 0o755)

const deb = buildDeb(unpackedApp, { folder, quick: true })
afterwards(() => quietly('dpkg', '--purge', 'homing'))
run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', deb], { stdio: ['ignore', 'ignore', 'inherit'] })

run('useradd', ['--no-create-home', '--home-dir', join(folder, 'no-home'), '--user-group', user])
afterwards(() => quietly('userdel', '--force', user))
const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, user])))

const stage = { folder, deb, user, uid, gid, electron: distributionOf(ensureElectron()).folder }
runNode(toolPath('@playwright/test', 'playwright'), ['test', '-c', 'e2e/linux-desktop', ...process.argv.slice(2)], {
  env: { ...process.env, HOMING_STAGE: JSON.stringify(stage) },
})
