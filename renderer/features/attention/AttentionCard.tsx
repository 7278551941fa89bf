import { memo, type ReactNode, useEffect } from 'react'
import type { Feed, FeedDetails } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { showDialog } from '../../state/dialogs/store'
import { FeedIcon } from '../../state/library/FeedIcon'
import { remove } from '../../state/library/removing'
import { useFeedDetails } from '../../state/library/use-feed-details'
import { useMoves } from '../../state/moves'
import { restoreFocus } from '../../state/navigation/focus'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { lookUpBlog } from '../../state/web-archive/look-ups'
import { WebArchiveButton } from '../../state/web-archive/WebArchiveButton'
import { Details } from '../../ui/controls/Details'
import { Problem, useWork } from '../../ui/controls/Form'
import { comingMoment, pastMoment, shortDate, useNow } from '../../ui/format/dates'
import { lookAgain } from './look-again'
import { Suggestion } from './Suggestion'
import { useLanguage } from '../../state/language'

function Facts({ details }: { details: FeedDetails }): ReactNode {
  const now = Math.max(useNow(), details.lastCheckedAt ?? 0)
  const { failingSince, newestPostAt, tried, nextCheckAt, nextLookAt } = details
  const facts: [string, ReactNode][] = [
    [t('attention.failingSince'), failingSince !== null && pastMoment(failingSince, now)],
    [t('attention.newestPost'), newestPostAt !== null && shortDate(newestPostAt)],
    [
      t('attention.tried'),
      tried.length > 0 &&
        tried.map(({ url, outcome }) => (
          <p key={`${url} ${outcome}`} className="attempt">
            <span className="address">{url}</span> <span className="muted">{outcome}</span>
          </p>
        )),
    ],
    [t('feedDetails.nextCheck'), nextCheckAt === null ? t('feedDetails.isPaused') : comingMoment(nextCheckAt, now)],
    [t('attention.nextLook'), nextLookAt !== null && comingMoment(nextLookAt, now)],
  ]
  return (
    <dl className="facts">
      {facts.flatMap(([name, value]) => (value ? [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>] : []))}
    </dl>
  )
}

export const AttentionCard = memo(function AttentionCard({ feed }: { feed: Feed }): ReactNode {
  useLanguage()
  const { details, reload } = useFeedDetails(feed.id)
  const suggestion = useMoves(({ moves }) =>
    moves.find((move) => move.feedId === feed.id && move.status === 'suggested'),
  )
  const { busy, problem, run } = useWork()
  const edit = (focus: 'address' | 'password'): void => showDialog({ kind: 'feed', feedId: feed.id, focus })
  useEffect(() => restoreFocus, [])

  return (
    <article className="attention-card stack" aria-label={feed.title}>
      <div className="attention-heading">
        <FeedIcon feedId={feed.id} title={feed.title} />
        <h3 className="one-line">{feed.title}</h3>
        <span className="attention-kind" data-kind={feed.attention}>
          {suggestion?.to === feed.url
            ? t('attention.newOwner')
            : feed.attention && t(`attention.kinds.${feed.attention}`)}
        </span>
      </div>
      {feed.error && !suggestion && <p className="attention-what">{feed.error}</p>}
      {suggestion ? <Suggestion key={suggestion.id} move={suggestion} /> : details && <Facts details={details} />}
      <Details>{details?.errorDetail ? `${details.errorDetail} · ${feed.url}` : null}</Details>
      <Problem>{problem}</Problem>
      <div className="buttons">
        {feed.needsPassword && (
          <button className="button primary" onClick={() => edit('password')}>
            {t('attention.enterPassword')}
          </button>
        )}
        <button className="button" aria-busy={busy} onClick={() => run(() => lookAgain(feed).then(reload))}>
          {busy ? t('attention.looking') : t('command.lookAgain')}
        </button>
        {feed.error && !feed.needsPassword && (
          <WebArchiveButton className="button" subject={feed} lookUp={() => lookUpBlog(feed)} />
        )}
        <button className="button" onClick={() => edit('address')}>
          {t('attention.editAddress')}
        </button>
        <button className="button" onClick={() => attempt(reader.openExternal({ url: feed.homepage }))}>
          {t('command.openHomepage')}
        </button>
        <button className="button quiet" onClick={() => attempt(remove([{ kind: 'feed', id: feed.id }]))}>
          {t('organise.remove.feed')}
        </button>
      </div>
    </article>
  )
})
