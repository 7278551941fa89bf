import { spawnSync } from 'node:child_process'
import { fail, isOnPath, isRoot, run } from './run.mjs'

const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libnotify4', 'fonts-dejavu-core']

/** Debian 13 and Ubuntu 24.04 renamed some libraries, and the old name may then stand for several packages. */
function currentName(name) {
  const { status, stdout } = spawnSync('apt-cache', ['show', `${name}t64`], { encoding: 'utf8' })
  return status === 0 && stdout ? `${name}t64` : name
}

export const isInstalled = (name) =>
  spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', name], { encoding: 'utf8' }).stdout ===
  'installed'

function install(packages, problem) {
  if (!isOnPath('apt-get')) fail(`${problem} Install your system's equivalent of: ${packages.join(' ')}`)
  if (!isRoot)
    fail(`${problem} Run this, then try again:\n\n  sudo apt-get install ${packages.map(currentName).join(' ')}\n`)
  console.error(`${problem} Installing ${packages.join(' ')}…`)
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  // One unreachable source fails the update, yet the others may hold all that is needed.
  spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit', ...options })
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages.map(currentName)], options)
}

export function ensureLibraries(electron) {
  if (process.platform !== 'linux') return
  const { stdout } = spawnSync('ldd', [electron], { encoding: 'utf8' })
  if (stdout?.includes('not found')) install(LIBRARIES, 'Electron needs system libraries that are missing.')
}

/** Installs the programs that are missing. The argument maps each program to its Debian package. */
export function ensurePrograms(packageByProgram) {
  const missing = Object.keys(packageByProgram).filter((program) => !isOnPath(program))
  if (missing.length === 0) return
  install(
    missing.map((program) => packageByProgram[program]),
    `Not installed: ${missing.join(', ')}.`,
  )
}

/** For Debian packages that cannot be detected by a program on the path. */
export function ensureDebianPackages(packages) {
  const missing = packages.filter((name) => !isInstalled(name))
  if (missing.length > 0) install(missing, 'Some Debian packages are missing.')
}
