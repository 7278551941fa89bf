import './backfill.css'
import { CalendarSearch } from 'lucide-react'
import type { ReactNode } from 'react'
import { sentences, t } from '../../../shared/translate'
import { useLanguage } from '../../state/language'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { revive } from '../../state/web-archive/look-ups'
import { WebArchiveButton } from '../../state/web-archive/WebArchiveButton'
import { describeGap } from '../../ui/format/gaps'
import { useShownFeed } from './shown-feed'

/** Above a feed's list, for as long as some of its posts may be missing. */
export function GapNotice(): ReactNode {
  useLanguage()
  const feed = useShownFeed()
  const latest = feed?.gapsToShow.at(-1)
  if (!feed || !latest) return null
  const feedId = feed.id
  const earlier = feed.gapsToShow.length - 1
  return (
    <section className="list-notice" aria-label={t('gap.title')}>
      <CalendarSearch />
      <strong>{t('gap.title')}</strong>
      <p>{sentences(describeGap(latest), ...(earlier > 0 ? [t('gap.earlier', { count: earlier })] : []))}</p>
      {latest.state !== 'closing' && (
        <div className="buttons">
          {latest.state === 'limit' ? (
            <button className="button" onClick={() => attempt(reader.fetchArchive({ feedId }))}>
              {t('archive.fetch')}
            </button>
          ) : (
            <button className="button" onClick={() => attempt(reader.searchGaps({ feedId }))}>
              {t('gap.searchAgain')}
            </button>
          )}
          <WebArchiveButton className="button" subject={feed} lookUp={() => revive(feed)} />
          <button className="button" onClick={() => attempt(reader.dismissGaps({ feedId }))}>
            {t('common.dismiss')}
          </button>
        </div>
      )}
    </section>
  )
}
