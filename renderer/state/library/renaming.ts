import { t } from '../../../shared/translate'
import type { Item } from '../navigation/place'
import { reader } from '../reader'
import { offerUndo } from '../toasts'
import { nameOf } from './places'
import { useLibrary } from './store'

/** Returns the resulting name. A feed with an empty name takes the publisher's title. */
async function setName({ kind, id }: Item, name: string): Promise<string> {
  if (kind === 'feed') {
    await reader.updateFeed({ feedId: id, title: name })
    return (await reader.getFeed({ feedId: id })).title
  }
  if (kind === 'tag') return reader.renameTag({ id, name }).then(() => name)
  const saved = useLibrary.getState().searches.find((search) => search.id === id)
  await (kind === 'folder' ? reader.updateFolder({ id, name }) : reader.saveSearch({ search: '', ...saved, id, name }))
  return name
}

export async function rename(item: Item, name: string): Promise<void> {
  const before = nameOf(item) ?? ''
  const after = await setName(item, name)
  if (after !== before) offerUndo(t('organise.renamed', { from: before, to: after }), () => setName(item, before))
}
