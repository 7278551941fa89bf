import type { ElectronApplication, Page } from '@playwright/test'
import type { Menu, Notification, Tray } from 'electron'
import type { CommandId } from '../../shared/commands'

declare global {
  /** In the main process; see fake-desktop.cjs. */
  var fakeDesktop: {
    chosenFile: string | null
    chosenButton: number
    messages: string[]
    openedLinks: string[]
    openedFiles: string[]
    notifications: Notification[]
    badge: number
    tray: { icon: Tray; menu: Menu } | null
  }
}

/** What lies outside the window: menus, native dialogs, the clipboard, the browser, notifications, the badge and the tray. */
export function desktopOf(electron: ElectronApplication, page: Page) {
  return {
    /** The answer to every file dialog from now on; `null` cancels them. */
    chooseFile: (path: string | null) => electron.evaluate((_, file) => void (fakeDesktop.chosenFile = file), path),
    /** The answer to every message box from now on. It starts as 0, the first button. */
    chooseButton: (index: number) => electron.evaluate((_, button) => void (fakeDesktop.chosenButton = button), index),
    chooseMenuItem: (id: CommandId) =>
      electron.evaluate(({ Menu }, item) => void Menu.getApplicationMenu()!.getMenuItemById(item)!.click(), id),
    async resize(width: number, height: number) {
      const hasRoom = await electron.evaluate(
        ({ BrowserWindow }, size) => {
          const window = BrowserWindow.getAllWindows()[0]!
          window.setContentSize(size.width, size.height)
          const [actualWidth, actualHeight] = window.getContentSize()
          return actualWidth! >= size.width && actualHeight! >= size.height
        },
        { width, height },
      )
      // macOS and Windows keep a window within a small screen, so the page is given the size by emulation.
      if (process.platform !== 'linux' && (!hasRoom || page.viewportSize()))
        await page.setViewportSize({ width, height })
    },
    clipboard: () => electron.evaluate(({ clipboard }) => clipboard.readText()),
    /** The texts of the native message boxes that have been shown. */
    messages: () => electron.evaluate(() => fakeDesktop.messages),
    openedLinks: () => electron.evaluate(() => fakeDesktop.openedLinks),
    openedFiles: () => electron.evaluate(() => fakeDesktop.openedFiles),
    notifications: () => electron.evaluate(() => fakeDesktop.notifications.map(({ title, body }) => ({ title, body }))),
    clickNotification: () => electron.evaluate(() => void fakeDesktop.notifications.at(-1)!.emit('click')),
    badge: () => electron.evaluate(() => fakeDesktop.badge),
    hasTray: () => electron.evaluate(() => fakeDesktop.tray?.icon.isDestroyed() === false),
  }
}

export type Desktop = ReturnType<typeof desktopOf>
