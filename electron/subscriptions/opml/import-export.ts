import { inMegabytes, limits } from '../../../shared/limits'
import type { FeedId, ImportReport } from '../../../shared/model'
import { say, t } from '../../../shared/translate'
import type { Clock } from '../../runtime/clock'
import type { Remote } from '../../workers/remote'
import { readTypedAddress } from '../../sources/discovery/typed-address'
import { addressKey, requestAddress } from '../../http/addresses'
import { Refusal } from '../../runtime/refusal'
import type { Catalogue, CatalogueView, Transaction } from '../../storage/catalogue/catalogue'
import type { Secrets } from '../../runtime/secrets'
import { sealCredentials, type StoredCredentials } from '../../http/credentials'
import { subscriptions, titleOf } from '../../storage/catalogue/feeds'
import { kindOf } from '../../storage/catalogue/sources'
import { addSubscription } from '../add-subscription'
import { folderAt } from '../folders'
import { lineage } from '../../storage/catalogue/folders'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { OpmlFeed } from './model'
import type { readOpml } from './read-opml'
import { writeOpml } from './write-opml'

interface ImportNeeds {
  catalogue: Catalogue
  clock: Clock
  secrets: Secrets
  reading: Remote<{ readOpml: typeof readOpml }>
}

async function credentialsIn(secrets: Secrets, { url }: OpmlFeed): Promise<StoredCredentials | null> {
  const typed = readTypedAddress(url)
  const address = requestAddress(url)
  return address && typed.kind === 'addresses' && typed.credentials
    ? sealCredentials(secrets, typed.credentials, address)
    : null
}

function addFeed(
  tx: Transaction,
  { clock }: ImportNeeds,
  url: string,
  entry: OpmlFeed,
  credentials: StoredCredentials | null,
): FeedId {
  const folderId = folderAt(tx, entry.folder)
  const homepage = requestAddress(entry.homepage ?? '')
  const isNamed = entry.title !== '' && requestAddress(entry.title) !== url
  const now = clock.now()
  const fields = { folderId, nextCheckAt: now, ...(credentials && { credentials }) }
  const initial: Partial<FeedRecord> = {
    customTitle: isNamed ? entry.title : null,
    ...(homepage && homepage !== url && { homepage, homepageSource: 'opml', importedHomepage: homepage }),
    ...(entry.isPage && { homepage: homepage ?? url, homepageSource: 'user' }),
  }
  return addSubscription(tx, now, { url, kind: entry.isPage ? 'page' : 'feed', fields, initial }).id
}

/** Adds the file's feeds without any request. The caller polls them afterwards. */
export async function importOpml(
  needs: ImportNeeds,
  bytes: Uint8Array,
): Promise<{ report: ImportReport; ids: FeedId[] }> {
  const { catalogue, reading } = needs
  if (bytes.length > limits.documentBytes)
    throw new Refusal(t('library.fileTooLarge', { megabytes: inMegabytes(limits.documentBytes) }))
  const opml = await reading.readOpml(bytes)
  if (opml.kind === 'unreadable') throw new Refusal(opml.message)
  const logins = await Promise.all(opml.feeds.map((entry) => credentialsIn(needs.secrets, entry)))
  return catalogue.change((tx) => {
    // Former addresses count as duplicates too, since an old export lists feeds that have since moved.
    const known = new Set(subscriptions(tx).flatMap((feed) => feed.addresses.map(({ url }) => addressKey(url))))
    const report: ImportReport = {
      added: 0,
      duplicates: 0,
      repeated: [],
      skipped: opml.skipped.map(({ title, reason }) => ({ title: say(title), reason: say(reason) })),
    }
    const ids: FeedId[] = []
    const added = new Map<string, OpmlFeed>()
    for (const path of opml.folders) folderAt(tx, path)
    for (const [index, entry] of opml.feeds.entries()) {
      const url = requestAddress(entry.url)
      if (!url) report.skipped.push({ title: entry.title, reason: t('library.notAWebAddress') })
      else if (known.has(addressKey(url))) {
        report.duplicates += 1
        const first = added.get(addressKey(url))
        if (first) report.repeated.push({ title: first.title || url, keptIn: first.folder, alsoIn: entry.folder })
      } else {
        added.set(addressKey(url), entry)
        known.add(addressKey(url))
        report.added = ids.push(addFeed(tx, needs, url, entry, logins[index] ?? null))
      }
    }
    return { report, ids }
  })
}

export function exportOpml(catalogue: CatalogueView): string {
  const pathOf = (id: number | null): string[] => lineage(catalogue, id).map(({ name }) => name)
  const feeds = subscriptions(catalogue).map((feed) => {
    return {
      url: feed.url,
      title: titleOf(feed),
      homepage: feed.homepage,
      isPage: !kindOf(feed).isFeed,
      folder: pathOf(feed.folderId),
    }
  })
  return writeOpml(
    feeds,
    catalogue.folders.all().map(({ id }) => pathOf(id)),
  )
}
