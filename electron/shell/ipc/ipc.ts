import { ipcMain } from 'electron'
import { CALL_CHANNEL, type Outcome, parcelOf } from '../channels'
import type { MainWindow } from '../window/main-window'

/** Passes each call of the window's page to `answer`. */
export function answerCalls(window: MainWindow, answer: (name: unknown, request: unknown) => Promise<Outcome>): void {
  ipcMain.handle(CALL_CHANNEL, async (event, name: unknown, request: unknown) => {
    if (!window.shows(event.senderFrame)) throw new Error('Only the app’s own page may call')
    return parcelOf(name, await answer(name, request))
  })
}
