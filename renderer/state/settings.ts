import { create } from 'zustand'
import { defaultSettings } from '../../shared/default-settings'
import type { Settings } from '../../shared/settings'
import { reader } from './reader'
import { attempt } from './toasts'

export const useSettings = create<Settings>(() => defaultSettings)

let unanswered = 0

/** The echo of an earlier change must not pull back a slider that has moved on. */
export function receiveSettings(settings: Settings): void {
  if (unanswered === 0) useSettings.setState(settings)
}

/** Shows the change at once, and takes it back if it is refused. */
export async function saveSettings(changes: Partial<Settings>): Promise<void> {
  useSettings.setState(changes)
  unanswered += 1
  try {
    await reader.updateSettings(changes)
  } finally {
    unanswered -= 1
    receiveSettings(await reader.getSettings())
  }
}

export const changeSettings = (changes: Partial<Settings>): void => attempt(saveSettings(changes))
