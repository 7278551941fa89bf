import { limits } from '../../shared/limits'
import type { ArticleId } from '../../shared/model'
import { capBytes, capInForce, EVICTION_TARGET, evictionOrder } from '../articles/picture-cap'
import { isNearlyFull, type MeasureDisk } from '../runtime/disk'
import type { StatusBoard } from '../runtime/status-board'
import type { Stores } from '../storage/stores'

/** Tracks the space that pictures take. It enforces the reader's cap, shows a notice if there is none, and checks the disk. */
export class Space {
  /** An upper bound, in bytes; `null` until measured. */
  private usedAtMost: number | null = null
  /** If pictures that cannot be evicted fill the cap, the next eviction waits until pictures have grown past this. */
  private nextEvictionAt = 0

  constructor(
    private readonly needs: Stores & { status: StatusBoard; measureDisk: MeasureDisk },
    private readonly onEvicted: () => void,
  ) {}

  /** Also updates the status that the window shows. */
  async isDiskNearlyFull(): Promise<boolean> {
    const diskNearlyFull = isNearlyFull(await this.needs.measureDisk())
    this.needs.status.set({ diskNearlyFull })
    return diskNearlyFull
  }

  /** False if the cap would evict the article's pictures straight away. They are then fetched when it is opened. */
  async hasRoomFor(id: ArticleId): Promise<boolean> {
    const target = capBytes(this.needs.catalogue.settings().pictureCapMegabytes) * EVICTION_TARGET
    if (target === Infinity || (this.usedAtMost ?? (await this.measure())) < target) return true
    return (await evictionOrder(this.needs, Uint32Array.of(id))).length === 0
  }

  async noteStored(bytes: number): Promise<void> {
    const used = this.usedAtMost === null ? await this.measure() : (this.usedAtMost += bytes)
    const isOverCap = used > Math.max(capBytes(capInForce(this.needs.catalogue)), this.nextEvictionAt)
    if (isOverCap || this.isNoticeDue() !== this.needs.status.current.manyPictures) await this.review()
  }

  /** Measures the pictures, and evicts some if they are over the cap. */
  async review(): Promise<void> {
    const { catalogue, textStore } = this.needs
    const cap = capBytes(capInForce(catalogue))
    const [used, headroom] = [await this.measure(), cap * (1 - EVICTION_TARGET)]
    this.nextEvictionAt = 0
    if (used > cap) {
      // Pictures that arrive meanwhile start no second eviction.
      this.nextEvictionAt = used + headroom
      const order = await evictionOrder(this.needs, await textStore.reads.illustratedArticles())
      await textStore.writes.evictPictures(order, cap * EVICTION_TARGET)
      this.nextEvictionAt = (await this.measure()) + headroom
      this.onEvicted()
    }
    this.showNotice()
  }

  showNotice(): void {
    this.needs.status.set({ manyPictures: this.isNoticeDue() })
  }

  async dismissNotice(): Promise<void> {
    await this.needs.catalogue.change((tx) => tx.saveRemovalState({ wasToldOfPictures: true }))
    this.showNotice()
  }

  private isNoticeDue(): boolean {
    const { catalogue } = this.needs
    const hasChosen = catalogue.settings().pictureCapMegabytes !== null || catalogue.removalState().wasToldOfPictures
    return !hasChosen && (this.usedAtMost ?? 0) > limits.pictureNoticeBytes
  }

  private async measure(): Promise<number> {
    return (this.usedAtMost = (await this.needs.textStore.reads.spaceUsed()).pictures)
  }
}
