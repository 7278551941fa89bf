import { SECOND } from '../../../shared/time'
import type { Entry, EntryPage } from './replies'

export const LIST_FILTERS = {
  all: {},
  unread: { status: 'unread' },
  read: { status: 'read' },
  starred: { starred: 'true' },
}

type MarkedList = 'unread' | 'starred'
type Filter = Record<string, string>

interface Entries {
  first(filter: Filter): Promise<EntryPage>
  all(filter: Filter): AsyncIterable<Entry>
}

const belongs = (entry: Entry, list: MarkedList): boolean => (list === 'unread' ? !entry.read : entry.starred)

/**
 * The ids of the unread and the starred entries, for Miniflux before 2.3.2, which lists entries only with their texts.
 * Each list is read once, and then kept up to date from the entries that have changed.
 */
export class MarkedEntries {
  private readonly known = new Map<MarkedList, { ids: Set<string>; changedAt: number }>()

  constructor(private readonly entries: Entries) {}

  async ids(list: MarkedList): Promise<string[]> {
    const earlier = this.known.get(list)
    // A failure halfway must not leave a partial list in the cache.
    this.known.delete(list)
    const changedAt = (await this.entries.first({ order: 'changed_at', direction: 'desc' })).entries[0]?.changedAt ?? 0
    let ids = earlier?.ids
    if (earlier && changedAt > earlier.changedAt) {
      // The filter counts in whole seconds.
      const since = String(Math.floor(earlier.changedAt / SECOND) - 1)
      for await (const entry of this.entries.all({ changed_after: since })) {
        if (belongs(entry, list)) earlier.ids.add(entry.id)
        else earlier.ids.delete(entry.id)
      }
    }
    // Deletions and a restore from a backup do not show as changes, so check the date and the count too.
    const wentBack = earlier && changedAt < earlier.changedAt
    if (!ids || wentBack || ids.size !== (await this.entries.first(LIST_FILTERS[list])).total)
      ids = new Set(await Array.fromAsync(this.entries.all(LIST_FILTERS[list]), ({ id }) => id))
    this.known.set(list, { ids, changedAt })
    return [...ids].toSorted().toReversed()
  }
}
