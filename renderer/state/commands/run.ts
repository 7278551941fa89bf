import type { CommandId } from '../../../shared/commands'
import { t } from '../../../shared/translate'
import { areQuiet } from '../library/quiet'
import { leaveSidebar } from '../navigation/focus'
import { isItem } from '../navigation/place'
import { useSettings } from '../settings'
import { attempt } from '../toasts'
import { commandTable } from './keys'
import { type Action, currentTarget, type Target } from './target'

let actions: Partial<Record<CommandId, Action>> = {}

/** The actions import every feature, which `state/` may not, so `app/` registers them at start-up. */
export function defineActions(all: Record<CommandId, Action>): void {
  actions = all
}

export function runCommand(id: CommandId, target: Target = currentTarget()): void {
  const work = actions[id]?.(target)
  if (!work) return
  // Navigation commands move the focus out of the sidebar, where Delete would unsubscribe.
  if (commandTable[id].menu === 'go') leaveSidebar()
  attempt(Promise.resolve(work()))
}

export const applies = (id: CommandId, target: Target): boolean => Boolean(actions[id]?.(target))

/** A command's label for this target, such as "Unstar" for an article that is starred. */
export function labelFor(id: CommandId, { article, chosen, places, link }: Target): string {
  const articles = chosen ?? (article && [article])
  const allHave = (mark: 'read' | 'starred' | 'later'): boolean => articles?.every((each) => each[mark]) === true
  if (id === 'toggleRead' && articles) return allHave('read') ? t('commands.markUnread') : t('commands.markRead')
  if (id === 'toggleStar' && articles) return allHave('starred') ? t('commands.unstar') : t('commands.star')
  if (id === 'toggleLater' && articles) return allHave('later') ? t('saving.takeOffLater') : t('saving.putOnLater')
  if (id === 'toggleQuiet' && areQuiet(places)) return t('quiet.end')
  if (id === 'savePage' && link) return t('saving.saveLink')
  if (id === 'toggleReadFeeds')
    return useSettings.getState().hideReadFeeds ? t('sidebar.showRead') : t('sidebar.hideRead')
  const [first, ...others] = places.filter(isItem)
  if (id === 'remove' && first && others.every(({ kind }) => kind === first.kind))
    return t(`organise.remove.${first.kind}`)
  return t(`command.${id}`)
}
