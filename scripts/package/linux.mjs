// electron-builder's own deb and archive targets download their tools from GitHub; dpkg-deb and tar need no network.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readJson, root, run } from '../setup/run.mjs'
import { ensurePrograms } from '../setup/system.mjs'

const { version } = readJson(join(root, 'package.json'))
const release = join(root, 'release')
const resources = join(root, 'resources')

/** Copies each source to its place in a scratch tree, which `pack` then turns into a file. */
function withTree(sourceByPlace, pack) {
  const tree = mkdtempSync(join(release, 'tree-'))
  try {
    for (const [place, source] of Object.entries(sourceByPlace)) cpSync(source, join(tree, place), { recursive: true })
    // Whatever the umask of the build, every user must be able to run the app, and none to change it.
    run('chmod', ['-R', 'u=rwX,go=rX', tree])
    pack(tree)
  } finally {
    rmSync(tree, { recursive: true, force: true })
  }
}

function writeControl(tree, architecture) {
  const size = Number.parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' }))
  const fields = `Package: homing\nVersion: ${version.replace('-', '~')}\nArchitecture: ${architecture}\nInstalled-Size: ${size}\n`
  mkdirSync(join(tree, 'DEBIAN'))
  chmodSync(join(tree, 'DEBIAN'), 0o755)
  writeFileSync(join(tree, 'DEBIAN', 'control'), fields + readFileSync(join(resources, 'linux', 'control'), 'utf8'))
}

export function buildDeb(app) {
  ensurePrograms({ 'dpkg-deb': 'dpkg' })
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch
  const file = join(release, `homing_${version}_${architecture}.deb`)
  const icons = readdirSync(join(resources, 'icons')).map((name) => [
    `usr/share/icons/hicolor/${name.replace('.png', '')}/apps/homing.png`,
    join(resources, 'icons', name),
  ])
  const contents = {
    'usr/lib/homing': app,
    'usr/bin/homing': join(resources, 'linux', 'homing.sh'),
    'usr/share/applications/homing.desktop': join(resources, 'linux', 'homing.desktop'),
    'usr/share/doc/homing/copyright': join(root, 'LICENSE'),
    'usr/share/icons/hicolor/scalable/apps/homing.svg': join(resources, 'icon.svg'),
    ...Object.fromEntries(icons),
  }
  withTree(contents, (tree) => {
    chmodSync(join(tree, 'usr/bin/homing'), 0o755)
    // Chromium's sandbox falls back on this helper where users may not make namespaces, as on Ubuntu 24.04.
    chmodSync(join(tree, 'usr/lib/homing/chrome-sandbox'), 0o4755)
    writeControl(tree, architecture)
    run('dpkg-deb', ['--root-owner-group', '-Zxz', '-z3', '--build', tree, file])
  })
  return file
}

export function buildTarball(app) {
  const name = `homing-${version}-linux-${process.arch}`
  const file = join(release, `${name}.tar.gz`)
  withTree({ [name]: app, [`${name}/homing.svg`]: join(resources, 'icon.svg') }, (tree) =>
    run('tar', ['--create', '--gzip', '--owner=0', '--group=0', '--file', file, '--directory', tree, name]),
  )
  return file
}
