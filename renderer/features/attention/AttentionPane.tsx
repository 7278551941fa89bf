import './attention.css'
import { CircleCheck } from 'lucide-react'
import { Fragment, memo, type ReactNode, useEffect, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { compareNames } from '../../state/library/outline'
import { remove } from '../../state/library/removing'
import { useLibrary } from '../../state/library/store'
import { focusPane, restoreFocus } from '../../state/navigation/focus'
import { PaneHeader } from '../../state/navigation/PaneHeader'
import { useStartup } from '../../state/startup'
import { attempt } from '../../state/toasts'
import { EmptyState } from '../../ui/controls/EmptyState'
import { Problem, useWork } from '../../ui/controls/Form'
import { logicalKey } from '../../ui/controls/window-direction'
import { AttentionCard } from './AttentionCard'
import { lookAgain } from './look-again'
import { SilentFeeds } from './SilentFeeds'
import { useLanguage } from '../../state/language'

/** An old OPML file can bring hundreds of dead feeds, and each card asks for its feed's details. */
const BATCH = 25
const MAX_WITHOUT_BULK_ACTIONS = 2

const urgency = ({ attention }: Feed): number => ['suggestion', 'failing', 'silent'].indexOf(attention ?? '')

function AllFailing({ feeds }: { feeds: Feed[] }): ReactNode {
  const { busy, problem, run } = useWork()
  const unsubscribe = (): void => attempt(remove(feeds.map(({ id }) => ({ kind: 'feed', id }))))
  return (
    <div className="attention-all buttons">
      <p className="muted">{t('attention.failingSeveral', { count: feeds.length })}</p>
      <button className="button" aria-busy={busy} onClick={() => run(() => lookAgain(...feeds))}>
        {busy ? t('attention.looking') : t('attention.lookAgainForAll')}
      </button>
      <button className="button quiet" onClick={unsubscribe}>
        {t('attention.unsubscribeFromAll')}
      </button>
      <Problem>{problem}</Problem>
    </div>
  )
}

export const AttentionPane = memo(function AttentionPane(props: { hasBack: boolean; children: ReactNode }): ReactNode {
  useLanguage()
  const feeds = useLibrary(useShallow((library) => [...library.feeds.values()].filter(({ attention }) => attention)))
  const isReady = useStartup((startup) => startup.isReady)
  const [limit, setLimit] = useState(BATCH)
  const sorted = feeds.toSorted((a, b) => urgency(a) - urgency(b) || compareNames(a.title, b.title))
  const silent = sorted.filter(({ attention }) => attention === 'silent')
  const failing = sorted.filter(({ attention }) => attention === 'failing')
  const urgent = sorted.filter(({ attention }) => attention !== 'silent')
  useEffect(restoreFocus, [])
  return (
    <section className="attention" aria-label={t('sidebar.views.attention')}>
      <PaneHeader
        backTo={props.hasBack && 'sidebar'}
        title={t('sidebar.views.attention')}
        subtitle={feeds.length > 0 ? t('attention.summary', { count: feeds.length }) : undefined}
      />
      {props.children}
      <div
        className="attention-list"
        role="presentation"
        tabIndex={-1}
        data-focus-target="timeline"
        onKeyDown={(event) => logicalKey(event) === 'Back' && focusPane('sidebar')}
      >
        {isReady && feeds.length === 0 && (
          <EmptyState icon={CircleCheck} title={t('attention.none')} text={t('attention.noneText')} />
        )}
        {silent.length > 0 && <SilentFeeds feeds={silent} isAlone={urgent.length === 0} />}
        {urgent.slice(0, limit).map((feed) => (
          <Fragment key={feed.id}>
            {failing.length > MAX_WITHOUT_BULK_ACTIONS && feed === failing[0] && <AllFailing feeds={failing} />}
            <AttentionCard feed={feed} />
          </Fragment>
        ))}
        {urgent.length > limit && (
          <button className="button" onClick={() => setLimit(limit + BATCH)}>
            {t('attention.showMore', { count: Math.min(BATCH, urgent.length - limit) })}
          </button>
        )}
      </div>
    </section>
  )
})
