// Makes this platform's packages in release/. With `--unpacked` it stops at the app's folder.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { buildDeb, buildTarball } from './package/linux.mjs'
import { distributionOf, ensureElectron } from './setup/electron.mjs'
import { root, runNode, toolPath } from './setup/run.mjs'

const { values } = parseArgs({ options: { unpacked: { type: 'boolean', default: false } } })
const isLinux = process.platform === 'linux'

runNode('scripts/build.mjs')
const { folder, version } = distributionOf(ensureElectron())
runNode(toolPath('electron-builder'), [
  ...(values.unpacked ? ['--dir'] : []),
  '--publish=never',
  `--config.electronDist=${folder}`,
  `--config.electronVersion=${version}`,
])

if (isLinux && !values.unpacked) {
  const app = join(root, 'release', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`)
  for (const file of [buildDeb(app), buildTarball(app)]) console.log(`Made ${file}`)
}
