import './backfill.css'
import type { ReactNode } from 'react'
import type { ArchiveProgress } from '../../../shared/backfill'
import { sentences, t } from '../../../shared/translate'
import { useStatus } from '../../state/status'
import { attempt } from '../../state/toasts'
import { revive } from '../../state/web-archive/look-ups'
import { WebArchiveButton } from '../../state/web-archive/WebArchiveButton'
import { dateAndTime } from '../../ui/format/dates'
import { fetchArchives, readFromStart, stopArchives } from './archive-actions'
import { PaceLine } from './PaceLine'
import { useShownFeed } from './shown-feed'
import { useLanguage } from '../../state/language'

function sentencesFor(archive: ArchiveProgress, online: boolean): string[] {
  const { state, fetched, waiting, forbidden, failed, limited, resumesAt, from, isBlocked } = archive
  if (isBlocked && fetched === 0) return [t('webArchive.blocked')]
  if (state === 'stopped') return [t('archive.stopped', { count: fetched })]
  if (state === 'done' || state === 'incomplete') {
    const shortfalls = [
      forbidden > 0 && t('archive.forbidden', { count: forbidden }),
      failed > 0 && t('archive.failed', { count: failed }),
      limited ? t('archive.limited') : state === 'incomplete' && t('archive.incomplete'),
    ]
    const outcome = t(state === 'done' ? 'archive.done' : 'archive.stopped', { count: fetched })
    return [outcome, ...shortfalls.filter((sentence) => sentence !== false)]
  }
  if (!online) return [t('archive.offline')]
  if (resumesAt !== null) return [t(from ? 'webArchive.resting' : 'archive.resting', { when: dateAndTime(resumesAt) })]
  if (waiting > 0) return [t('archive.runningOf', { count: fetched, waiting })]
  return [
    fetched > 0 ? t('archive.running', { count: fetched }) : t(from ? 'webArchive.searching' : 'archive.searching'),
  ]
}

/** The bar below a feed's list that fetches its older posts and shows the progress. */
export function ArchiveBar(): ReactNode {
  useLanguage()
  const feed = useShownFeed()
  const online = useStatus((status) => status.online)
  if (!feed) return null
  if (feed.paceDays !== null && ['none', 'done'].includes(feed.archive.state)) return <PaceLine feed={feed} />
  const { state, fetched, waiting, from } = feed.archive
  const hasEnded = state === 'done' || state === 'incomplete'
  const start = (): Promise<unknown> => (from ? revive(feed) : fetchArchives([feed]))
  const labels = {
    none: t('archive.fetch'),
    running: t('archive.stop'),
    stopped: t('archive.resume'),
    done: t('archive.fetchAgain'),
    incomplete: t('archive.fetchAgain'),
  }
  return (
    <>
      {feed.paceDays !== null && <PaceLine feed={feed} />}
      <div className="archive-bar" data-state={state} role="group" aria-label={t('archive.title')}>
        {state === 'running' && (
          <progress
            aria-label={t('archive.title')}
            value={waiting > 0 ? fetched : undefined}
            max={fetched + waiting + 1}
          />
        )}
        <div className="archive-line">
          {state !== 'none' && (
            <p aria-live={state === 'running' ? 'off' : 'polite'}>{sentences(...sentencesFor(feed.archive, online))}</p>
          )}
          {hasEnded && !from && <WebArchiveButton className="link-button" subject={feed} lookUp={() => revive(feed)} />}
          {hasEnded && feed.paceDays === null && (
            <button className="link-button" onClick={() => attempt(readFromStart(feed))}>
              {t('archive.readFromStart')}
            </button>
          )}
          <button className="link-button" onClick={() => attempt(state === 'running' ? stopArchives([feed]) : start())}>
            {labels[state]}
          </button>
        </div>
      </div>
    </>
  )
}
