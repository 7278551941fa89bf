import { rm } from 'node:fs/promises'
import { join } from 'node:path'

/** electron-builder leaves Electron's demonstration app in a runtime that it did not download itself. */
export async function afterExtract({ appOutDir, electronPlatformName }) {
  const resources = electronPlatformName === 'darwin' ? 'Electron.app/Contents/Resources' : 'resources'
  await rm(join(appOutDir, resources, 'default_app.asar'), { force: true })
}
