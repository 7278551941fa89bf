import { ArrowUp, List, ListMusic, type LucideIcon, X } from 'lucide-react'
import { Popover } from 'radix-ui'
import { type ReactNode, useCallback } from 'react'
import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { attempt } from '../../../state/toasts'
import { useReply } from '../../../state/use-reply'
import { IconButton } from '../../../ui/controls/IconButton'
import { playTime } from '../../../ui/format/amounts'
import { changeQueue, dequeue, playQueued, useQueue } from './queue'
import { nameOf, type Track, trackKey } from './store'
import type { Playback } from './use-playback'

function ListButton({ icon, label, children }: { icon: LucideIcon; label: string; children: ReactNode }): ReactNode {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <IconButton icon={icon} label={label} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popover"
          side="top"
          align="end"
          sideOffset={16}
          collisionPadding={8}
          aria-label={label}
        >
          <ol className="player-list plain-list">{children}</ol>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

export function Chapters({
  track: { articleId, enclosure },
  playback,
}: {
  track: Track
  playback: Playback
}): ReactNode {
  const { url } = enclosure
  const chapters = useReply(useCallback(() => reader.listChapters({ articleId, url }), [articleId, url])).value
  if (!chapters?.length) return null
  const present = chapters.findLast(({ start }) => Math.floor(start) <= playback.position)
  return (
    <ListButton icon={List} label={t('player.chapters')}>
      {chapters.map((chapter) => (
        <li key={`${chapter.start} ${chapter.title}`}>
          <button
            className="player-entry"
            aria-current={chapter === present}
            onClick={() => playback.seek(chapter.start)}
          >
            <bdi className="one-line">{chapter.title}</bdi> <span className="muted">{playTime(chapter.start)}</span>
          </button>
        </li>
      ))}
    </ListButton>
  )
}

export function UpNext(): ReactNode {
  const entries = useQueue((queue) => queue.entries)
  if (entries.length === 0) return null
  const byArticle = Map.groupBy(entries, ({ articleId }) => articleId)
  return (
    <ListButton icon={ListMusic} label={t('player.queue')}>
      {entries.map((entry, index) => (
        <li key={trackKey(entry.articleId, entry.url)}>
          <button className="player-entry" onClick={() => attempt(playQueued(entry))}>
            <bdi className="one-line">
              {(byArticle.get(entry.articleId)!.length > 1 && nameOf(entry.url)) || entry.title || t('common.untitled')}
            </bdi>
          </button>
          {index > 0 && (
            <IconButton
              icon={ArrowUp}
              label={t('player.moveUp')}
              onClick={() => attempt(changeQueue(entry, 'moveUp'))}
            />
          )}
          <IconButton icon={X} label={t('player.dequeue')} onClick={() => attempt(dequeue(entry))} />
        </li>
      ))}
    </ListButton>
  )
}
