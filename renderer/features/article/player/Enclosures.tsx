import './player.css'
import { Download, ListPlus, ListX, Paperclip, Pause, Play, Trash2, X } from 'lucide-react'
import { memo, type ReactNode, startTransition, useEffect, useRef, useState } from 'react'
import type { Article, ArticleId, EpisodeProgress, PlayableEnclosure, QueuedEpisode } from '../../../../shared/model'
import { t } from '../../../../shared/translate'
import { useLanguage } from '../../../state/language'
import { reader } from '../../../state/reader'
import { useStatus } from '../../../state/status'
import { attempt } from '../../../state/toasts'
import { IconButton } from '../../../ui/controls/IconButton'
import { fileSize, playTime } from '../../../ui/format/amounts'
import { changeQueue, dequeue, entriesByAddress, useQueue } from './queue'
import { isTrack, kindOf, nameOf, playOrPause, trackKey, usePlayer } from './store'

interface Props {
  articleId: ArticleId
  enclosure: PlayableEnclosure
  /** Whether the post has other files, from which only its name tells it. */
  isOneOfSeveral: boolean
  queued: QueuedEpisode | undefined
}

/** The files stand above the post's text, which an audiobook's hundreds of chapters would push out of reach. */
const SHOWN_AT_FIRST = 10

const savingSteps = {
  no: { icon: Download, label: 'player.save', state: null },
  saving: { icon: X, label: 'player.stopSaving', state: 'player.saving' },
  yes: { icon: Trash2, label: 'player.remove', state: 'player.saved' },
} as const

function describeProgress({ received, total, problem }: EpisodeProgress): string {
  if (problem) return t('article.savingWaits')
  if (received === 0) return t('player.saving')
  return total
    ? t('article.progress', { received: fileSize(received), total: fileSize(total) })
    : t('article.progressSoFar', { received: fileSize(received) })
}

const Recording = memo(function Recording({ articleId, enclosure, isOneOfSeveral, queued }: Props): ReactNode {
  useLanguage()
  const { url, seconds, bytes, saved } = enclosure
  const position = usePlayer(({ positions }) => positions[trackKey(articleId, url)]) ?? enclosure.position
  const isLoaded = usePlayer(({ track }) => isTrack(track, articleId, url))
  const isPlaying = usePlayer(({ playing }) => playing) && isLoaded
  const progress = useStatus(({ episodes }) => {
    const own = saved === 'saving' ? episodes.filter((each) => each.articleId === articleId) : []
    return own.find((each) => each.url === url) ?? own[0]
  })
  const { icon, label, state: settled } = savingSteps[saved]
  const state = progress ? describeProgress(progress) : settled && t(settled)
  const facts = [
    (isOneOfSeveral && nameOf(url)) || t(`player.kinds.${kindOf(enclosure)}`),
    seconds && playTime(seconds),
    !progress && bytes && fileSize(bytes),
    state,
  ]
  const playLabel = position > 0 && !isLoaded ? t('player.resume', { time: playTime(position) }) : t('player.play')
  return (
    <li className="enclosure">
      <button className="button primary" onClick={() => attempt(playOrPause(articleId, url))}>
        {isPlaying ? <Pause /> : <Play />}
        {isPlaying ? t('player.pause') : playLabel}
      </button>
      <span className="enclosure-facts" title={progress?.problem ?? undefined}>
        {facts.filter(Boolean).join(' · ')}
      </span>
      {progress?.total && <progress aria-label={t('article.saving')} value={progress.received} max={progress.total} />}
      {!isLoaded && (
        <IconButton
          icon={queued ? ListX : ListPlus}
          label={t(queued ? 'player.dequeue' : 'player.enqueue')}
          onClick={() => attempt(queued ? dequeue(queued) : changeQueue({ articleId, url }, 'add'))}
        />
      )}
      <IconButton
        icon={icon}
        label={t(label)}
        onClick={() => attempt(reader[saved === 'no' ? 'saveEnclosure' : 'removeEnclosure']({ articleId, url }))}
      />
    </li>
  )
})

function Attachment({ articleId, enclosure: { url, bytes, saved } }: Props): ReactNode {
  const name = nameOf(url) || t('player.kinds.file')
  return (
    <li className="enclosure">
      <Paperclip />
      <span className="enclosure-facts one-line">{bytes ? `${name} · ${fileSize(bytes)}` : name}</span>
      <button
        className="button"
        onClick={() =>
          attempt(saved === 'yes' ? reader.openEnclosure({ articleId, url }) : reader.openExternal({ url }))
        }
      >
        {t('player.open')}
      </button>
    </li>
  )
}

export function Enclosures({ article }: { article: Article }): ReactNode {
  const [showsAll, setShowsAll] = useState(false)
  const entries = useQueue((queue) => queue.entries)
  const list = useRef<HTMLUListElement>(null)
  // The button that had the focus has gone. A long list takes a while to draw, so the user may have moved on.
  useEffect(() => {
    if (showsAll && document.activeElement === document.body)
      list.current?.children[SHOWN_AT_FIRST]?.querySelector('button')?.focus()
  }, [showsAll])
  // An enclosed picture is the post's cover, which the list shows already.
  const enclosures = article.enclosures.filter(({ type }) => !type.startsWith('image/'))
  if (enclosures.length === 0) return null
  const queued = entriesByAddress(entries, article.id, article.enclosures)
  const shown = showsAll ? enclosures : enclosures.slice(0, SHOWN_AT_FIRST)
  return (
    <ul ref={list} className="enclosures plain-list" data-expanded={showsAll || undefined}>
      {shown.map((enclosure) => {
        const Kind = kindOf(enclosure) === 'file' ? Attachment : Recording
        return (
          <Kind
            key={enclosure.url}
            articleId={article.id}
            enclosure={enclosure}
            isOneOfSeveral={enclosures.length > 1}
            queued={queued.get(enclosure.url)}
          />
        )
      })}
      {shown.length < enclosures.length && (
        <li>
          <button className="link-button" onClick={() => startTransition(() => setShowsAll(true))}>
            {t('player.showAll', { count: enclosures.length })}
          </button>
        </li>
      )}
    </ul>
  )
}
