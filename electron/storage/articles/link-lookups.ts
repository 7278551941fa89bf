import type { ArticleId } from '../../../shared/model'
import type { Words } from '../../../shared/translate'
import type { Connection } from '../sqlite/connection'
import { failedPages } from './saved-pages'
import type { Transaction } from './transaction'

// The queue of dead links to look up in the web archive.

export interface LinkLookups {
  total: number
  waiting: number
  recovered: number
  next: { id: ArticleId; failures: number } | null
}

export function linkLookups(db: Connection): LinkLookups {
  const next = db.row<NonNullable<LinkLookups['next']>>(
    'SELECT article AS id, failures FROM link_lookups WHERE recovered IS NULL ORDER BY failures, article LIMIT 1',
  )
  const total = db.number('SELECT count(*) FROM link_lookups')
  const countOf = (recovered: number | null): number =>
    db.number('SELECT count(*) FROM link_lookups WHERE recovered IS ?', recovered)
  return { total, waiting: countOf(null), recovered: countOf(1), next: next ? { ...next } : null }
}

const LOGIN_PROBLEMS = [
  'network.needsPassword',
  'network.hostNeedsPassword',
  'network.loginScheme',
  'network.loginPage',
]

const idOf = (problem: Words | null): string => (typeof problem === 'string' ? '' : (problem?.id ?? ''))

/** Whether a page failed because it needs a login. */
export const needsLogin = (problem: Words | null): boolean => LOGIN_PROBLEMS.includes(idOf(problem))

/** Whether a page is worth looking up in the web archive: Homing has given up on it, or its host no longer resolves. */
export const isLost = ({ isDead, problem }: { isDead: boolean; problem: Words }): boolean =>
  (isDead || idOf(problem) === 'network.unknown-host') && !needsLogin(problem)

/** Queues the lost saved pages. The results of a finished earlier run are cleared. */
export function queueLinkLookups({ db }: Transaction): void {
  if (!linkLookups(db).next) db.run('DELETE FROM link_lookups')
  for (const { id } of failedPages(db).filter(isLost))
    db.run('INSERT OR IGNORE INTO link_lookups VALUES (?, 0, NULL)', id)
}

/** With `recovered: null` it is tried again, after the others. */
export function noteLinkLookup({ db }: Transaction, id: ArticleId, recovered: boolean | null): void {
  const sql = 'UPDATE link_lookups SET failures = failures + ?, recovered = ? WHERE article = ?'
  db.run(sql, Number(recovered === null), recovered === null ? null : Number(recovered), id)
}

export function clearLinkLookups({ db }: Transaction): void {
  db.run('DELETE FROM link_lookups')
}
