/** The route by which a batch of posts reached Homing. */
export type Origin = 'poll' | 'followed page' | 'gap' | 'archive' | 'web archive' | 'sync' | 'import' | 'saved page'

export interface OriginRules {
  /** How new posts are marked. `news`: unread, unless they are old posts. `as-given`: by each post's `read` flag. */
  arrives: 'news' | 'unread' | 'read' | 'as-given'
  announces: boolean
  /**
   * What happens when a stored post arrives with different content. `complete` adds a text to a post that has only a
   * title and link. `restore` also brings back a text that retention removed, since the article is about to be kept.
   */
  edits: 'replace' | 'complete' | 'restore' | 'never'
  /** Whether the posts update the feed's coverage and its excerpt statistics. */
  countsAsCoverage: boolean
  /**
   * Who supplied the batch, which decides how it is checked for a stranger. `source`: the subscription's own address.
   * `site`: other pages of its site. `relay`: a third party's copy. `reader`: the user, so it is not checked.
   */
  speaker: 'source' | 'site' | 'relay' | 'reader'
  /** What is queued for offline reading. An archive fetches the pages of its summaries itself, under robots.txt. */
  saves: 'recent' | 'all' | 'pictures'
}

/** What each origin may do. Nothing else decides it. */
// prettier-ignore
export const ORIGINS: Record<Origin, OriginRules> = {
  poll:            { arrives: 'news',     announces: true,  edits: 'replace',  countsAsCoverage: true,  speaker: 'source', saves: 'recent' },
  'followed page': { arrives: 'news',     announces: true,  edits: 'replace',  countsAsCoverage: true,  speaker: 'source', saves: 'recent' },
  gap:             { arrives: 'unread',   announces: true,  edits: 'never',    countsAsCoverage: true,  speaker: 'site',   saves: 'recent' },
  archive:         { arrives: 'read',     announces: false, edits: 'complete', countsAsCoverage: false, speaker: 'site',   saves: 'pictures' },
  'web archive':   { arrives: 'read',     announces: false, edits: 'complete', countsAsCoverage: false, speaker: 'relay',  saves: 'pictures' },
  sync:            { arrives: 'as-given', announces: true,  edits: 'never',    countsAsCoverage: true,  speaker: 'relay',  saves: 'recent' },
  import:          { arrives: 'as-given', announces: false, edits: 'restore',  countsAsCoverage: false, speaker: 'reader', saves: 'all' },
  'saved page':    { arrives: 'as-given', announces: false, edits: 'restore',  countsAsCoverage: false, speaker: 'reader', saves: 'all' },
}
