import type { HostHolds } from '../../http/http-client'
import type { Catalogue } from './catalogue'

/** A hold takes effect at once, and survives a restart once `save` has stored it. */
export function storedHolds(catalogue: Catalogue, save: (change: () => Promise<unknown>) => void): HostHolds {
  const latest = new Map<string, number>()
  return {
    until: (host) => latest.get(host) ?? catalogue.hostHolds.get(host)?.until ?? null,
    hold(host, until) {
      latest.set(host, until)
      save(() => catalogue.record((tx) => tx.hostHolds.put({ id: host, until })))
    },
  }
}
