import type { ArticleId } from '../../shared/model'
import type { CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import type { Stores } from '../storage/stores'

const MEGABYTE = 1_000_000
/** Eviction goes down to this share of the cap, so that it does not run for every picture. */
export const EVICTION_TARGET = 0.9

/** `Infinity` for no cap. */
export const capBytes = (megabytes: number | null): number => (megabytes ?? Infinity) * MEGABYTE

/** In megabytes. A cap that was lowered takes effect after the same wait as any removal. */
export function capInForce(catalogue: CatalogueView): number | null {
  const chosen = catalogue.settings().pictureCapMegabytes
  const former = catalogue.removalState().formerPictureCap
  return former && capBytes(former.megabytes) > capBytes(chosen) ? former.megabytes : chosen
}

/** Call it before the new cap is saved. */
export function delayPictureCap(tx: Transaction, megabytes: number | null): void {
  const inForce = capInForce(tx)
  const isLower = capBytes(megabytes) < capBytes(inForce)
  tx.saveRemovalState({ formerPictureCap: isLower ? { megabytes: inForce, day: tx.removalState().day + 1 } : null })
}

/**
 * The articles whose pictures may be evicted, in eviction order. Failing feeds are exempt: their pictures may be gone
 * for good.
 */
export function evictionOrder(
  { catalogue, articles }: Pick<Stores, 'catalogue' | 'articles'>,
  ids: Uint32Array,
): Promise<ArticleId[]> {
  const failing = catalogue.feeds.all().flatMap(({ id, failure }) => (failure ? [id] : []))
  return articles.reads.inOrderOfEviction(ids, failing)
}

/** How many bytes of pictures this cap would remove now. */
export async function previewEviction(stores: Stores, megabytes: number): Promise<number> {
  const { reads } = stores.textStore
  const [used, cap] = [(await reads.spaceUsed()).pictures, capBytes(megabytes)]
  if (used <= cap) return 0
  const evictable = await reads.evictableBytes(await evictionOrder(stores, await reads.illustratedArticles()))
  return Math.min(evictable, used - cap * EVICTION_TARGET)
}

/** Records that an article has been opened. Old posts arrive read, and their pictures are evicted first until then. */
export async function noteOpened({ articles }: Pick<Stores, 'articles'>, id: ArticleId): Promise<void> {
  // The store reports a failed write itself.
  if (await articles.reads.wasNeverOpened(id)) await articles.writes.markOpened(id).catch(() => {})
}
