import { Mutex } from 'async-mutex'
import { readableHost } from '../../shared/readable-host'
import type { FeedId } from '../../shared/model'
import { hostOf } from '../http/addresses'
import type { StoredHeader } from '../storage/articles/headers'
import type { TwinPair } from '../storage/articles/merges'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { Intent } from '../storage/catalogue/intents'
import type { Stores } from '../storage/stores'
import type { Remote } from '../workers/remote'
import type { matchPosts } from './identity/match-posts'
import { finishUpgrade } from './finish-upgrade'
import { restoreSetAside } from './pace'

interface IntentNeeds extends Stores {
  reading: Remote<{ matchPosts: typeof matchPosts }>
}

type Pair = [own: StoredHeader, other: StoredHeader]

/** When a feed is merged, its rules move to the surviving feed. Undoing the merge moves them back. */
function rescopeRules({ rules }: Transaction, intent: Intent): void {
  if (intent.kind !== 'merge' && intent.kind !== 'unmerge') return
  const { moveId, feedId, absorbedId } = intent
  for (const { id, scope, beforeMerges = [] } of rules.all()) {
    const [last, scopeHistory] = [beforeMerges.at(-1), [...beforeMerges, { moveId, scope }]]
    if (intent.kind === 'unmerge') {
      if (last?.moveId === moveId) rules.update(id, { scope: last.scope, beforeMerges: beforeMerges.slice(0, -1) })
    } else if (scope.kind === 'feed' && scope.id === absorbedId) {
      rules.update(id, { scope: { kind: 'feed', id: feedId }, beforeMerges: scopeHistory })
    } else if (scope.kind === 'feeds' && scope.ids.includes(absorbedId)) {
      const ids = [...new Set(scope.ids.map((each) => (each === absorbedId ? feedId : each)))]
      rules.update(id, { scope: { kind: 'feeds', ids }, beforeMerges: scopeHistory })
    }
  }
}

/** Carries out the changes to articles that the catalogue has recorded as pending, either at once or after a crash. */
export class Intents {
  private readonly mutex = new Mutex()

  constructor(private readonly needs: IntentNeeds) {}

  /** Runs all pending intents, oldest first. With `feedId`, does nothing unless one of them concerns that feed. */
  async finish(feedId?: FeedId): Promise<void> {
    const { intents, record, database } = this.needs.catalogue
    const concerns = (intent: Intent): boolean =>
      feedId === undefined ||
      !('feedId' in intent) ||
      intent.feedId === feedId ||
      Reflect.get(intent, 'absorbedId') === feedId
    if (!intents.all().some(concerns)) return
    await this.mutex.runExclusive(async () => {
      // An intent must be on disk before it is acted on.
      await database.flush()
      for (const intent of intents.all()) {
        await this.perform(intent)
        await record((tx) => {
          rescopeRules(tx, intent)
          tx.intents.delete(intent.id)
        })
      }
    })
  }

  private async perform(intent: Intent): Promise<void> {
    const { writes } = this.needs.articles
    switch (intent.kind) {
      case 'merge':
        return this.merge(intent)
      case 'unmerge':
        return this.unmerge(intent)
      case 'disown':
        return writes.disownArrivals(intent.feedId, intent.arrival)
      case 'reclaim':
        return writes.reclaimArrivals(intent.feedId)
      case 'detach': {
        const { site } = intent
        return writes.detachArticles(intent.feedId, { ...site, title: site.title || readableHost(hostOf(site.source)) })
      }
      case 'untag':
        await writes.removeTag(intent.tagId)
        return
      case 'complete-upgrade':
        return finishUpgrade(this.needs, (ours, theirs) => this.pairUp(ours, theirs))
    }
  }

  private async unmerge(intent: Intent & { kind: 'unmerge' }): Promise<void> {
    const { articles, catalogue } = this.needs
    await articles.writes.unmergeFeeds({ ...intent, keptId: intent.feedId }, intent)
    // A pace on the merged feed set aside the posts of both, and stays with only one.
    for (const id of [intent.feedId, intent.absorbedId])
      if (!catalogue.feeds.get(id)?.pace) await restoreSetAside(this.needs, id)
  }

  private async pairUp(ours: StoredHeader[], theirs: StoredHeader[]): Promise<Pair[]> {
    const matches = await this.needs.reading.matchPosts(ours, theirs, { moved: true })
    return theirs.flatMap((other, index): Pair[] => {
      const match = matches[index]
      const own = typeof match === 'number' ? ours[match] : undefined
      return own ? [[own, other]] : []
    })
  }

  private async merge({ moveId, feedId, absorbedId }: Intent & { kind: 'merge' }): Promise<void> {
    const { articles, textStore } = this.needs
    const found = await this.pairUp(await articles.reads.headersOf(feedId), await articles.reads.headersOf(absorbedId))
    const isLost = ({ purged, disowned }: StoredHeader): boolean => purged || disowned
    const pairs = found.map(([own, other]): TwinPair => {
      return isLost(own) && !isLost(other) ? { survivor: other.id, twin: own.id } : { survivor: own.id, twin: other.id }
    })
    await textStore.writes.takeFullerTexts(pairs)
    await articles.writes.mergeFeeds({ moveId, keptId: feedId, absorbedId }, pairs)
  }
}
