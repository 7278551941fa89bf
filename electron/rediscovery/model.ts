import type { Comparison } from '../articles/identity/compare-posts'
import type { FeedProfile } from '../sources/discovery/visit-model'
import type { MoveEvidence, Situation } from '../storage/catalogue/move-records'
import type { KnownFeed } from '../subscriptions/moves/known-feed'
import type { MoveParts } from '../subscriptions/moves/moves'
import type { AskingNeeds } from './ask-site'

export type RediscoveryParts = MoveParts & AskingNeeds

export interface OldFeed extends KnownFeed {
  situation: Situation
  /** Its latest posts are still at their addresses, on the candidate's site. */
  keepsPages?: boolean
}

export interface Candidate extends FeedProfile {
  url: string
}

export interface Judgement {
  verdict: 'adopt' | 'suggest' | 'ignore'
  evidence: MoveEvidence & Comparison & { wider: boolean; frozen: boolean }
}
