import { RefreshCcwDot } from 'lucide-react'
import type { ReactNode } from 'react'
import type { SyncNotice } from '../../../shared/sync'
import { list, t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { useSync } from '../../state/status'

const ANSWERS = {
  missing: [
    { label: 'sync.putBack', keep: true },
    { label: 'sync.unsubscribe', keep: false },
  ],
  removed: [
    { label: 'common.undo', keep: true },
    { label: 'common.dismiss', keep: false },
  ],
} as const

const NAMED = 3

function named(feeds: SyncNotice['feeds']): string {
  const shown = feeds.length > NAMED + 1 ? feeds.slice(0, NAMED) : feeds
  const names = shown.map(({ title }) => t('sync.notices.quoted', { title }))
  const count = feeds.length - names.length
  return list(count > 0 ? [...names, t('sync.notices.others', { count })] : names)
}

export function NoticeText({ notice: { kind, feeds, posts } }: { notice: SyncNotice }): ReactNode {
  return (
    <>
      <strong>{t(`sync.notices.${kind}.title`, { count: feeds.length })}</strong>{' '}
      {t(`sync.notices.${kind}.body`, { feeds: named(feeds) })}
      {posts > 0 && ` ${t('sync.notices.posts', { count: posts })}`}
    </>
  )
}

/** These notices are shown only in Settings. */
export const needsNoAnswer = (kind: SyncNotice['kind']): kind is 'refused' | 'diverted' | 'stalled' =>
  kind === 'refused' || kind === 'diverted' || kind === 'stalled'

function Answers({ notice: { kind, feeds } }: { notice: SyncNotice }): ReactNode {
  if (needsNoAnswer(kind)) return null
  if (kind === 'missing' || kind === 'removed') {
    return ANSWERS[kind].map(({ label, keep }) => (
      <button key={label} className="button" onClick={() => attempt(reader.answerSync({ kind, keep }))}>
        {t(label)}
      </button>
    ))
  }
  const feedIds = feeds.map(({ id }) => id)
  return (
    <>
      <button className="button" onClick={() => attempt(reader.answerSync({ kind, keep: true }))}>
        {t('sync.leaveThere')}
      </button>
      <button className="button" onClick={() => attempt(reader.removeFromServer({ kind, feedIds }))}>
        {t('sync.removeThere')}
      </button>
    </>
  )
}

/** Banners for sync changes that need a decision. Each stays until it is answered, since sync may run unattended. */
export function SyncNotices(): ReactNode {
  const notices = useSync(({ sync }) => sync?.notices)
  return notices
    ?.filter(({ kind }) => !needsNoAnswer(kind))
    .map((notice) => (
      <div key={notice.kind} className="banner" role="alert">
        <RefreshCcwDot />
        <p>
          <NoticeText notice={notice} />
        </p>
        <Answers notice={notice} />
      </div>
    ))
}
