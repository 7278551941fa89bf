import type { FeedId, MoveId, TagId } from '../../../shared/model'
import type { PostSite } from '../../storage/articles/standalone'

/** Work on articles that a catalogue change requires. It is recorded with the change, and is safe to repeat. */
export type IntendedWork =
  | { kind: 'merge'; moveId: MoveId; feedId: FeedId; absorbedId: FeedId }
  /**
   * `arrival` and `at` are the batch number and the time of the merge. `isRedone` is set when it is repeated after a
   * repair.
   */
  | {
      kind: 'unmerge'
      moveId: MoveId
      feedId: FeedId
      absorbedId: FeedId
      arrival: number
      at: number
      isRedone?: true
    }
  /** Hides the articles that arrived after that batch, because they are another blog's. */
  | { kind: 'disown'; feedId: FeedId; arrival: number }
  | { kind: 'reclaim'; feedId: FeedId }
  /** Makes a feed's articles standalone. */
  | { kind: 'detach'; feedId: FeedId; site: PostSite }
  /** Takes a deleted tag off its articles. */
  | { kind: 'untag'; tagId: TagId }
  | { kind: 'complete-upgrade' }

export type Intent = IntendedWork & { id: number }
