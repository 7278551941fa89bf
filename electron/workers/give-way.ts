import { constants, setPriority } from 'node:os'

/** Lets the window and the main thread go before this thread. Only Linux gives a thread a priority of its own. */
export function giveWay(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // The app was started at a lower priority still.
  }
}
