import { app, Menu } from 'electron'
import icon from '../../../resources/icons/128x128.png?asset'
import { t } from '../../../shared/translate'
import type { MainWindow } from './main-window'
import { menuTemplate } from './menu-template'

/** It decodes the icon, so a launch does this last. */
export function fillAboutPanel(): void {
  app.setAboutPanelOptions({
    applicationName: t('common.appName'),
    applicationVersion: app.getVersion(),
    credits: t('entry.comment'),
    iconPath: icon,
  })
}

export function showMenus(window: MainWindow): void {
  const template = menuTemplate(process.platform === 'darwin', (id, how) => {
    // A focused window has seen the key itself.
    if (how === 'key' && window.native.isFocused()) return
    window.bringForward()
    window.send({ type: 'command', id })
  })
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
