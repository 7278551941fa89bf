import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readJson, root } from '../setup/run.mjs'

const RULE = '-'.repeat(80)
/** The bundler's list omits packages that only a style sheet or a web worker imports. */
const UNLISTED = ['@fontsource/stix-two-math', 'highlight.js']

/** Joins the bundler's lists of what it bundled into one text that ships with the app. */
export function gatherLicences(out) {
  const notices = new Map()
  for (const part of ['main', 'preload', 'renderer']) {
    const list = join(out, part, 'licences.json')
    for (const { name, version, identifier, text } of JSON.parse(readFileSync(list, 'utf8'))) {
      notices.set(`${name} ${version}`, text ?? `Licensed under ${identifier}. The package carries no licence file.`)
    }
    rmSync(list)
  }
  for (const name of UNLISTED) {
    const folder = join(root, 'node_modules', name)
    notices.set(
      `${name} ${readJson(join(folder, 'package.json')).version}`,
      readFileSync(join(folder, 'LICENSE'), 'utf8'),
    )
  }
  const sections = [...notices.keys()]
    .sort((a, b) => a.localeCompare(b))
    .map((name) => `${RULE}\n${name}\n${RULE}\n\n${notices.get(name)}\n`)
  writeFileSync(join(out, 'THIRD-PARTY-LICENCES.txt'), ['Homing includes this software.\n', ...sections].join('\n'))
}
