import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readJson, root, run } from './run.mjs'

function isInstalled([folder, { version, optional, devOptional }]) {
  if (folder === '' || optional || devOptional) return true
  const manifest = join(root, folder, 'package.json')
  return existsSync(manifest) && readJson(manifest).version === version
}

/** Installs the packages of the lock file, unless they are there. */
export function ensurePackages() {
  if (Object.entries(readJson(join(root, 'package-lock.json')).packages).every(isInstalled)) return
  console.error('Installing packages…')
  const verb = existsSync(join(root, 'node_modules')) ? 'install --no-save' : 'ci'
  // No dependency needs its install script, and our own `prepare` would build the app needlessly.
  // npm's report goes to stderr, since `npm pack` runs this and prints the tarball's name on stdout.
  run(`npm ${verb} --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run`, [], {
    shell: true,
    stdio: ['inherit', 2, 2],
  })
}
