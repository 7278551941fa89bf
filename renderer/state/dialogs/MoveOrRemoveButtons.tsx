import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { remove } from '../library/removing'
import type { Item } from '../navigation/place'
import { attempt } from '../toasts'
import { showDialog } from './store'

/** Move to folder and Unsubscribe, for the feeds that are ticked in a list. */
export function MoveOrRemoveButtons({ places }: { places: Item[] }): ReactNode {
  const none = places.length === 0
  return (
    <>
      <button className="button" disabled={none} onClick={() => showDialog({ kind: 'move', places })}>
        {t('command.moveToFolder')}
      </button>
      <button className="button" disabled={none} onClick={() => attempt(remove(places))}>
        {t('organise.remove.feed')}
      </button>
    </>
  )
}
