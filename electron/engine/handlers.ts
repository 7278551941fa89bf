import type { EngineCallName, Handlers } from '../../shared/contract'
import { type Article, NO_FEED } from '../../shared/model'
import { createTag, deleteTag, listTags, renameTag, setTagged } from '../articles/tags'
import type { DownloadQueue } from '../downloads/download-queue'
import type { OfflineAudit } from '../downloads/offline-audit'
import type { OpenedExcerpts } from '../downloads/opened-excerpts'
import type { Space } from '../downloads/space'
import { noteOpened } from '../articles/picture-cap'
import type { Context } from './context'
import { findPasswordOrigin, updateFeed, updateFeeds } from '../subscriptions/edit-feeds'
import type { Backfill } from '../backfill/backfill'
import { dismissStandIn } from '../polling/feed/stand-in'
import { chaptersOf } from '../downloads/episode-chapters'
import type { Enclosures } from '../downloads/enclosures'
import { listFeedFigures } from '../subscriptions/feed-figures'
import { feedDetails, feedViews } from './feed-views'
import { requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import { createFolder, deleteFolder, moveItems, updateFolder } from '../subscriptions/folders'
import { addHighlight, deleteHighlight, updateHighlight } from '../articles/highlights/edit-highlights'
import { listHighlights } from '../articles/highlights/list-highlights'
import type { NotesFolder } from '../exports/highlights/notes-folder'
import { improveText } from '../articles/improve-text'
import { getArticle, listArrivals, listArticles } from '../articles/list-articles'
import { findStoredPosts, listLinkingPosts } from '../articles/links'
import { lapseOldPosts, markAllRead, markAllUnread, markRead } from '../articles/marks'
import { continueReading, setPace } from '../articles/pace'
import { exportOpml, importOpml } from '../subscriptions/opml/import-export'
import { previewRemoval } from '../articles/retention'
import { deleteRule, previewRule, saveRule } from '../articles/rules'
import { deleteSavedSearch, listSavedSearches, saveSearch } from '../articles/saved-searches'
import { SavedPages } from '../saving/saved-pages'
import { askForProxyPassword } from './proxy-login'
import { updateSettings } from './settings'
import { Subscriber } from '../subscriptions/subscribe'
import { UndoHistory } from '../runtime/undo'
import { unsubscribe } from '../subscriptions/unsubscribe'
import type { ChangesLists } from '../polling/changes-lists'
import type { Scheduler } from '../polling/scheduler'
import { acceptMove, listMoves, rejectMove, undoMove } from '../subscriptions/moves/moves'
import { isInsecure, serverAddresses } from '../sync/backend/find-server'
import { setFeedsSent } from '../sync/local-feeds'
import type { Syncer } from '../sync/syncer'
import type { Pictures } from '../downloads/pictures'
import { addDeadBlog } from '../web-archive/add-dead-blog'
import type { DeadLinks } from '../web-archive/dead-links'
import { findNewHome } from '../web-archive/find-new-home'
import type { ArchiveNeeds } from '../web-archive/needs'
import { listDoubtfulHosts, requirePublicFeed } from '../web-archive/privacy'
import { recoverPictures, recoverTextNow } from '../web-archive/recover-article'

export interface Services {
  archiveNeeds: Context & ArchiveNeeds
  deadLinks: DeadLinks
  pictures: Pictures
  scheduler: Scheduler
  syncer: Syncer
  changesLists: ChangesLists
  downloads: DownloadQueue
  enclosures: Enclosures
  backfill: Backfill
  excerpts: OpenedExcerpts
  audit: OfflineAudit
  space: Space
  notes: NotesFolder
  /** Starts whatever a change has made due. */
  wake: () => void
}

/** Maps each call of the contract to the part of the engine that handles it. */
export function createHandlers(context: Context, services: Services): Handlers<EngineCallName> {
  const { catalogue, articles, textStore, status } = context
  const { scheduler, syncer, changesLists, downloads, enclosures, excerpts, audit, archiveNeeds, wake } = services
  const subscriber = new Subscriber(context)
  const savedPages = new SavedPages(context, excerpts)
  const undos = new UndoHistory()
  const playable = enclosures.playable.bind(enclosures)

  return {
    subscribe: async (request) => {
      if (request.from) return addDeadBlog(archiveNeeds, request, subscriber.signal).finally(wake)
      const result = await subscriber.subscribe(request).finally(() => downloads.advance())
      const added = result.status === 'subscribed' ? catalogue.feeds.get(result.feedId) : undefined
      if (added && added.nextCheckAt <= context.clock.now()) wake()
      return result
    },
    cancelSubscribe: () => subscriber.cancel(),
    findPasswordOrigin: (request) => findPasswordOrigin(context, request),
    listFeeds: () => feedViews(context, subscriptions(catalogue)),
    getFeed: ({ feedId }) => feedDetails(context, requireSubscription(catalogue, feedId)),
    async updateFeed(request) {
      await updateFeed(context, request)
      if (request.credentials) scheduler.poll([request.feedId], 'user')
      // A new address that is a web page still has to be fetched.
      else if (request.url !== undefined) wake()
    },
    async updateFeeds(request) {
      await updateFeeds(context, request)
      if (request.lapseDays !== undefined) await lapseOldPosts(context, request.feedIds)
      if (request.fullText) audit.recheckFeeds(request.feedIds)
      wake()
    },
    unsubscribe: async ({ feedIds }) => undos.remember(await unsubscribe(context, feedIds)),
    undo: ({ undoId }) => undos.undo(undoId),

    listFolders: () => catalogue.folders.all(),
    createFolder: (request) => createFolder(catalogue, request),
    updateFolder: (request) => updateFolder(catalogue, request),
    moveItems: async (request) => undos.remember(await moveItems(catalogue, request)),
    deleteFolder: ({ id }) =>
      deleteFolder(catalogue, id).then(({ undo, rules }) => ({ rules, ...undos.remember(undo) })),

    getCounts: () => articles.counts,
    listArticles: (request) => listArticles(context, request),
    getShortText: ({ id }) => context.textStore.reads.shortText(id),
    listArrivals: (request) => listArrivals(context, request),
    async getArticle(request) {
      context.http.queue.throttleForReader()
      const open = (id: number): Promise<Article> =>
        getArticle(context, playable, { ...request, id }, () => improveText(context, id))
      let article = await open(request.id)
      // A saved link that was merged into another article opens that article.
      if (article.feedId === NO_FEED && !article.saved) {
        const id = await articles.reads.copyInView(article.id)
        if (id !== article.id) article = await open(id)
      }
      if (article.read) context.background.start('Noting an opened article', () => noteOpened(context, article.id))
      return savedPages.describe({ ...article, missingText: await excerpts.open(article) })
    },
    async fetchFullText({ id, from }) {
      await (from ? recoverTextNow(archiveNeeds, id) : excerpts.fetchNow(id))
      return savedPages.describe(await getArticle(context, playable, { id }))
    },
    recoverPictures: ({ id }) => recoverPictures(archiveNeeds, services.pictures, id),
    listDoubtfulHosts: ({ urls }) => listDoubtfulHosts(archiveNeeds, urls),
    recoverDeadLinks: () => services.deadLinks.start(),
    stopDeadLinks: () => services.deadLinks.stop(),
    setReadingPlace: ({ id, place }) => articles.writes.setPlace(id, place),
    findHeldPosts: ({ urls }) => findStoredPosts(context, urls),
    listLinkingPosts: ({ id }) => listLinkingPosts(context, id),
    setRead: (request) => articles.writes.setMarks({ ...request, origin: 'reader' }),
    async markRead({ ids, read, joins }) {
      const { undo } = await markRead(context, { ids, read, origin: 'reader' })
      return undos.remember(undo, joins)
    },
    setStarred: (request) => articles.writes.setMarks({ ...request, origin: 'reader' }),
    async setLater({ ids, later }) {
      await articles.writes.setKeepMark(ids, 'later', later)
    },
    savePage: (request) => savedPages.save(request),
    deleteSavedPages: async ({ ids }) => undos.remember(await savedPages.delete(ids)),
    listFailedLinks: () => savedPages.listFailed(),
    async markAllRead(request) {
      const { count, undo } = await markAllRead(context, request)
      return { count, ...undos.remember(undo) }
    },
    listUnsaved: () => audit.list(),
    listFeedFigures: ({ withSpace }) => listFeedFigures(context, withSpace),
    async saveForOffline(request) {
      enclosures.resume('now')
      return { count: await audit.saveAll(request?.feedIds) }
    },
    async markAllUnread({ feedId }) {
      const { count, undo } = await markAllUnread(context, feedId)
      return { count, ...undos.remember(undo) }
    },
    async setPace(request) {
      const { count, undo } = await setPace(context, request)
      return { count, ...undos.remember(undo) }
    },
    continueReading: ({ feedId }) => continueReading(context, feedId),
    setPlaybackPosition: (request) => enclosures.setPosition(request, request.seconds),
    saveEnclosure: (request) => enclosures.save(request),
    listChapters: (request) => chaptersOf(context, enclosures, request),
    removeEnclosure: (request) => enclosures.remove(request),
    getPlayQueue: () => articles.reads.playQueue(),
    changePlayQueue: (request) => articles.writes.changePlayQueue(request),

    async refresh(request) {
      // Started together, so that they share one keyring prompt.
      await Promise.all([askForProxyPassword(context), scheduler.refresh(request), syncer.refresh()])
    },
    stopRefresh: () => scheduler.stop(),
    listChangesLists: () => changesLists.states(),

    async fetchArchive({ feedId, from }) {
      if (from) await requirePublicFeed(archiveNeeds, requireSubscription(catalogue, feedId))
      await services.backfill.fetchArchive(feedId, from)
    },
    stopArchive: ({ feedId }) => services.backfill.stopArchive(feedId),
    searchGaps: ({ feedId }) => services.backfill.searchGaps(feedId),
    dismissGaps: ({ feedId }) => services.backfill.dismissGaps(feedId),
    dismissStandIn: ({ feedId }) => catalogue.change((tx) => dismissStandIn(tx, requireSubscription(tx, feedId))),

    rediscover: ({ feedId, from }) =>
      from ? findNewHome(archiveNeeds, feedId).finally(wake) : scheduler.rediscover(feedId),
    listMoves: () => listMoves(catalogue),
    undoMove: ({ id }) => undoMove(context, id),
    async acceptMove({ id }) {
      scheduler.poll([await acceptMove(context, id)], 'user')
      // The withheld posts can come only from the sync server.
      if (catalogue.moves.get(id)?.foundBy) syncer.wake()
    },
    rejectMove: ({ id }) => rejectMove(context, id),
    dismissMoves: ({ ids }) => catalogue.change((tx) => ids.forEach((id) => tx.moves.update(id, { dismissed: true }))),

    async importOpml({ bytes }) {
      const { report, ids } = await importOpml(context, bytes)
      scheduler.poll(ids, 'refresh')
      return report
    },
    exportOpml: () => exportOpml(catalogue),

    listRules: () => catalogue.rules.all(),
    saveRule: (request) => saveRule(context, request, undos),
    deleteRule: async ({ id }) => undos.remember(await deleteRule(catalogue, id)),
    previewRule: ({ rule }) => previewRule(context, rule),
    listSavedSearches: () => listSavedSearches(catalogue),
    saveSearch: (request) => saveSearch(catalogue, request),
    deleteSavedSearch: async ({ id }) => undos.remember(await deleteSavedSearch(catalogue, id)),
    listAuthors: () => textStore.reads.authors(),

    listTags: () => listTags(context),
    createTag: ({ name }) => createTag(context, name),
    renameTag: (request) => renameTag(catalogue, request),
    deleteTag: ({ id }) => deleteTag(context, id).then(({ undo, rules }) => ({ rules, ...undos.remember(undo) })),
    setTagged: (request) => setTagged(context, request),

    listHighlights: (request) => listHighlights(context, request),
    addHighlight: (request) =>
      addHighlight(context, request).then(({ highlight, undo }) => ({ ...highlight, ...undos.remember(undo) })),
    updateHighlight: async (request) => undos.remember(await updateHighlight(context, request)),
    deleteHighlight: async ({ id }) => undos.remember(await deleteHighlight(context, id)),
    stopWritingNotes: () => services.notes.choose(null),

    connectSync: (request) => syncer.connect(request),
    checkSyncAddress: ({ url }) => ({ insecure: serverAddresses(url).some(isInsecure) }),
    sync: () => syncer.syncNow(),
    getSync: () => syncer.state(),
    answerSync: (request) => syncer.answer(request),
    removeFromServer: (request) => syncer.removeFromServer(request),
    listSyncFeeds: ({ feedId }) => syncer.feeds(feedId),
    setFeedsSent: ({ feedIds, sent }) => catalogue.change((tx) => setFeedsSent(tx, feedIds, sent)),
    disconnectSync: () => syncer.disconnect(),

    getSettings: () => catalogue.settings(),
    async updateSettings(request) {
      const settings = await updateSettings(context, request)
      services.space.showNotice()
      wake()
      return settings
    },
    previewRemoval: (request) => previewRemoval(context, request),
    getStatus: () => status.view(),
    dismissRepairs: () => status.set({ repairs: [] }),
    dismissPictureNotice: () => services.space.dismissNotice(),
    async getSpaceUsed() {
      const media = (await articles.reads.savedMedia()).reduce((sum, { bytes }) => sum + bytes, 0)
      return { ...(await textStore.reads.spaceUsed()), media }
    },
  }
}
