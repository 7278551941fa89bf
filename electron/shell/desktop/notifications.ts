import { app, Notification } from 'electron'
import icon from '../../../resources/icons/128x128.png?asset'
import type { Log } from '../../runtime/log'
import type { Notice } from './announcement-batches'
import type { MainWindow } from '../window/main-window'

const MAX_RETAINED = 20

/** A notification that is garbage-collected stays on screen, but no longer reports a click. */
const recent: Notification[] = []

/** Linux notification servers read the body as markup, links and pictures included. The title is plain everywhere. */
function noticeBody(text: string, platform: NodeJS.Platform): string {
  return platform === 'linux' ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text
}

export function notify(window: MainWindow, { title, body, first }: Notice, log: Log): void {
  if (!Notification.isSupported()) return
  const notification = new Notification({
    title,
    body: noticeBody(body, process.platform),
    silent: true,
    ...(process.platform === 'linux' && { icon }),
  })
  notification.on('click', () => {
    window.bringForward()
    window.send({ type: 'reveal', feedId: first.feedId, articleId: first.articleId })
  })
  // macOS refuses notifications from an app that is unsigned, or that the user has not allowed.
  notification.on('failed', (_, error) => {
    log.info(`A notification was refused: ${error}`)
    app.dock?.bounce('informational')
  })
  notification.show()
  if (recent.push(notification) > MAX_RETAINED) recent.shift()
}
