import type { Connection } from '../sqlite/connection'
import { addressesOf, addressesWithKeys, indexOlderAddresses } from './addresses'
import { advanceCrawl, beginCrawl, crawlPosition, endCrawl, unseenInCrawl } from './crawls'
import { addDelivery } from './deliveries'
import {
  finishDownload,
  prioritiseDownload,
  nextDownloads,
  parkDownload,
  postponeDownload,
  queueDownloads,
  resumeDownloads,
} from './downloads'
import { buildKeys, candidatesFor, forgetContent, headersByIds, headersOf, packHeadersOf } from './headers'
import { setKeepMark } from './keep-marks'
import { copyInView, lapse, markReadUndoably, markSelectionRead, setMarks } from './marks'
import { restoreMarks } from './restore-marks'
import {
  dropMediaDownload,
  mediaDownloads,
  mediaInFile,
  mediaOf,
  putMediaDownload,
  savedMedia,
  updateMedia,
} from './media'
import { markExcerpt, markExcerpts, markWhole, wantedAmong, wantedInFeeds } from './offline'
import { linkTwins, mergeFeeds, unlinkedTwins, unmergeFeeds } from './merges'
import {
  clearedFeeds,
  countReadBefore,
  expire,
  deleteOrphanedRows,
  hasRemovable,
  idsWithText,
  inOrderOfEviction,
  wasNeverOpened,
  markOpened,
  purge,
} from './removal'
import { clearLinkLookups, linkLookups, noteLinkLookup, queueLinkLookups } from './link-lookups'
import { placeIn, setPlace } from './places'
import { changePlayQueue, playQueue } from './play-queue'
import { applyRuleEffects, newestOf, rulesAwaiting } from './rule-work'
import {
  deletePages,
  describePage,
  failedPages,
  keepPages,
  mergeDuplicate,
  noteFetchProblem,
  restorePages,
  savedDates,
  savedRecord,
} from './saved-pages'
import { articlesAt, detachArticles, storedAt, siteOfArticle, standaloneFor } from './standalone'
import { markedArticles, markImported } from './imports'
import { countStories } from './stories'
import { feedActivity, firstIds, idsForRules, listed, page, selectIds } from './timeline'
import { addTag, removeTag, starredOrTagged, tagCounts } from './tags'
import { type Totals, totalsOf } from './totals'
import { raise, type Transaction } from './transaction'
import {
  changeRuleMatches,
  disownArrivals,
  disownArticles,
  feedFacts,
  matchesOfRule,
  reclaimArrivals,
  setFeedFacts,
} from './visibility'
import { highlightReads, highlightWrites } from './highlight-jobs'
import { syncReads, syncWrites } from './sync-jobs'

export interface Overview {
  feeds: ReturnType<typeof feedFacts>
  totals: Totals
}

export const overview = (db: Connection, now: number): Overview => ({ feeds: feedFacts(db), totals: totalsOf(db, now) })

/** Each runs in one read transaction. The main thread calls them as `articles.reads.NAME`. */
export const reads = {
  overview,
  totalsOf,
  page,
  firstIds,
  listed,
  placeIn,
  playQueue,
  addressesOf,
  addressesWithKeys,
  selectIds,
  countStories,
  idsForRules,
  headersOf,
  packHeadersOf,
  headersByIds,
  candidatesFor,
  articlesAt,
  storedAt,
  copyInView,
  savedRecord,
  savedDates,
  failedPages,
  linkLookups,
  standaloneFor,
  siteOfArticle,
  matchesOfRule,
  rulesAwaiting,
  newestOf,
  tagCounts,
  feedActivity,
  starredOrTagged,
  markedArticles,
  nextDownloads,
  crawlPosition,
  unseenInCrawl,
  mediaOf,
  mediaInFile,
  savedMedia,
  mediaDownloads,
  wantedInFeeds,
  wantedAmong,
  unlinkedTwins,
  countReadBefore,
  hasRemovable,
  clearedFeeds,
  idsWithText,
  inOrderOfEviction,
  wasNeverOpened,
  ...syncReads,
  ...highlightReads,
}

/** Each takes the transaction, and is durable when it returns. These are `articles.writes.NAME`. */
export const writes = {
  addDelivery,
  detachArticles,
  buildKeys,
  forgetContent,
  setMarks,
  markSelectionRead,
  markReadUndoably,
  restoreMarks,
  lapse,
  setKeepMark,
  keepPages,
  describePage,
  noteFetchProblem,
  queueLinkLookups,
  noteLinkLookup,
  clearLinkLookups,
  mergeDuplicate,
  deletePages,
  restorePages,
  prioritiseDownload,
  setPlace,
  changePlayQueue,
  indexOlderAddresses,
  ...syncWrites,
  ...highlightWrites,
  addTag,
  markImported,
  removeTag,
  applyRuleEffects,
  setFeedFacts,
  changeRuleMatches,
  disownArrivals,
  disownArticles,
  reclaimArrivals,
  queueDownloads,
  parkDownload,
  postponeDownload,
  finishDownload,
  resumeDownloads,
  beginCrawl,
  advanceCrawl,
  endCrawl,
  updateMedia,
  putMediaDownload,
  dropMediaDownload,
  markWhole,
  markExcerpt,
  markExcerpts,
  mergeFeeds,
  unmergeFeeds,
  linkTwins,
  expire,
  markOpened,
  purge,
  deleteOrphanedRows,
  /** A test write, to find out whether the disk is writable again. */
  tryDisk: ({ db }: Transaction): number => raise(db, 'writes'),
}
