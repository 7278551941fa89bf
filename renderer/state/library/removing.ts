import { t } from '../../../shared/translate'
import { idsOf, type Item } from '../navigation/place'
import { reader } from '../reader'
import { offerUndo } from '../toasts'
import { nameOf } from './places'

function describe(items: Item[]): string {
  const [first] = items
  const allFeeds = items.every(({ kind }) => kind === 'feed')
  if (!first || items.length > 1)
    return t(allFeeds ? 'organise.unsubscribedSeveral' : 'organise.removedSeveral', { count: items.length })
  return t(allFeeds ? 'organise.unsubscribed' : 'organise.deleted', { name: nameOf(first) ?? '' })
}

function describeWithRules(items: Item[], name: string, rules: number): string {
  if (items.length > 1) return t('rules.severalDeleted', { items: items.length, count: rules })
  return t(items[0]?.kind === 'tag' ? 'rules.tagDeleted' : 'rules.folderDeleted', { name, count: rules })
}

export async function remove(items: Item[]): Promise<void> {
  const message = describe(items)
  const name = (items[0] && nameOf(items[0])) ?? ''
  const feedIds = idsOf(items, 'feed')
  const undos: { undoId: number; rules?: number }[] = []
  // Undo in reverse order, so that a folder is restored before its feeds.
  const undo = async (): Promise<void> => {
    for (const each of undos.toReversed()) await reader.undo(each)
  }
  try {
    if (feedIds.length > 0) undos.push(await reader.unsubscribe({ feedIds }))
    for (const id of idsOf(items, 'folder')) undos.push(await reader.deleteFolder({ id }))
    for (const id of idsOf(items, 'search')) undos.push(await reader.deleteSavedSearch({ id }))
    for (const id of idsOf(items, 'tag')) undos.push(await reader.deleteTag({ id }))
  } catch (error) {
    await undo()
    throw error
  }
  const rules = undos.reduce((sum, each) => sum + (each.rules ?? 0), 0)
  offerUndo(rules > 0 ? describeWithRules(items, name, rules) : message, undo)
}
