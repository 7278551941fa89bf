import { ChevronRight, ExternalLink, Info } from 'lucide-react'
import { readableHost } from '../../../shared/readable-host'
import { type ChangeEvent, memo, type ReactNode, useEffect, useRef, useState } from 'react'
import type { Feed, FeedId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { MoveOrRemoveButtons } from '../../state/dialogs/MoveOrRemoveButtons'
import { showDialog } from '../../state/dialogs/store'
import { FeedIcon } from '../../state/library/FeedIcon'
import { restoreFocus } from '../../state/navigation/focus'
import type { Item } from '../../state/navigation/place'
import { reader } from '../../state/reader'
import { attempt, offerUndo } from '../../state/toasts'
import { IconButton } from '../../ui/controls/IconButton'
import { Problem, useWork } from '../../ui/controls/Form'
import { shortDate } from '../../ui/format/dates'
import { lookAgain } from './look-again'
import { useLanguage } from '../../state/language'

/** The group starts collapsed if it has more feeds than this, or if there are other cards below it. */
const MAX_EXPANDED = 8

async function keep(feeds: Feed[]): Promise<void> {
  const feedIds = feeds.map(({ id }) => id)
  await reader.updateFeeds({ feedIds, mayBeSilent: true })
  offerUndo(t('attention.kept', { count: feeds.length }), () => reader.updateFeeds({ feedIds, mayBeSilent: false }))
}

const About = memo(function About({ feed }: { feed: Feed }): ReactNode {
  useLanguage()
  return (
    <>
      <span className="one-line muted">{readableHost(URL.parse(feed.homepage)?.host ?? '')}</span>
      {feed.silentSince !== undefined && (
        <span className="one-line muted">{t('attention.lastPost', { date: shortDate(feed.silentSince) })}</span>
      )}
      {/* Tab moves between checkboxes only. With hundreds of feeds, three stops a row would be too many. */}
      <IconButton
        icon={ExternalLink}
        label={t('attention.homepageOf', { title: feed.title })}
        tabIndex={-1}
        onClick={() => attempt(reader.openExternal({ url: feed.homepage }))}
      />
      <IconButton
        icon={Info}
        label={t('attention.detailsOf', { title: feed.title })}
        tabIndex={-1}
        onClick={() => showDialog({ kind: 'feed', feedId: feed.id })}
      />
    </>
  )
})

function Choices({ feeds }: { feeds: Feed[] }): ReactNode {
  const [ticked, setTicked] = useState<ReadonlySet<FeedId>>(new Set())
  const lastTicked = useRef<FeedId>(null)
  const { busy, problem, run } = useWork()
  const chosen = feeds.length === 1 ? feeds : feeds.filter(({ id }) => ticked.has(id))
  const places = chosen.map(({ id }): Item => ({ kind: 'feed', id }))
  const none = chosen.length === 0
  useEffect(restoreFocus, [feeds.length])

  const tick = ({ target, nativeEvent }: ChangeEvent<HTMLInputElement>, index: number): void => {
    const isRange = nativeEvent instanceof MouseEvent && nativeEvent.shiftKey
    const other = isRange ? feeds.findIndex(({ id }) => id === lastTicked.current) : -1
    const ends = [index, other < 0 ? index : other]
    const range = new Set(feeds.slice(Math.min(...ends), Math.max(...ends) + 1).map(({ id }) => id))
    lastTicked.current = feeds[index]?.id ?? null
    setTicked(target.checked ? ticked.union(range) : ticked.difference(range))
  }
  return (
    <>
      <div className="silent-actions buttons">
        {feeds.length > 1 && (
          <label>
            <input
              type="checkbox"
              aria-label={t('attention.selectAll')}
              checked={chosen.length === feeds.length}
              onChange={({ target }) => setTicked(new Set(target.checked ? feeds.map(({ id }) => id) : []))}
            />
            {none ? t('attention.selectAll') : t('attention.selected', { count: chosen.length })}
          </label>
        )}
        <button className="button" disabled={none} onClick={() => attempt(keep(chosen))}>
          {t('attention.keep')}
        </button>
        <button className="button" disabled={none} aria-busy={busy} onClick={() => run(() => lookAgain(...chosen))}>
          {busy ? t('attention.looking') : t('command.lookAgain')}
        </button>
        <MoveOrRemoveButtons places={places} />
      </div>
      <Problem>{problem}</Problem>
      <ul className="plain-list">
        {feeds.map((feed, index) => (
          <li key={feed.id} className="silent-feed">
            <label>
              {feeds.length > 1 && (
                <input type="checkbox" checked={ticked.has(feed.id)} onChange={(event) => tick(event, index)} />
              )}
              <FeedIcon feedId={feed.id} title={feed.title} />
              <bdi className="one-line">{feed.title}</bdi>
            </label>
            <About feed={feed} />
          </li>
        ))}
      </ul>
    </>
  )
}

/** One card for all silent feeds, since an old OPML file can bring hundreds and none is urgent. */
export function SilentFeeds({ feeds, isAlone }: { feeds: Feed[]; isAlone: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(isAlone && feeds.length <= MAX_EXPANDED)
  useEffect(() => restoreFocus, [])
  return (
    <article className="attention-card stack" aria-label={t('attention.kinds.silent')}>
      <div className="attention-heading">
        <h3>
          <button className="silent-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            <ChevronRight />
            {t('attention.kinds.silent')}
          </button>
        </h3>
        <span className="attention-kind">{t('attention.summary', { count: feeds.length })}</span>
      </div>
      <p className="muted">{t('attention.silent')}</p>
      {isOpen && <Choices feeds={feeds} />}
    </article>
  )
}
