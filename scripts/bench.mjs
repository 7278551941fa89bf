// `npm run bench -- [name] [arguments]` calls `run(arguments)` in e2e/bench/<name>.ts, under Electron's Node, with a
// display and a built app. The name defaults to `app`. With HOMING_APP set, that build is used as it is.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ensureDisplay } from './setup/display.mjs'
import { ensureElectron, runInElectronNode } from './setup/electron.mjs'
import { ensurePackages } from './setup/packages.mjs'
import { fail, root, runNode } from './setup/run.mjs'

const args = process.argv.slice(2)
const name = /^[a-z]/.test(args[0] ?? '') ? args.shift() : 'app'
const entry = join(root, 'e2e', 'bench', `${name}.ts`)
if (!existsSync(entry)) fail(`There is no benchmark "${name}" in e2e/bench.`)

ensurePackages()
const electron = ensureElectron()
await ensureDisplay()
if (!process.env.HOMING_APP) runNode('scripts/build.mjs')

// Inside node_modules, where the bundle finds the packages that it leaves out.
const cache = join(root, 'node_modules', '.cache')
mkdirSync(cache, { recursive: true })
const folder = mkdtempSync(join(cache, 'bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true }))

// Built as the main process is, so that a benchmark may import any part of the engine, workers included.
const config = join(folder, 'config.mjs')
const input = { bench: entry }
const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' }
const rolldownOptions = {
  input,
  output,
  external: ['@playwright/test', 'playwright', 'playwright-core', 'node:sqlite'],
  preserveEntrySignatures: 'allow-extension',
}
const build = { outDir: join(folder, 'out'), target: 'node24', externalizeDeps: false, rolldownOptions }
writeFileSync(config, `export default ${JSON.stringify({ main: { build } })}`)
const electronVite = await import('electron-vite')
await electronVite.build({ root, configFile: config, logLevel: 'warn', ignoreConfigWarning: true })

const runner = join(folder, 'run.mjs')
writeFileSync(runner, "import { run } from './out/bench.mjs'\nawait run(process.argv.slice(2))\nprocess.exit()\n")
runInElectronNode(electron, [runner, ...args], { HOMING_ELECTRON: electron })
