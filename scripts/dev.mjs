// Runs the app with hot reload, on a profile of its own, so that half-written code never touches a real library.
import { join } from 'node:path'
import { ensureElectron, sandboxFlags } from './setup/electron.mjs'
import { ensurePackages } from './setup/packages.mjs'
import { root, runNode, toolPath } from './setup/run.mjs'

ensurePackages()
const flags = [`--user-data-dir=${join(root, '.dev-profile')}`, ...sandboxFlags, ...process.argv.slice(2)]
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
runNode(toolPath('electron-vite'), ['dev', '--watch', '--', ...flags], {
  env: { ...env, ELECTRON_EXEC_PATH: ensureElectron() },
})
