export const WAYBACK_MACHINE = 'https://web.archive.org/'

/** How far the search for saved pages' dead links has come. It has ended when none is waiting. */
export interface DeadLinksProgress {
  total: number
  waiting: number
  recovered: number
  /** Set while the archive is down, or has asked Homing to slow down. */
  resumesAt: number | null
}
