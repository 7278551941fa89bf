import { setTimeout as sleep } from 'node:timers/promises'
import { app, dialog } from 'electron'
import { SECOND } from '../../../shared/time'
import { t } from '../../../shared/translate'
import type { Log } from '../../runtime/log'
import { Refusal } from '../../runtime/refusal'
import type { LogFile } from './log'

/** Every change is already on the disk, so a close that hangs is not worth waiting for. */
const CLOSE_LIMIT_MS = 30 * SECOND

/** Without a listener, Electron answers an uncaught error with a dialog that stops the main process. */
export function logUncaughtErrors(log: Log): void {
  process.on('uncaughtException', (error) => log.error('Uncaught error', error))
  process.on('unhandledRejection', (reason) => log.error('Unhandled rejection', reason))
}

/** Electron turns SIGTERM, SIGINT and SIGHUP into an ordinary quit, so this covers them too. */
export function closeBeforeQuitting(close: () => Promise<void>, log: Log): void {
  app.on('will-quit', (event) => {
    event.preventDefault()
    const overdue = sleep(CLOSE_LIMIT_MS).then(() => Promise.reject(new Error('It took too long')))
    void Promise.race([close(), overdue])
      .then(() => log.info('Homing has quit'))
      .catch((error) => log.error('The library did not close cleanly', error))
      .finally(() => app.exit(0))
  })
}

export async function giveUpOnLibrary(error: unknown, log: LogFile): Promise<void> {
  log.error('The library did not open', error)
  const message = t('desktop.cannotOpenLibrary')
  const detail = error instanceof Refusal ? error.message : t('desktop.seeLog', { path: log.path })
  console.error(`${message}. ${detail}`)
  await dialog.showMessageBox({ type: 'error', title: t('common.appName'), message, detail })
  app.exit(1)
}
