import { takeUnreadItems } from './marks'
import { itemsToSilence, noteSilenced, reinstateItems, supersedeItems } from './sync-copies'
import {
  changedSyncIds,
  forgetSkippedItems,
  forgetSyncItems,
  noteSyncItemsGone,
  postsNotOnServer,
  recordSyncItems,
  syncItems,
  syncItemsOf,
  syncItemsOfArticles,
  unknownSyncIds,
  sampleSyncItems,
} from './sync-items'
import { agreedLabels, countWaitingTags, noteLabel, syncedTags } from './sync-labels'
import { countWaitingMarks, emptyOutbox, finishMarkBatch, nextMarkBatch } from './sync-outbox'

export const syncReads = {
  syncItems,
  syncItemsOf,
  syncItemsOfArticles,
  unknownSyncIds,
  changedSyncIds,
  sampleSyncItems,
  postsNotOnServer,
  itemsToSilence,
  countWaitingMarks,
  nextMarkBatch,
  agreedLabels,
  syncedTags,
  countWaitingTags,
}

export const syncWrites = {
  recordSyncItems,
  takeUnreadItems,
  noteSyncItemsGone,
  forgetSyncItems,
  forgetSkippedItems,
  supersedeItems,
  reinstateItems,
  noteSilenced,
  finishMarkBatch,
  emptyOutbox,
  noteLabel,
}
