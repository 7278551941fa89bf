import { type Command, type CommandId, commands } from '../../../shared/commands'
import { isMessageId, t } from '../../../shared/translate'
import { useAppInfo } from '../app-info'

export const commandTable: Record<CommandId, Command> = commands
export const commandIds = Object.keys(commands).filter((id): id is CommandId => id in commands)

export const commandForKey = (name: string | null): CommandId | undefined =>
  commandIds.find((id) => name !== null && commandTable[id].keys?.includes(name))

/** A key as it is printed for the user. */
export function keyLabel(name: string, isMac: boolean): string {
  const cased = /^[A-Z]$/.test(name) ? `Shift+${name}` : name.replace(/^[a-z]$/, (letter) => letter.toUpperCase())
  const spelt = cased.replace('Left', '←').replace('Right', '→')
  if (isMac) return spelt.replace('Mod+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥')
  return spelt.replace(/\w+/g, (key) => {
    const id = `keyName.${key}`
    return isMessageId(id) ? t(id) : key
  })
}

export const isMac = (): boolean => useAppInfo.getState().platform === 'mac'

/** The first key of a command, as this platform prints it. */
export function shortcutOf(id: CommandId): string | undefined {
  const key = commandTable[id].keys?.[0]
  return key && keyLabel(key, isMac())
}
