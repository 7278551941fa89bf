import { ensureDisplay } from '../../scripts/setup/display.mjs'
import { ensureElectron } from '../../scripts/setup/electron.mjs'
import { ensurePrograms } from '../../scripts/setup/system.mjs'
import { keepTemporaryFilesInMemory } from '../../scripts/setup/temporary-folder.mjs'

export default async function globalSetup(): Promise<void> {
  process.env.HOMING_ELECTRON = ensureElectron()
  if (process.platform === 'linux') ensurePrograms({ xdotool: 'xdotool' })
  await ensureDisplay()
  keepTemporaryFilesInMemory()
}
