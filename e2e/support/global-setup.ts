import { ensureDisplay } from '../../scripts/setup/display.mjs'
import { ensureElectron } from '../../scripts/setup/electron.mjs'

export default async function globalSetup(): Promise<void> {
  process.env.HOMING_ELECTRON = ensureElectron()
  await ensureDisplay()
}
