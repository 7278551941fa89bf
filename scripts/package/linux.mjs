// electron-builder's own deb and archive targets download their tools from GitHub; dpkg-deb and tar need no network.
import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { readJson, root, run } from '../setup/run.mjs'
import { APP_ID, entryTexts, menuEntry, metainfo } from './desktop-metadata.mjs'

const { version, author } = readJson(join(root, 'package.json'))
const release = join(root, 'release')
const resources = join(root, 'resources')
const debianVersion = version.replace('-', '~')
/** Debian demands an address. The project has none, so a packager sets DEBFULLNAME and DEBEMAIL. */
const maintainer = `${process.env.DEBFULLNAME || author} <${process.env.DEBEMAIL || 'nobody@homing.invalid'}>`

export const unpackedApp = join(release, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`)

const gzipped = (content) => gzipSync(content, { level: 9 })

const releaseDate = () => new Date(Number(process.env.SOURCE_DATE_EPOCH) * 1000 || Date.now())

const changelog = () => `homing (${debianVersion}) unstable; urgency=medium

  * Homing ${version}.

 -- ${maintainer}  ${releaseDate().toUTCString().replace('GMT', '+0000')}
`

/** Builds a temporary tree from a map of destinations to source paths or bytes, and passes it to `pack`. */
function withTree(sources, pack) {
  const tree = mkdtempSync(join(release, 'tree-'))
  try {
    for (const [destination, source] of Object.entries(sources)) {
      const path = join(tree, destination)
      mkdirSync(dirname(path), { recursive: true })
      if (Buffer.isBuffer(source)) writeFileSync(path, source)
      else cpSync(source, path, { recursive: true })
    }
    // Whatever the umask of the build, every user must be able to run the app, and none to change it.
    run('chmod', ['-R', 'u=rwX,go=rX', tree])
    pack(tree)
  } finally {
    rmSync(tree, { recursive: true, force: true })
  }
}

function writeControl(tree, architecture) {
  const size = Number.parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' }))
  const fields = `Package: homing\nVersion: ${debianVersion}\nArchitecture: ${architecture}\nMaintainer: ${maintainer}\nInstalled-Size: ${size}\n`
  mkdirSync(join(tree, 'DEBIAN'))
  chmodSync(join(tree, 'DEBIAN'), 0o755)
  writeFileSync(join(tree, 'DEBIAN', 'control'), fields + readFileSync(join(resources, 'linux', 'control'), 'utf8'))
}

/** `quick` trades size for time, for a package that is only tested. */
export function buildDeb(app, { folder = release, quick = false } = {}) {
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch
  const file = join(folder, `homing_${version}_${architecture}.deb`)
  const icons = readdirSync(join(resources, 'icons')).map((name) => [
    `usr/share/icons/hicolor/${name.replace('.png', '')}/apps/homing.png`,
    join(resources, 'icons', name),
  ])
  const contents = {
    'usr/lib/homing': app,
    'usr/bin/homing': join(resources, 'linux', 'homing.sh'),
    'usr/share/doc/homing/copyright': join(root, 'LICENSE'),
    'usr/share/lintian/overrides/homing': join(resources, 'linux', 'lintian-overrides'),
    'usr/share/icons/hicolor/scalable/apps/homing.svg': join(resources, 'icon.svg'),
    ...Object.fromEntries(icons),
  }
  const written = {
    'usr/share/applications/homing.desktop': Buffer.from(menuEntry(entryTexts())),
    [`usr/share/metainfo/${APP_ID}.metainfo.xml`]: Buffer.from(metainfo(entryTexts(), version, releaseDate())),
    'usr/share/man/man1/homing.1.gz': gzipped(readFileSync(join(resources, 'linux', 'homing.1'))),
    'usr/share/doc/homing/changelog.gz': gzipped(changelog()),
  }
  withTree({ ...contents, ...written }, (tree) => {
    // Debian's libraries are not executable.
    for (const name of readdirSync(app))
      if (/\.so(\.|$)/.test(name)) chmodSync(join(tree, 'usr/lib/homing', name), 0o644)
    chmodSync(join(tree, 'usr/bin/homing'), 0o755)
    // Chromium's sandbox falls back on this helper where users may not make namespaces, as on Ubuntu 24.04.
    chmodSync(join(tree, 'usr/lib/homing/chrome-sandbox'), 0o4755)
    writeControl(tree, architecture)
    run('dpkg-deb', ['--root-owner-group', ...(quick ? ['-Zgzip', '-z1'] : ['-Zxz', '-z3']), '--build', tree, file])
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
