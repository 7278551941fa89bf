import { NO_ARCHIVE } from '../../shared/backfill'
import type { FeedId } from '../../shared/model'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { ArchiveRecord, FeedRecord } from '../storage/catalogue/records'

/** Resumes an unfinished archive job that has the same source, or else starts a new one. */
export function startArchive(
  tx: Transaction,
  { id, archive, newestPostAt }: FeedRecord,
  now: number,
  source?: ArchiveRecord['from'],
): void {
  const resumes = (archive?.state === 'running' || archive?.state === 'stopped') && archive.from === source
  const record = resumes
    ? archive
    : {
        ...NO_ARCHIVE,
        ...(source && { from: source }),
        newestPostAt,
        startedAt: Math.max(now, (archive?.startedAt ?? 0) + 1),
      }
  tx.feeds.update(id, { archive: { ...record, state: 'running', resumesAt: null } })
}

export function updateArchive(tx: Transaction, id: FeedId, changes: Partial<ArchiveRecord>): void {
  const archive = tx.feeds.get(id)?.archive
  if (archive) tx.feeds.update(id, { archive: { ...archive, ...changes } })
}
