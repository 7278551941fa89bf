// Builds the app into out/. With `--out DIR` it makes DIR an app of its own, which `electron DIR` runs.
import { copyFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { gatherLicences } from './package/licences.mjs'
import { ensurePackages } from './setup/packages.mjs'
import { root, runNode, toolPath } from './setup/run.mjs'

const { values } = parseArgs({ options: { out: { type: 'string', default: root } } })
const app = resolve(values.out)

ensurePackages()
runNode(toolPath('electron-vite'), ['build', '--logLevel', 'warn', '--outDir', join(app, 'out')])
gatherLicences(join(app, 'out'))
if (app !== resolve(root)) copyFileSync(join(root, 'package.json'), join(app, 'package.json'))
