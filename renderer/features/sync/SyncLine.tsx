import './sync.css'
import { Cloud, CloudAlert, CloudUpload } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SyncState } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import { showDialog } from '../../state/dialogs/store'
import { useStatus, useSync } from '../../state/status'
import { pastMoment, useNow } from '../../ui/format/dates'
import { useLanguage } from '../../state/language'

const isStalled = ({ notices }: SyncState): boolean => notices.some(({ kind }) => kind === 'stalled')

function describe(sync: SyncState, hasTrouble: boolean, now: number): string {
  const { reviewing, running, lastSyncedAt, error } = sync
  if (reviewing) return t('sync.review.waiting')
  if (running) return t('sync.syncing')
  if (hasTrouble) return t(error === null ? 'sync.stalled' : 'sync.trouble')
  return lastSyncedAt === null ? t('sync.notYet') : t('sync.synced', { moment: pastMoment(lastSyncedAt, now) })
}

/** A line above the status line, which opens the sync settings. */
export function SyncLine(): ReactNode {
  useLanguage()
  const { sync } = useSync()
  const online = useStatus((status) => status.online)
  const now = useNow()
  if (!sync) return null
  // Being offline is not a sync problem, and the status line already reports it.
  const hasTrouble = (sync.error !== null || isStalled(sync)) && online
  const Icon = hasTrouble ? CloudAlert : sync.running || sync.pending > 0 ? CloudUpload : Cloud
  return (
    <button
      className="status-line sync-line"
      data-trouble={hasTrouble || undefined}
      title={sync.error ?? t('sync.openSettings')}
      onClick={() => showDialog({ kind: 'settings', tab: 'sync' })}
    >
      <Icon />
      <span>{describe(sync, hasTrouble, now)}</span>
      {sync.pending > 0 && t('sync.waiting', { count: sync.pending })}
    </button>
  )
}
