import { ChevronLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { IconButton } from '../../ui/controls/IconButton'
import { focusPane } from './focus'

interface Props {
  /** The pane that the Back button leads to, when that pane is hidden. */
  backTo: 'sidebar' | 'timeline' | false
  title?: string
  subtitle?: string
  children?: ReactNode
}

const backLabels = { sidebar: 'panes.backToSidebar', timeline: 'panes.backToTimeline' } as const

export function PaneHeader({ backTo, title, subtitle, children }: Props): ReactNode {
  return (
    <header className="pane-header">
      {backTo && (
        <IconButton
          className="back"
          icon={ChevronLeft}
          label={t(backLabels[backTo])}
          onClick={() => focusPane(backTo)}
        />
      )}
      <div className="pane-title">
        {title && <h2 className="one-line">{title}</h2>}
        {subtitle && <p className="one-line">{subtitle}</p>}
      </div>
      {children}
    </header>
  )
}
