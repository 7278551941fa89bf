import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { app } from 'electron'
import { setAutostartEntry } from './autostart-entry'

export async function setLaunchAtLogin(openAtLogin: boolean): Promise<void> {
  const profile = app.commandLine.hasSwitch('user-data-dir') ? app.getPath('userData') : null
  // Each profile has an entry of its own, so that opening one never undoes the choice made in another.
  const name = profile ? `homing-${createHash('sha256').update(profile).digest('hex').slice(0, 8)}` : 'homing'
  const args = [...(app.isPackaged ? [] : [app.getAppPath()]), ...(profile ? [`--user-data-dir=${profile}`] : [])]

  if (process.platform === 'linux') {
    const path = join(app.getPath('appData'), 'autostart', `${name}.desktop`)
    await setAutostartEntry(path, openAtLogin ? [process.execPath, ...args] : null)
  } else if (process.platform === 'win32') {
    // Electron quotes each argument itself.
    app.setLoginItemSettings({ openAtLogin, name, args })
  } else if (args.length === 0 && app.getLoginItemSettings().openAtLogin !== openAtLogin) {
    // A macOS login item takes no arguments, so it can only start the installed app on the default profile.
    app.setLoginItemSettings({ openAtLogin })
  }
}
