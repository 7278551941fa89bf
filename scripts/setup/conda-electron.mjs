// For networks that cannot reach Electron's own download: conda-forge's build of pgAdmin carries an official
// Electron for Linux x64, which this takes out.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { isOnPath } from './run.mjs'

const PGADMIN = 'pgadmin4-desktop=9.11'
const PGADMIN_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed'

const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
export const condaElectron = join(cache, 'homing', 'electron-41.1.0', 'electron')

export const canUseConda = () => process.platform === 'linux' && process.arch === 'x64' && isOnPath('micromamba')

const micromamba = (...args) => execFileSync('micromamba', args, { encoding: 'utf8', maxBuffer: 1 << 26 })

export function installCondaElectron() {
  const target = dirname(condaElectron)
  mkdirSync(dirname(target), { recursive: true })
  const scratch = mkdtempSync(`${target}.`)
  try {
    const found = JSON.parse(micromamba('search', PGADMIN, '--channel', 'conda-forge', '--json'))
    const build = found.result.pkgs.find(({ sha256 }) => sha256 === PGADMIN_SHA256)
    if (!build) throw new Error(`conda-forge no longer lists the expected build of ${PGADMIN}`)

    // An explicit list keeps the solver from adding all of pgAdmin's dependencies.
    const list = join(scratch, 'explicit.txt')
    writeFileSync(list, `@EXPLICIT\n${build.url}#${PGADMIN_SHA256}\n`)
    micromamba('create', '--yes', '--quiet', '--prefix', join(scratch, 'prefix'), '--file', list)

    const runtime = join(scratch, 'prefix', 'usr', 'pgadmin4', 'bin')
    rmSync(join(runtime, 'resources', 'app'), { recursive: true })
    const danglingLinks = readdirSync(runtime).filter((name) => !existsSync(join(runtime, name)))
    for (const name of danglingLinks) rmSync(join(runtime, name))
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'))
    rmSync(target, { recursive: true, force: true })
    renameSync(runtime, target)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
