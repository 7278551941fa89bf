/** How far the fetching of a blog's older posts has come. */
export interface ArchiveProgress {
  /** `incomplete`: it has ended, but a limit or a page that it could not read may have kept posts from it. */
  state: 'none' | 'running' | 'stopped' | 'done' | 'incomplete'
  /** Posts stored so far, and pages known to be still to fetch. */
  fetched: number
  waiting: number
  /** Pages that robots.txt forbids, and pages that would not load. */
  forbidden: number
  failed: number
  /** It ended at one of its limits, so the blog may have more. */
  limited: boolean
  /** Set while it waits for a site that failed, or asked Homing to slow down. */
  resumesAt: number | null
  /** Absent when the posts come from the site itself. */
  from?: 'web-archive'
  /** The web archive has been told not to show this site. */
  isBlocked?: boolean
}

export const NO_ARCHIVE: ArchiveProgress = {
  state: 'none',
  fetched: 0,
  waiting: 0,
  forbidden: 0,
  failed: 0,
  limited: false,
  resumesAt: null,
}

/** A page that is read in place of a broken feed. */
export interface StandIn {
  url: string
  since: number
  /** Whether the user has dismissed its notice. */
  dismissed: boolean
}

/** A time between two posts in which others may have been missed. */
export interface Gap {
  after: number
  before: number
  /** 'closing' while Homing looks; otherwise why it could not find them all. */
  state: 'closing' | 'no-source' | 'forbidden' | 'failed' | 'limit'
}

/** Why a followed page gave no posts. */
export type PageProblem = 'no-posts' | 'scripts' | 'forbidden'
