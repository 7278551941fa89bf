import { ipcMain } from 'electron'
import type { Log } from '../../runtime/log'
import { CALL_CHANNEL, parcelOf } from '../channels'
import { type Answerers, dispatch } from './dispatch'
import type { MainWindow } from '../window/main-window'

/** Resolves when the window has been given its first list of articles, which it asks for once it shows the rest. */
export function answerCalls(window: MainWindow, answerers: Answerers, log: Log): Promise<void> {
  const listed = Promise.withResolvers<void>()
  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, request: unknown) => {
    if (!window.shows(event.senderFrame)) throw new Error('Only the app’s own page may call')
    const outcome = await dispatch(name, request, answerers, log)
    if (name === 'listArticles') listed.resolve()
    return parcelOf(name, outcome)
  })
  return listed.promise
}
