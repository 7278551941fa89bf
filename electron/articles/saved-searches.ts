import type { Request } from '../../shared/contract'
import type { SavedSearch } from '../../shared/model'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { Undo } from '../runtime/undo'
import { requireWithinLimits } from './search'
import { survivingFeedId, namesIn, withPresentNames } from './search-names'

export function listSavedSearches(catalogue: Catalogue): SavedSearch[] {
  return catalogue.savedSearches.all().map(({ id, name, search, scope, names = [] }) => ({
    id,
    name,
    search: withPresentNames(catalogue, search, names),
    ...(scope && {
      scope: {
        ...scope,
        ...(scope.feedId !== undefined && { feedId: survivingFeedId(catalogue, scope.feedId) }),
        ...(scope.feedIds && { feedIds: scope.feedIds.map((each) => survivingFeedId(catalogue, each)) }),
      },
    }),
  }))
}

export function saveSearch(catalogue: Catalogue, request: Request<'saveSearch'>): Promise<SavedSearch> {
  const { id, name, search, scope } = request
  return catalogue.change(({ savedSearches }) => {
    if (id !== undefined && !savedSearches.get(id)) throw new Refusal(t('library.noSuchSearch'))
    // One that was saved before the limits can still be renamed.
    if (id === undefined) requireWithinLimits(search)
    const saved = { id: id ?? savedSearches.nextId(), name, search, ...(scope && { scope }) }
    const names = namesIn(catalogue, search)
    savedSearches.put({ ...saved, ...(names.length > 0 && { names }) })
    return saved
  })
}

export function deleteSavedSearch({ change }: Catalogue, id: number): Promise<Undo> {
  return change(({ savedSearches }) => {
    const search = savedSearches.get(id)
    if (!search) throw new Refusal(t('library.noSuchSearch'))
    savedSearches.delete(id)
    return () => change((tx) => tx.savedSearches.put(search))
  })
}
