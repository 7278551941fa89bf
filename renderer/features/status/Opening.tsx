import './status.css'
import { Library } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { EmptyState } from '../../ui/controls/EmptyState'

/** Fills the window while a library is being upgraded, or is slow to open. */
export function Opening({ upgrade }: { upgrade: { done: number; total: number } | null }): ReactNode {
  const title = t(upgrade ? 'status.upgrading' : 'status.opening')
  const { done = 0, total = 0 } = upgrade ?? {}
  return (
    <EmptyState icon={Library} title={title} text={t(upgrade ? 'status.upgradingDetail' : 'status.openingDetail')}>
      <progress className="opening-progress" aria-label={title} max={total || 1} value={total > 0 ? done : undefined} />
      {total > 0 && <p className="hint">{t('status.upgraded', { done, total })}</p>}
    </EmptyState>
  )
}
