import { Mutex } from 'async-mutex'
import type { FeedId } from '../../shared/model'

/** A mutex for each feed. Ingest, moves and merges all read a feed's articles, await, and then write. */
export class FeedLocks {
  private readonly mutexes = new Map<FeedId, Mutex>()

  /** Locks are taken in order of id, so that two holders never wait for each other. */
  async hold<Result>(ids: FeedId[], work: () => Promise<Result>): Promise<Result> {
    const releases: (() => void)[] = []
    try {
      for (const id of [...new Set(ids)].toSorted((a, b) => a - b)) {
        const mutex = this.mutexes.get(id) ?? new Mutex()
        this.mutexes.set(id, mutex)
        releases.push(await mutex.acquire())
      }
      return await work()
    } finally {
      for (const release of releases) release()
    }
  }

  /** Resolves once every feed that is locked now has been unlocked. */
  async released(): Promise<void> {
    await Promise.all(this.mutexes.values().map((mutex) => mutex.runExclusive(() => {})))
  }
}
