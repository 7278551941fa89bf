// `npm test` runs every stage. `npm test -- STAGE [arguments]` runs one, and passes the arguments to its tool.
import { ensureElectron, runInElectronNode } from './setup/electron.mjs'
import { ensurePackages } from './setup/packages.mjs'
import { fail, runNode, toolPath } from './setup/run.mjs'

const stages = {
  lint: (args) => runNode(toolPath('oxlint'), args),
  format: (args) => runNode(toolPath('oxfmt'), ['--check', ...args]),
  types: (args) => runNode(toolPath('typescript', 'tsc'), args),
  unit: (args) => runInElectronNode(ensureElectron(), [toolPath('vitest'), 'run', ...args]),
  window(args) {
    runNode('scripts/package.mjs', ['--unpacked'])
    runNode(toolPath('@playwright/test', 'playwright'), ['test', ...args])
  },
}

const [only, ...args] = process.argv.slice(2)
const names = Object.keys(stages)
if (only && !names.includes(only)) fail(`There is no stage "${only}". The stages are: ${names.join(', ')}.`)

ensurePackages()
for (const name of only ? [only] : names) {
  console.log(`\n== ${name}`)
  stages[name](args)
}
