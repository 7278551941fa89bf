import type { CommandId } from '../../shared/commands'
import { turnPage } from '../features/article/scrolling'
import { offerPastedAddress } from '../features/saving/actions'
import { afterSteps } from '../features/timeline/stepping'
import { useContextMenu } from '../state/commands/context-menu'
import { isForInputMethod, keyName, type Layout } from '../state/commands/key-name'
import { commandForKey, commandTable, isMac } from '../state/commands/keys'
import { runCommand } from '../state/commands/run'
import { keyTarget } from '../state/commands/target'
import { useDialogs } from '../state/dialogs/store'
import { isInCollapsedFolder } from '../state/library/collapsed'
import { selectedPlaces } from '../state/navigation/store'

const TEXT_FIELDS = 'input:not([type=radio], [type=checkbox], [type=range]), textarea, select'
const PRESSED_BY_SPACE = 'button, summary, input, audio, video'
const REPEATABLE = new Set<CommandId>([
  'readOn',
  'nextUnread',
  'nextArticle',
  'previousArticle',
  'findNext',
  'findPrevious',
])

declare global {
  interface Navigator {
    keyboard?: { getLayoutMap(): Promise<Layout> }
  }
}

let layout: Layout | undefined

/** No event reports a change of keyboard layout, so this runs each time the window gains focus. */
async function readLayout(): Promise<void> {
  layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined)
}

function isMeantForCommand(id: CommandId, name: string, focused: Element): boolean {
  // On a Mac, Option with an arrow moves the caret by a word.
  const hasModifier = name.startsWith('Mod+') || name === 'F3' || (name.startsWith('Alt+') && !isMac())
  if (!hasModifier && focused.matches(TEXT_FIELDS)) return false
  if (useDialogs.getState().current) return id === 'undo'
  // An accidental Delete while reading must not unsubscribe, especially from a feed inside a collapsed folder.
  if (id === 'remove') return focused.matches('[role=tree]') && !selectedPlaces().some(isInCollapsedFolder)
  return name !== 'Space' || !focused.matches(PRESSED_BY_SPACE)
}

function handleKey(event: KeyboardEvent): void {
  const focused = event.target
  if (event.defaultPrevented || !(focused instanceof Element)) return
  if (useContextMenu.getState().menu) return
  const name = keyName(event, isMac(), layout)
  const isPageUp = name === 'Shift+Space'
  const id = isPageUp ? 'readOn' : commandForKey(name)
  if (!name || !id || !isMeantForCommand(id, isPageUp ? 'Space' : name, focused)) return
  event.preventDefault()
  if (isPageUp) return void turnPage(-1)
  if (event.repeat && !REPEATABLE.has(id)) return
  if (commandTable[id].menu === 'article') afterSteps(() => runCommand(id, keyTarget()))
  else runCommand(id)
}

/** Enter, Escape and the arrows choose among an input method's candidates, so no handler in the window may see them. */
function leaveToInputMethod(event: KeyboardEvent): void {
  if (isForInputMethod(event)) event.stopImmediatePropagation()
}

/** Runs in the capture phase, so that a pane does not treat Alt with an arrow as a plain arrow key. */
function handleAltKey(event: KeyboardEvent): void {
  if (!event.altKey) return
  handleKey(event)
  if (event.defaultPrevented) event.stopPropagation()
}

const MOUSE_BUTTONS: Record<number, CommandId> = { 3: 'back', 4: 'forward' }

function handleMouseButton(event: MouseEvent): void {
  const id = MOUSE_BUTTONS[event.button]
  if (!id) return
  event.preventDefault()
  if (!useDialogs.getState().current) runCommand(id)
}

export function listenForKeys(): void {
  window.addEventListener('keydown', leaveToInputMethod, { capture: true })
  window.addEventListener('keydown', handleAltKey, { capture: true })
  window.addEventListener('keydown', handleKey)
  window.addEventListener('paste', offerPastedAddress)
  window.addEventListener('mouseup', handleMouseButton)
  window.addEventListener('focus', () => void readLayout())
  void readLayout()
}
