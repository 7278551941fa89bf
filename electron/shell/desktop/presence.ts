import { app, nativeImage, Notification, type Tray } from 'electron'
import unreadDot from '../../../resources/unread-dot.png?asset'
import type { Settings } from '../../../shared/settings'
import { t } from '../../../shared/translate'
import type { Log } from '../../runtime/log'
import { setLaunchAtLogin } from './launch-at-login'
import type { MainWindow } from '../window/main-window'
import { createTrayIcon, trayMenu } from './tray-icon'

/** How the app shows itself outside its window: the badge, the tray icon and the login item. */
export class Presence {
  readonly #window: MainWindow
  readonly #log: Log
  #settings: Settings | null = null
  #unread = 0
  #badge = 0
  #tray: Tray | null = null
  #loginChanges = Promise.resolve()

  constructor(window: MainWindow, log: Log) {
    this.#window = window
    this.#log = log
  }

  get hasTray(): boolean {
    return this.#tray !== null
  }

  applySettings(settings: Settings): void {
    // While the setting stays off, an entry of Homing's name was made by the user, and is left alone.
    if (settings.launchAtLogin !== (this.#settings?.launchAtLogin ?? false)) {
      this.#loginChanges = this.#loginChanges
        .then(() => setLaunchAtLogin(settings.launchAtLogin))
        .catch((error) => this.#log.error('Could not change launching at login', error))
    }
    this.#settings = settings
    if (settings.tray) {
      this.#tray ??= createTrayIcon(this.#window)
    } else {
      this.#tray?.destroy()
      this.#tray = null
    }
    this.#refresh()
  }

  followLanguage(): void {
    this.#tray?.setContextMenu(trayMenu(this.#window))
    this.#refresh()
  }

  showUnread(unread: number): void {
    if (unread === this.#unread) return
    this.#unread = unread
    this.#refresh()
  }

  #refresh(): void {
    this.#tray?.setToolTip(this.#unread > 0 ? t('desktop.trayTip', { count: this.#unread }) : t('common.appName'))
    const badge = this.#settings?.badge ? this.#unread : 0
    if (badge === this.#badge) return
    this.#badge = badge
    if (process.platform !== 'win32') {
      // macOS shows a badge only with permission to notify. Electron asks for that at the first use of `Notification`.
      if (process.platform === 'darwin') Notification.isSupported()
      app.setBadgeCount(badge)
    } else if (!this.#window.native.isDestroyed()) {
      // The Windows taskbar shows a picture, not a number.
      this.#window.native.setOverlayIcon(
        badge ? nativeImage.createFromPath(unreadDot) : null,
        t('desktop.unread', { count: badge }),
      )
    }
  }
}
