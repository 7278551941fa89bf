import type { CommandId } from '../../../shared/commands'
import { NO_FEED } from '../../../shared/model'
import { deleteSavedPage, saveForLater } from '../../state/articles/saving'
import type { Action } from '../../state/commands/target'
import { showDialog, useDialogs } from '../../state/dialogs/store'

export const savingActions = {
  savePage:
    ({ link, article }) =>
    () =>
      link ? saveForLater({ url: link, linkedFrom: article?.id ?? 'web' }) : showDialog({ kind: 'save' }),
  deleteSavedPage: ({ article }) => article?.saved && (() => deleteSavedPage(article)),
  followSite: ({ article }) => {
    const address = article?.feedId === NO_FEED && article.url
    return address ? () => showDialog({ kind: 'add', address, isFollowOnly: true }) : null
  },
} satisfies Partial<Record<CommandId, Action>>

/** An address that is pasted outside any field gets the choice of saving the page or following its blog. */
export function offerPastedAddress(event: ClipboardEvent): void {
  const address = event.clipboardData?.getData('text/plain').trim() ?? ''
  const isInField = event.target instanceof Element && event.target.closest('input, textarea') !== null
  if (isInField || useDialogs.getState().current || !/^https?:\/\/\S+$/i.test(address)) return
  // The dialog's field takes the focus at once, and would get the address a second time.
  event.preventDefault()
  showDialog({ kind: 'add', address })
}
