import { BookDown, Check, Clock, Star, Tag, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { clearChoice } from '../../state/articles/choosing'
import { useTimeline } from '../../state/articles/timeline'
import { CommandButton } from '../../state/commands/CommandButton'
import { IconButton } from '../../ui/controls/IconButton'

/** The toolbar for a multiple selection. */
export function ChoiceBar(): ReactNode {
  const count = useTimeline(({ articles, chosen }) => chosen.size && articles.filter(({ id }) => chosen.has(id)).length)
  if (count === 0) return null
  const label = t('chosen.count', { count })
  return (
    <div className="choice-bar" role="group" aria-label={label}>
      <p className="one-line" aria-live="polite">
        {label}
      </p>
      <CommandButton command="toggleRead" icon={Check} />
      <CommandButton command="toggleStar" icon={Star} />
      <CommandButton command="toggleLater" icon={Clock} />
      <CommandButton command="tag" icon={Tag} />
      <CommandButton command="exportEpub" icon={BookDown} />
      <IconButton
        icon={X}
        label={t('chosen.clear')}
        onMouseDown={(event) => event.preventDefault()}
        onClick={clearChoice}
      />
    </div>
  )
}
