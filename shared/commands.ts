export type MenuName = 'file' | 'view' | 'go' | 'feed' | 'article' | 'help'

export interface Command {
  /**
   * Either a bare `KeyboardEvent.key` ('j', '?', 'Space'), which acts outside text fields, or one with modifiers
   * ('Mod+K', where Mod is Cmd on macOS and Ctrl elsewhere). The window handles every key; menus only show the first.
   */
  keys?: readonly string[]
  menu: MenuName
  /** Starts a new section of its menu. */
  divider?: true
  /** The context menus that offer it; `feeds` is that of the sidebar's Feeds heading. */
  context?: readonly ('feeds' | 'feed' | 'folder' | 'search' | 'tag' | 'article' | 'articles' | 'link' | 'layout')[]
}

/** The one table behind the keys, the native menus, the context menus and the palette. Labels are in the strings. */
export const commands = {
  addFeed: { menu: 'file', keys: ['a', 'Mod+N'], context: ['feeds'] },
  savePage: { menu: 'file', keys: ['S'], context: ['link'] },
  newFolder: { menu: 'file', keys: ['Mod+Shift+N'], context: ['feeds', 'folder'] },
  importFile: { menu: 'file', divider: true, context: ['feeds'] },
  exportOpml: { menu: 'file', context: ['feeds'] },
  exportKept: { menu: 'file', divider: true },
  exportBookmarks: { menu: 'file' },
  exportStarred: { menu: 'file' },
  recoverDeadLinks: { menu: 'file' },
  exportReadwise: { menu: 'file' },
  chooseNotesFolder: { menu: 'file' },
  exportEpub: { menu: 'file', context: ['articles', 'feed', 'folder', 'search', 'tag'] },
  backUp: { menu: 'file', divider: true },
  restore: { menu: 'file' },
  rules: { menu: 'file', divider: true },
  settings: { menu: 'file', keys: ['Mod+,'] },

  search: { menu: 'view', keys: ['/', 'Mod+Shift+F'] },
  saveSearch: { menu: 'view' },
  palette: { menu: 'view', keys: ['Mod+K'] },
  toggleArticleOnly: { menu: 'view', keys: ['w'], divider: true },
  appearance: { menu: 'view', keys: ['T'] },
  toggleUnreadOnly: { menu: 'view', keys: ['u'], divider: true },
  toggleOrder: { menu: 'view' },
  toggleRelevance: { menu: 'view' },
  showAsRows: { menu: 'view', divider: true, context: ['layout'] },
  showAsCompact: { menu: 'view', context: ['layout'] },
  showAsGrid: { menu: 'view', context: ['layout'] },
  showAsContinuous: { menu: 'view', context: ['layout'] },
  toggleReadFeeds: { menu: 'view', keys: ['U'], divider: true, context: ['feeds'] },
  foldAll: { menu: 'view', context: ['feeds'] },
  unfoldAll: { menu: 'view', context: ['feeds'] },

  back: { menu: 'go', keys: ['Alt+Left', 'Mod+['] },
  forward: { menu: 'go', keys: ['Alt+Right', 'Mod+]'] },
  readOn: { menu: 'go', keys: ['Space'], divider: true },
  nextUnread: { menu: 'go', keys: ['n'] },
  nextArticle: { menu: 'go', keys: ['j'] },
  previousArticle: { menu: 'go', keys: ['k'] },
  showToday: { menu: 'go', keys: ['Mod+1'], divider: true },
  showUnread: { menu: 'go', keys: ['Mod+2'] },
  showStarred: { menu: 'go', keys: ['Mod+3'] },
  showAttention: { menu: 'go', keys: ['Mod+4'] },
  showHalfRead: { menu: 'go', keys: ['Mod+5'] },
  showLater: { menu: 'go', keys: ['Mod+6'] },
  showSaved: { menu: 'go', keys: ['Mod+7'] },
  showHighlights: { menu: 'go', keys: ['Mod+8'] },
  showFeed: { menu: 'go', context: ['article'] },

  refreshAll: { menu: 'feed', keys: ['r', 'Mod+R'] },
  refreshSelected: { menu: 'feed', keys: ['R'], context: ['feed', 'folder'] },
  stopRefresh: { menu: 'feed', keys: ['Mod+.'] },
  saveForOffline: { menu: 'feed', context: ['folder'] },
  feedTable: { menu: 'feed', context: ['feeds'] },
  markAllRead: { menu: 'feed', keys: ['A'], divider: true, context: ['feed', 'folder', 'search', 'tag'] },
  markAllUnread: { menu: 'feed' },
  feedDetails: { menu: 'feed', keys: ['i'], divider: true, context: ['feed'] },
  toggleQuiet: { menu: 'feed', context: ['feed', 'folder'] },
  openHomepage: { menu: 'feed', context: ['feed'] },
  lookAgain: { menu: 'feed', context: ['feed'] },
  fetchArchive: { menu: 'feed', divider: true, context: ['feed'] },
  lookInWebArchive: { menu: 'feed', context: ['feed'] },
  stopArchive: { menu: 'feed', context: ['feed'] },
  readFromStart: { menu: 'feed', context: ['feed'] },
  rename: { menu: 'feed', keys: ['F2'], divider: true, context: ['feed', 'folder', 'search', 'tag'] },
  moveToFolder: { menu: 'feed', keys: ['v'], context: ['feed', 'folder'] },
  remove: { menu: 'feed', keys: ['Delete'], context: ['feed', 'folder', 'search', 'tag'] },
  undo: { menu: 'feed', keys: ['z'], divider: true },

  selectAll: { menu: 'article', context: ['article', 'articles'] },
  toggleRead: { menu: 'article', keys: ['m'], divider: true, context: ['article', 'articles'] },
  toggleStar: { menu: 'article', keys: ['s'], context: ['article', 'articles'] },
  toggleLater: { menu: 'article', keys: ['l'], context: ['article', 'articles'] },
  tag: { menu: 'article', keys: ['t'], context: ['article', 'articles'] },
  markOlderRead: { menu: 'article', keys: ['o'], context: ['article'] },
  forgetPlace: { menu: 'article', context: ['article'] },
  followSite: { menu: 'article', context: ['article'] },
  deleteSavedPage: { menu: 'article', keys: ['D'], context: ['article'] },
  find: { menu: 'article', keys: ['Mod+F'], divider: true },
  findNext: { menu: 'article', keys: ['Mod+G', 'F3'] },
  findPrevious: { menu: 'article', keys: ['Mod+Shift+G'] },
  outline: { menu: 'article', keys: ['O'] },
  highlight: { menu: 'article', keys: ['h'], divider: true },
  addNote: { menu: 'article', keys: ['N'] },
  copyQuotation: { menu: 'article', keys: ['q'] },
  nextHighlight: { menu: 'article', keys: ['H'] },
  moveHighlight: { menu: 'article', keys: ['e'] },
  deleteHighlight: { menu: 'article', keys: ['x'] },
  toggleFullText: { menu: 'article', keys: ['f'], divider: true },
  fetchFullText: { menu: 'article', keys: ['F'] },
  recoverArticle: { menu: 'article' },
  playPause: { menu: 'article', keys: ['p'] },
  openInBrowser: { menu: 'article', keys: ['b'], divider: true, context: ['article', 'link'] },
  copyLink: { menu: 'article', keys: ['c'], context: ['article', 'link'] },
  copyMarkdown: { menu: 'article', keys: ['C'], divider: true, context: ['article'] },
  saveMarkdown: { menu: 'article', context: ['article'] },
  savePdf: { menu: 'article', context: ['article'] },
  print: { menu: 'article', keys: ['Mod+P'], context: ['article'] },

  showKeys: { menu: 'help', keys: ['?'] },
  openLog: { menu: 'help' },
} as const satisfies Record<string, Command>

export type CommandId = keyof typeof commands
