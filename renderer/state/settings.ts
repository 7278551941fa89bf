import { create } from 'zustand'
import { defaultSettings } from '../../shared/default-settings'
import type { Settings } from '../../shared/settings'
import { reader } from './reader'
import { attempt } from './toasts'

export const useSettings = create<Settings>(() => defaultSettings)

let unanswered = 0

/** Ignored while a save is pending, or the reply to an earlier change would move a slider backwards. */
export function receiveSettings(settings: Settings): void {
  if (unanswered === 0) useSettings.setState(settings)
}

/** Applies the change optimistically, and reverts it if the engine refuses. */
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
