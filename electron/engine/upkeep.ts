import { DAY, HOUR, MINUTE } from '../../shared/time'
import { lapseOldPosts } from '../articles/marks'
import { serveDuePosts } from '../articles/pace'
import { reconcile } from '../articles/reconcile'
import { applyRetention, removeWhatIsDue } from '../articles/retention'
import type { Enclosures } from '../downloads/enclosures'
import type { Space } from '../downloads/space'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { keepDailyExport } from '../subscriptions/opml/daily-exports'
import type { Context } from './context'

/** Keeps the first chores clear of the launch and its polls. */
const FIRST_RUN_DELAY = 2 * MINUTE
/** How long a chore waits for a refresh to end. A large library is nearly always refreshing, so the wait is limited. */
const LONGEST_WAIT_FOR_REFRESH = 3 * MINUTE
const KEEP_VISITS_FOR = 30 * DAY

interface Chore {
  name: string
  every: number
  /** It runs at the first tick, and does not wait for a refresh to end. */
  isUrgent?: true
  run: () => Promise<void>
}

function forgetOldRequests(catalogue: Catalogue, now: number): Promise<void> {
  return catalogue.record(({ hostHolds, visits }) => {
    for (const { id, until } of hostHolds.all()) if (until < now) hostHolds.delete(id)
    visits.forgetBefore(now - KEEP_VISITS_FOR)
  })
}

/** Housekeeping. A chore with nothing to do writes nothing. */
export class Upkeep {
  private readonly chores: (Chore & { lastRun: number })[]
  private waitingSince: number | null = null

  constructor(
    private readonly context: Context,
    { space, enclosures }: { space: Space; enclosures: Enclosures },
  ) {
    const { catalogue, articles, textStore, visibility, clock, background } = context
    async function repeatUntilDone(...steps: (() => Promise<boolean>)[]): Promise<void> {
      for (const step of steps) {
        let hasMore = articles.totals.lastId > 0
        while (hasMore && !background.closing) hasMore = await step()
      }
    }
    const finishUpgrade = (): Promise<void> =>
      repeatUntilDone(articles.writes.indexOlderAddresses, () => textStore.upgradeOlderTexts())
    async function tidy(): Promise<void> {
      await applyRetention(context)
      await removeWhatIsDue(context, visibility.ruleIds)
      await forgetOldRequests(catalogue, clock.now())
      await reconcile(context)
      await enclosures.sweep()
      await space.review()
    }
    const chores: Chore[] = [
      { name: 'Exporting subscriptions', every: HOUR, run: () => keepDailyExport(context) },
      { name: 'Copying the articles', every: 3 * HOUR, run: () => articles.renewCopy() },
      { name: 'Compacting the search index', every: HOUR, run: () => repeatUntilDone(() => textStore.compactIndex()) },
      // Until this is done, search misses some words of older articles.
      {
        name: 'Folding the search index',
        every: HOUR,
        isUrgent: true,
        run: () => repeatUntilDone(() => textStore.refoldIndex()),
      },
      { name: 'Letting old posts lapse', every: HOUR, isUrgent: true, run: () => lapseOldPosts(context) },
      { name: 'Serving older posts', every: HOUR, isUrgent: true, run: () => serveDuePosts(context) },
      { name: 'Upgrading older articles', every: DAY, run: finishUpgrade },
      { name: 'Tidying', every: DAY, run: tidy },
    ]
    this.chores = chores.map((chore) => ({
      ...chore,
      lastRun: clock.now() - chore.every + (chore.isUrgent ? 0 : FIRST_RUN_DELAY),
    }))
  }

  tick(): void {
    const { clock, background, status } = this.context
    const now = clock.now()
    const due = this.chores.filter(({ lastRun, every }) => Math.abs(now - lastRun) >= every)
    this.waitingSince = due.some(({ isUrgent }) => !isUrgent) ? (this.waitingSince ?? now) : null
    const isBusy = status.current.refresh && Math.abs(now - (this.waitingSince ?? now)) < LONGEST_WAIT_FOR_REFRESH
    for (const chore of due.filter(({ isUrgent }) => isUrgent || !isBusy)) {
      chore.lastRun = now
      background.start(chore.name, chore.run)
    }
  }
}
