import { idleStatus } from '../../shared/idle-status'
import type { EpisodeProgress, Status } from '../../shared/model'
import { say, type Words } from '../../shared/translate'
import { wordsOf } from './refusal'

type Store = 'catalogue' | 'articles' | 'textStore'

/** The status as it is kept, so that it follows a change of language. */
interface UntranslatedStatus extends Omit<
  Status,
  'outage' | 'episodes' | 'storageProblem' | 'repairs' | 'notesFolder'
> {
  outage?: Words | null
  episodes: (Omit<EpisodeProgress, 'problem'> & { problem: Words | null })[]
  storageProblem: Words | null
  repairs: Words[]
  notesFolder: { path: string; problem: Words | null } | null
}

/** The engine's current activity and problems, as the window shows them. */
export class StatusBoard {
  current: UntranslatedStatus = idleStatus
  onChange: () => void = () => {}
  /** Set when the disk refuses a write. It outlasts the banner, until the work that failed has been started again. */
  wasRefused = false
  private readonly problems = new Map<Store, Words>()

  /** The status in the current language. */
  view(): Status {
    const { outage, episodes, storageProblem, repairs, notesFolder } = this.current
    return {
      ...this.current,
      outage: outage && say(outage),
      episodes: episodes.map((episode) => ({ ...episode, problem: episode.problem && say(episode.problem) })),
      storageProblem: storageProblem && say(storageProblem),
      repairs: repairs.map(say),
      notesFolder: notesFolder && { ...notesFolder, problem: notesFolder.problem && say(notesFolder.problem) },
    }
  }

  set(fields: Partial<UntranslatedStatus>): void {
    const next = { ...this.current, ...fields }
    if (JSON.stringify(next) === JSON.stringify(this.current)) return
    this.current = next
    this.onChange()
  }

  addRepairs(repairs: Words[]): void {
    this.set({ repairs: [...this.current.repairs, ...repairs] })
  }

  isRefusing(store: Store): boolean {
    return this.problems.has(store)
  }

  /** Records a store's failure, or with `null` its recovery. Each store is tracked separately. */
  reportStorage(store: Store, failure: Error | null): void {
    this.wasRefused ||= failure !== null
    if (failure) this.problems.set(store, wordsOf(failure))
    else if (!this.problems.delete(store)) return
    this.set({ storageProblem: this.problems.values().next().value ?? null })
  }
}
