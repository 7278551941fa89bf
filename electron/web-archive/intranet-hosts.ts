import { MINUTE } from '../../shared/time'
import { hostOf } from '../http/addresses'
import { subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { isPrivateIp, looksPrivate } from '../text/private-addresses'
import type { ArchiveNeeds } from './needs'

const JUST_NOW = 2 * MINUTE

/**
 * Records which feeds are on a private network. From outside that network their names look like lapsed domains, and
 * must not be sent to the archive.
 */
export class IntranetHosts {
  private readonly checked = new Set<string>()

  constructor(private readonly needs: Pick<ArchiveNeeds, 'background' | 'catalogue' | 'clock' | 'transport'>) {}

  /** Each feed's host is resolved once a launch, just after it has answered. */
  tick(): void {
    const { background, catalogue, clock } = this.needs
    const feeds = subscriptions(catalogue).filter(
      ({ url, lastSuccessAt }) => (lastSuccessAt ?? 0) > clock.now() - JUST_NOW && !this.checked.has(url),
    )
    if (feeds.length === 0) return
    for (const { url } of feeds) this.checked.add(url)
    background.start('Noting intranet feeds', async () => {
      for (const feed of feeds) if (!background.closing) await this.check(feed)
    })
  }

  private async check({ id, url, intranetHost }: FeedRecord): Promise<void> {
    const { catalogue, transport } = this.needs
    const host = hostOf(url)
    // A name that goes through a proxy must not leak to the local DNS.
    if (intranetHost === host || looksPrivate(url) || (await transport.proxyFor?.(url).catch(() => null))) return
    if (!(await transport.resolve(host).catch(() => [])).some(isPrivateIp)) return
    await catalogue.record((tx) => {
      if (tx.feeds.get(id)) tx.feeds.update(id, { intranetHost: host })
    })
  }
}
