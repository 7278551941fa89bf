import { crawlLimits, FAULT_DELAY } from '../backfill/limits'
import { isHeld } from '../http/headers'
import type { LinkLookups } from '../storage/articles/link-lookups'
import type { ArchiveNeeds } from './needs'
import { recoverText } from './recover-article'

/**
 * Looks in the web archive for every saved page whose link is dead. Its queue is stored, so it resumes after a restart.
 */
export class DeadLinks {
  private running: AbortController | null = null
  private mayHaveWork = true
  private resumesAt: number | null = null

  constructor(private readonly needs: ArchiveNeeds) {}

  async start(): Promise<{ count: number }> {
    const { articles } = this.needs
    await articles.writes.queueLinkLookups()
    const lookups = await articles.reads.linkLookups()
    this.mayHaveWork = true
    this.resumesAt = null
    this.show(lookups)
    this.tick()
    return { count: lookups.waiting }
  }

  /** Also dismisses the report of a finished search. */
  async stop(): Promise<void> {
    this.running?.abort()
    await this.needs.articles.writes.clearLinkLookups()
    this.needs.status.set({ deadLinks: null })
  }

  tick(): void {
    const { articles, background, clock, status } = this.needs
    if (this.running || !this.mayHaveWork || articles.counts.saved === 0) return
    if (!status.current.online || isHeld(this.resumesAt, clock.now())) return
    const controller = (this.running = new AbortController())
    background.start('Looking up dead links', async () => {
      try {
        await this.run(controller.signal)
      } catch (error) {
        this.resumesAt = clock.now() + FAULT_DELAY
        throw error
      } finally {
        this.running = null
      }
    })
  }

  private async run(signal: AbortSignal): Promise<void> {
    const { articles, background } = this.needs
    this.resumesAt = null
    while (!background.closing) {
      const lookups = await articles.reads.linkLookups()
      if (signal.aborted) return
      this.show(lookups)
      this.mayHaveWork = lookups.next !== null
      if (!lookups.next) return
      const { id, failures } = lookups.next
      const isWanted = (await articles.reads.savedRecord(id))?.problem
      const outcome = isWanted ? await recoverText(this.needs, id, { priority: 'backfill', signal }) : null
      if (signal.aborted || background.closing) return
      if (outcome?.kind === 'wait') {
        this.resumesAt = outcome.until
        return this.show(lookups)
      }
      const triesAgain = outcome?.kind === 'failed' && failures + 1 < crawlLimits.tries
      const hasText = (await this.needs.textStore.reads.article(id))?.hasWholeText === true
      await articles.writes.noteLinkLookup(id, triesAgain ? null : hasText)
    }
  }

  private show({ total, waiting, recovered }: LinkLookups): void {
    this.needs.status.set({ deadLinks: total > 0 ? { total, waiting, recovered, resumesAt: this.resumesAt } : null })
  }
}
