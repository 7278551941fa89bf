#!/usr/bin/env node
// The `homing` command of the npm package: runs the built app under Electron, which is fetched on first use.
import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { hasDisplay } from './setup/display.mjs'
import { ensureElectron, sandboxFlags } from './setup/electron.mjs'
import { fail, readJson, root } from './setup/run.mjs'

const args = process.argv.slice(2)
const hasArgument = (...flags) => flags.some((flag) => args.includes(flag))

if (hasArgument('--version', '-v')) {
  console.log(readJson(join(root, 'package.json')).version)
  process.exit(0)
}

const electron = ensureElectron()
if (!hasDisplay() && !hasArgument('--help', '-h', 'save', 'search', 'show')) {
  fail('Homing is a desktop app, and there is no display here. On a server, try it under xvfb-run.')
}

// Editors built on Electron leave this set in their terminals.
const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env
// On Windows, Electron exits if any argument follows one like `https://…` or `tag:x`, unless `--` comes before it.
const isOption = (arg) => arg.startsWith('--') && arg !== '--limit' && arg !== '--'
const ordered = [...args.filter(isOption), '--', ...args.filter((arg) => !isOption(arg))]
const app = spawn(electron, [root, ...sandboxFlags, ...ordered], { stdio: 'inherit', env })
// Ctrl+C reaches the app by itself, and a second SIGINT would cut its quit short.
process.on('SIGINT', () => {})
process.on('SIGTERM', () => app.kill())
app.on('error', (error) => fail(`Could not start Electron: ${error.message}`))
app.on('exit', (code) => process.exit(code ?? 1))
