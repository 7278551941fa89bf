import type { FolderId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { currentQuery } from '../../state/articles/query'
import { showDialog } from '../../state/dialogs/store'
import { setExpanded } from '../../state/library/collapsed'
import { nameOf } from '../../state/library/places'
import { rename } from '../../state/library/renaming'
import { reloadFolders, reloadSearches } from '../../state/library/store'
import type { Item } from '../../state/navigation/place'
import { goTo } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { offerUndo } from '../../state/toasts'

export function askToRename(item: Item): void {
  showDialog({
    kind: 'name',
    title: t(`organise.renameTitles.${item.kind}`),
    action: t('organise.rename'),
    initial: nameOf(item) ?? '',
    whenEmpty: item.kind === 'feed' ? t('organise.publisherName') : undefined,
    save: (name) => rename(item, name),
  })
}

export function askForNewFolder(parentId: FolderId | null): void {
  const save = async (name: string): Promise<void> => {
    const { id } = await reader.createFolder({ name, parentId })
    offerUndo(t('organise.created', { name }), () => reader.deleteFolder({ id }))
    await reloadFolders()
    if (parentId !== null) setExpanded(parentId, true)
  }
  showDialog({ kind: 'name', title: t('organise.newFolder'), action: t('organise.create'), initial: '', save })
}

/** A search may be a whole pasted paragraph, which is too long for a name. */
const SUGGESTED_NAME_LENGTH = 100

/** Saves the current search, with its scope if "This view" is on. The Unread only filter is not saved. */
export function askToSaveSearch(): void {
  const { search = '', unreadOnly: _, ...scope } = currentQuery()?.scope ?? {}
  const save = async (name: string): Promise<void> => {
    const { id } = await reader.saveSearch({ name, search, scope })
    offerUndo(t('organise.created', { name }), () => reader.deleteSavedSearch({ id }))
    await reloadSearches()
    goTo({ kind: 'search', id })
  }
  const initial = search.slice(0, SUGGESTED_NAME_LENGTH).toWellFormed()
  showDialog({ kind: 'name', title: t('organise.saveSearch'), action: t('common.save'), initial, save })
}
