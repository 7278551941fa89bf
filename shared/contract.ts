import * as v from 'valibot'
import type { ReaderEvent } from './events'
import { type Highlight, passageSchema } from './highlights'
import type { FileImportReport, KeptExport } from './importing'
import type { FeedFigures, UnsavedArticle } from './housekeeping'
import type * as model from './model'
import { type LinkedPost, readingPlaceSchema, type TextRun } from './reading'
import { type Rule, ruleDraftSchema } from './rules'
import type { FailedLink, SavedPage } from './saving'
import { intervalMinutes, type Settings, settingsSchema } from './settings'
import { type ConnectResult, REMOVAL_REASONS, SYNC_PROTOCOLS, type SyncFeed, type SyncState } from './sync'

interface Call<Schema, Result> {
  request: Schema
  /** Never set: it only carries the reply's type. */
  reply?: Result
}

const replies =
  <Result = void>() =>
  <Schema extends v.GenericSchema>(request: Schema): Call<Schema, Result> => ({ request })

const nothing = v.optional(v.nullable(v.object({})))
const id = v.pipe(v.number(), v.safeInteger())
const ids = v.array(id)
const byId = v.object({ id })
const byFeed = v.object({ feedId: id })
/** Makes a call ask the web archive instead of the site. */
const from = v.optional(v.literal('web-archive'))
const name = v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(500))
/** `origin` is a second origin that the reader has allowed the password to go to, besides the feed's own. */
const credentials = v.object({
  username: v.string(),
  password: v.string(),
  origin: v.optional(v.pipe(v.string(), v.url())),
})
/** With no search, `relevance` lists the newest first. */
const listOrder = v.picklist(['newest', 'oldest', 'relevance'])
export type ListOrder = v.InferOutput<typeof listOrder>
const order = v.optional(listOrder)
const articleText = v.object({
  id,
  version: v.optional(v.picklist(['feed', 'full'])),
  earlier: v.optional(id),
  textId: v.optional(v.string()),
})
const enclosure = { articleId: id, url: v.string() }

/** Which articles are meant. The fields narrow one another; none means all. */
const scope = {
  feedId: v.optional(id),
  feedIds: v.optional(ids),
  /** With the folders inside it. */
  folderId: v.optional(id),
  tagId: v.optional(id),
  /** Articles that have any of these tags, or are in one of `feedIds`. */
  anyTagIds: v.optional(ids),
  view: v.optional(v.picklist(['today', 'unread', 'starred', 'halfRead', 'highlighted', 'later', 'saved'])),
  unreadOnly: v.optional(v.boolean()),
  search: v.optional(v.string()),
}
export type Scope = v.InferOutput<v.ObjectSchema<typeof scope, undefined>>

/** Calls that the engine answers. One that changes something resolves once the change is durable. */
export const engineCalls = {
  subscribe: replies<model.SubscribeResult>()(
    v.object({
      url: v.string(),
      /** As the chosen candidate gave it. */
      source: v.optional(v.picklist(['feed', 'page'])),
      homepage: v.optional(v.string()),
      folderId: v.nullish(id),
      credentials: v.optional(credentials),
      /** Adds a blog whose site is gone, paused, and begins its archive. */
      from,
    }),
  ),
  /** Ends any search that `subscribe` has under way; it then subscribes to nothing. */
  cancelSubscribe: replies()(nothing),
  /** The origin that asks for a password on the way to the feed behind an address, if one does. */
  findPasswordOrigin: replies<string | null>()(v.object({ url: v.string(), credentials: v.optional(credentials) })),
  listFeeds: replies<model.Feed[]>()(nothing),
  getFeed: replies<model.FeedDetails>()(byFeed),
  /** An empty `title` goes back to the publisher's. A new `url` must answer with a feed. */
  updateFeed: replies()(
    v.object({
      feedId: id,
      title: v.optional(v.string()),
      url: v.optional(v.string()),
      homepage: v.optional(v.string()),
      credentials: v.optional(v.nullable(credentials)),
    }),
  ),
  updateFeeds: replies()(
    v.object({
      feedIds: ids,
      folderId: v.optional(v.nullable(id)),
      intervalMinutes: v.optional(v.nullable(intervalMinutes)),
      paused: v.optional(v.boolean()),
      fullText: v.optional(v.picklist(['automatic', 'always', 'never'])),
      notify: v.optional(v.boolean()),
      /** Keeps a feed with no new posts out of Needs attention. */
      mayBeSilent: v.optional(v.boolean()),
      /** How many of the newest episodes are saved without being asked for. */
      keepEpisodes: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(20))),
      quiet: v.optional(v.boolean()),
      /** Posts that lapsed come back if the new time is longer, or `null`. */
      lapseDays: v.optional(v.nullable(v.pipe(v.number(), v.minValue(1), v.maxValue(3650)))),
    }),
  ),
  unsubscribe: replies<{ undoId: number }>()(v.object({ feedIds: ids })),
  /** Takes back the call that gave this `undoId`, while the app stays open. */
  undo: replies()(v.object({ undoId: id })),

  listFolders: replies<model.Folder[]>()(nothing),
  createFolder: replies<model.Folder>()(v.object({ name, parentId: v.nullish(id) })),
  updateFolder: replies()(
    v.object({ id, name: v.optional(name), parentId: v.optional(v.nullable(id)), quiet: v.optional(v.boolean()) }),
  ),
  /** Moves all of them, or none. `newPath` names folders below `folderId`, which are made if need be. */
  moveItems: replies<{ undoId: number }>()(
    v.object({ feedIds: ids, folderIds: ids, folderId: v.nullable(id), newPath: v.optional(v.array(name), []) }),
  ),
  /** The folder’s contents move up a level. A folder whose name is taken there gets a number. Its `rules` go on acting on the feeds that were in it. */
  deleteFolder: replies<{ undoId: number; rules: number }>()(byId),

  getCounts: replies<model.Counts>()(nothing),
  listArticles: replies<model.ArticlePage>()(
    v.object({
      ...scope,
      order,
      limit: v.pipe(v.number(), v.safeInteger(), v.minValue(1)),
      cursor: v.nullish(v.string()),
    }),
  ),
  /** The unread articles that came after `seen`, which is from `listArticles`, in the list's order. */
  listArrivals: replies<model.ArticleId[]>()(v.object({ ...scope, order, seen: id })),
  /** Gives the fullest text, unless `version` asks for the feed's own, `earlier` for one that an edit replaced, or `textId` for that one. */
  getArticle: replies<model.Article>()(v.object({ ...articleText.entries, search: v.optional(v.string()) })),
  /** The whole of a short post as plain text and links, without opening it; `null` for a longer one. */
  getShortText: replies<TextRun[] | null>()(byId),
  setReadingPlace: replies()(v.object({ id, place: v.nullable(readingPlaceSchema) })),
  /** For each address, the post in the library that it leads to, by its present address or a former one. */
  findHeldPosts: replies<(LinkedPost | null)[]>()(v.object({ urls: v.pipe(v.array(v.string()), v.maxLength(1000)) })),
  /** The newest posts in the library that link to this one. */
  listLinkingPosts: replies<LinkedPost[]>()(byId),
  /** Fetches the post's page now. Rejects, with the reason, when that gives no better text. */
  fetchFullText: replies<model.Article>()(v.object({ id, from })),
  /** Asks the web archive for the pictures that an article lacks. Rejects, with the reason, when it gives none. */
  recoverPictures: replies()(byId),
  /** Which of these addresses' hosts might be private. They are not looked up until they are in `Settings.publicHosts`. */
  listDoubtfulHosts: replies<string[]>()(v.object({ urls: v.array(v.string()) })),
  /** Looks up each of `listFailedLinks` in the web archive. `Status.deadLinks` follows its progress. */
  recoverDeadLinks: replies<{ count: number }>()(nothing),
  /** Also clears `Status.deadLinks` once the search has ended. */
  stopDeadLinks: replies()(nothing),
  setRead: replies()(v.object({ ids, read: v.boolean() })),
  /** `setRead` with an Undo. `joins` is the `undoId` of an earlier call, which then undoes both. */
  markRead: replies<{ undoId: number }>()(v.object({ ids, read: v.boolean(), joins: v.optional(id) })),
  setStarred: replies()(v.object({ ids, starred: v.boolean() })),
  setLater: replies()(v.object({ ids, later: v.boolean() })),
  /**
   * Resolves once the link is durable and on Later. `linkedFrom` is the article whose link it is, or 'web' for one that a
   * browser handed over; the address guard then applies, as it does not to an address that the reader typed.
   */
  savePage: replies<SavedPage>()(
    v.object({ url: v.string(), linkedFrom: v.optional(v.union([id, v.literal('web')])) }),
  ),
  /** A subscription's post stays in its feed, and is only no longer saved or on Later. */
  deleteSavedPages: replies<{ undoId: number }>()(v.object({ ids })),
  /** The latest saved first. */
  listFailedLinks: replies<FailedLink[]>()(nothing),
  /**
   * `seen` comes from `listArticles`, and spares later arrivals unless they are in `also`. `olderThan` spares that
   * article and all that are newer.
   */
  markAllRead: replies<{ count: number; undoId: number }>()(
    v.object({ ...scope, seen: id, also: v.optional(ids), olderThan: v.optional(id) }),
  ),
  /** Queues all that the unread and the starred articles lack, and gives how many they are. */
  saveForOffline: replies<{ count: number }>()(v.nullish(v.object({ feedIds: v.optional(ids) }))),
  /** The first 200 of the articles that `Status.incomplete` counts. */
  listUnsaved: replies<UnsavedArticle[]>()(nothing),
  /** Measuring space reads the whole library, so `bytes` is `null` unless it is asked for. */
  listFeedFigures: replies<FeedFigures[]>()(v.object({ withSpace: v.boolean() })),
  markAllUnread: replies<{ count: number; undoId: number }>()(byFeed),
  /**
   * Marks a blog's first post unread, and the next so many days later, once that has been read. Its other unread posts
   * are set aside as read. `null` stops, and makes those that were not reached unread again. `count` says how many.
   */
  setPace: replies<{ count: number; undoId: number }>()(
    v.object({ feedId: id, everyDays: v.nullable(v.pipe(id, v.minValue(1))) }),
  ),
  /** The paced post that waits to be read, or else the next one now; `null` once the latest has been read. */
  continueReading: replies<model.ArticleId | null>()(byFeed),
  setPlaybackPosition: replies()(v.object({ ...enclosure, seconds: v.pipe(v.number(), v.finite(), v.minValue(0)) })),
  /** Resolves once the file is saved. */
  saveEnclosure: replies()(v.object(enclosure)),
  /** From the file that the feed names, the feed's own list, or else the tags of the saved recording. */
  listChapters: replies<model.Chapter[]>()(v.object(enclosure)),
  /** Deletes the saved file, or stops its download. */
  removeEnclosure: replies()(v.object(enclosure)),
  /** The episodes that play next, in order. */
  getPlayQueue: replies<model.QueuedEpisode[]>()(nothing),
  changePlayQueue: replies<model.QueuedEpisode[]>()(
    v.object({ ...enclosure, change: v.picklist(['add', 'remove', 'moveUp']) }),
  ),

  refresh: replies()(v.optional(v.object({ feedId: v.optional(id), folderId: v.optional(id) }), {})),
  stopRefresh: replies()(nothing),
  listChangesLists: replies<model.ChangesListState[]>()(nothing),

  /** Begins to fetch a blog's older posts, or goes on after `stopArchive`. `Feed.archive` follows its progress. */
  fetchArchive: replies()(v.object({ feedId: id, from })),
  stopArchive: replies()(byFeed),
  searchGaps: replies()(byFeed),
  dismissGaps: replies()(byFeed),
  dismissStandIn: replies()(byFeed),

  rediscover: replies()(v.object({ feedId: id, from })),
  listMoves: replies<model.Move[]>()(nothing),
  undoMove: replies()(byId),
  acceptMove: replies()(byId),
  rejectMove: replies()(byId),
  dismissMoves: replies()(v.object({ ids })),

  importOpml: replies<model.ImportReport>()(v.object({ bytes: v.instance(Uint8Array) })),
  exportOpml: replies<string>()(nothing),

  listRules: replies<Rule[]>()(nothing),
  /**
   * A rule acts on new articles, and with `applyNow` on stored ones too. `applied` is set if any of those changed; its
   * Undo takes back those changes, and keeps the rule.
   */
  saveRule: replies<Rule & { applied?: { count: number; undoId: number } }>()(
    v.object({ id: v.optional(id), rule: ruleDraftSchema, applyNow: v.optional(v.boolean()) }),
  ),
  /** What the rule hid comes back. */
  deleteRule: replies<{ undoId: number }>()(byId),
  /** Counts what rules hide too. `spared` are the kept articles that a Hide rule matches, and leaves in view. */
  previewRule: replies<{ count: number; spared: number; articles: model.ArticleSummary[] }>()(
    v.object({ rule: ruleDraftSchema }),
  ),
  listSavedSearches: replies<model.SavedSearch[]>()(nothing),
  saveSearch: replies<model.SavedSearch>()(
    v.object({
      id: v.optional(id),
      name,
      search: v.pipe(v.string(), v.trim(), v.nonEmpty()),
      scope: v.optional(v.omit(v.object(scope), ['search'])),
    }),
  ),
  deleteSavedSearch: replies<{ undoId: number }>()(byId),
  /** The authors of the latest articles, the most frequent first. */
  listAuthors: replies<string[]>()(nothing),

  /** By name, each with the number of its articles. */
  listTags: replies<(model.Tag & { count: number })[]>()(nothing),
  /** Gives the tag of that name, in any case, if there is one. */
  createTag: replies<model.Tag>()(v.object({ name })),
  renameTag: replies()(v.object({ id, name })),
  /** Also deletes the `rules` that give it. */
  deleteTag: replies<{ undoId: number; rules: number }>()(byId),
  /** A tagged article is kept, as a starred one is. */
  setTagged: replies()(v.object({ ids, tagId: id, tagged: v.boolean() })),

  /**
   * An article's highlights in its fullest text, or in `textId`: in reading order, and then those that are detached. With
   * no `articleId`, those of every article.
   */
  listHighlights: replies<Highlight[]>()(
    v.optional(v.object({ articleId: v.optional(id), textId: v.optional(v.string()) }), {}),
  ),
  /** A highlighted article is kept, as a starred one is. */
  addHighlight: replies<Highlight & { undoId: number }>()(
    v.object({ articleId: id, ...passageSchema.entries, note: v.nullish(v.string(), '') }),
  ),
  updateHighlight: replies<{ undoId: number }>()(
    v.object({ id: v.string(), note: v.optional(v.string()), passage: v.optional(passageSchema) }),
  ),
  deleteHighlight: replies<{ undoId: number }>()(v.object({ id: v.string() })),
  /** The files stay in the notes folder. */
  stopWritingNotes: replies()(nothing),

  /**
   * `url` may be that of any page of the server. A Miniflux API key goes in `password`, with an empty `username`. The
   * first round begins at once, unless `review` holds it back until `sync` is called.
   */
  connectSync: replies<ConnectResult>()(
    v.object({
      url: v.string(),
      ...credentials.entries,
      protocol: v.optional(v.picklist(SYNC_PROTOCOLS)),
      review: v.optional(v.boolean()),
    }),
  ),
  /** Whether signing in there would send the password across the internet unencrypted. It makes no request. */
  checkSyncAddress: replies<{ insecure: boolean }>()(v.object({ url: v.string() })),
  /** Resolves once a round that began after the call has ended. `getSync` tells whether it succeeded. */
  sync: replies()(nothing),
  getSync: replies<SyncState | null>()(nothing),
  /** Dismisses a notice, and deletes nothing on the server. With `keep`, feeds that the server lost are sent again. */
  answerSync: replies()(v.object({ kind: v.picklist(['missing', 'removed', ...REMOVAL_REASONS]), keep: v.boolean() })),
  /** Agrees to what a notice offers: these feeds' subscriptions are deleted on the server, with their posts. */
  removeFromServer: replies()(v.object({ kind: v.picklist(REMOVAL_REASONS), feedIds: ids })),
  /** Which subscriptions go to the server, and why the others do not. Empty while signed out. */
  listSyncFeeds: replies<SyncFeed[]>()(v.object({ feedId: v.optional(id) })),
  /** If the server already has a feed that is now kept local, a notice offers to remove it there. */
  setFeedsSent: replies()(v.object({ feedIds: ids, sent: v.boolean() })),
  /** `waiting` changes have not reached the server. They are sent at the next sign-in to the same account. */
  disconnectSync: replies<{ waiting: number }>()(nothing),

  getSettings: replies<Settings>()(nothing),
  updateSettings: replies<Settings>()(v.partial(settingsSchema)),
  /** How many articles these settings would hide, and how many bytes of pictures they would remove. */
  previewRemoval: replies<{ articles: number; pictureBytes: number }>()(
    v.partial(v.pick(settingsSchema, ['keepReadDays', 'pictureCapMegabytes'])),
  ),
  getStatus: replies<model.Status>()(nothing),
  dismissRepairs: replies()(nothing),
  dismissPictureNotice: replies()(nothing),
  getSpaceUsed: replies<model.SpaceUsed>()(nothing),
}

/** Calls that need the desktop. Those that open a file dialog give `null` when it is cancelled. */
export const shellCalls = {
  getAppInfo: replies<model.AppInfo>()(nothing),
  /** Asks the system whether it has a keyring, which `getAppInfo` does not wait for. */
  findKeyring: replies<boolean>()(nothing),
  /** For `http`, `https` and `mailto` alone. */
  openExternal: replies()(v.object({ url: v.string() })),
  /** Opens the saved copy in the system's viewer. A kind of file that the system might run is shown in its folder. */
  openEnclosure: replies()(v.object(enclosure)),
  copyText: replies()(v.object({ text: v.string() })),
  /** The links and files that the system has opened Homing with. Each is returned once. */
  takeHandovers: replies<model.Handover[]>()(nothing),
  importOpmlFile: replies<model.ImportReport | null>()(nothing),
  exportOpmlFile: replies<{ path: string } | null>()(nothing),
  backUpLibrary: replies<{ path: string } | null>()(nothing),
  /** Once the library is restored, the window loads again. */
  restoreLibrary: replies<null>()(nothing),
  openLog: replies()(nothing),

  /** Resolves once the system's print dialog has closed. On Linux, the pages open in the PDF viewer instead. */
  printArticle: replies()(articleText),
  saveArticlePdf: replies<{ path: string } | null>()(articleText),
  copyArticleMarkdown: replies()(articleText),
  saveArticleMarkdown: replies<{ path: string } | null>()(articleText),
  /** The articles of `ids`, in that order, or else those in any of `scopes`, or else in `scope`, oldest first. */
  exportEpub: replies<model.BookReport | null>()(
    v.object({
      title: v.string(),
      ids: v.optional(ids),
      scope: v.optional(v.object(scope)),
      scopes: v.optional(v.array(v.object(scope))),
    }),
  ),
  /** Imports a file of any supported format, which is recognised by its content. */
  importBytes: replies<FileImportReport | null>()(v.object({ bytes: v.instance(Uint8Array) })),
  /** As `importBytes`, with a dialog to choose the file. */
  importSavedFile: replies<FileImportReport | null>()(nothing),
  /** As `importSavedFile`, but it subscribes to nothing. */
  importStarredFile: replies<FileImportReport | null>()(nothing),
  /** All that is saved, on Later, starred, tagged or highlighted. */
  exportSavedFile: replies<KeptExport | null>()(v.object({ form: v.picklist(['json', 'bookmarks']) })),
  exportStarredFile: replies<{ path: string; articles: number } | null>()(nothing),
  /** Copies a span of an article's plain text as a quotation in Markdown, with its source. */
  copyQuotation: replies()(v.object({ id, textId: v.string(), start: id, end: id })),
  /** The notes are written there from then on, and `Status.notesFolder` tells how that goes. */
  chooseNotesFolder: replies<{ path: string } | null>()(nothing),
  exportReadwiseFile: replies<{ path: string; highlights: number } | null>()(nothing),
  /** The call that began the task gives `null`. It leaves no file behind; an import keeps what it had brought. */
  cancelTask: replies()(nothing),
}

export const calls = { ...engineCalls, ...shellCalls }

export type CallName = keyof typeof calls
export type EngineCallName = keyof typeof engineCalls

/** A request as its handler gets it, after validation. */
export type Request<Name extends CallName> = v.InferOutput<(typeof calls)[Name]['request']>
export type Reply<Name extends CallName> = (typeof calls)[Name] extends Call<unknown, infer Result> ? Result : never

export type Handlers<Names extends CallName> = {
  [Name in Names]: (request: Request<Name>) => Reply<Name> | Promise<Reply<Name>>
}

type Input<Name extends CallName> = v.InferInput<(typeof calls)[Name]['request']>

/** `window.reader`. A call that fails rejects with an `Error` whose message is meant for the user. */
export type Reader = {
  [Name in CallName]: (
    ...request: undefined extends Input<Name> ? [Input<Name>?] : [Input<Name>]
  ) => Promise<Reply<Name>>
} & {
  /** Returns a function that stops listening. */
  onEvent: (listener: (event: ReaderEvent) => void) => () => void
}
