import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'

/** A collapsed section for a status code or a raw error. */
export function Details({ children }: { children: string | null }): ReactNode {
  if (!children) return null
  return (
    <details className="details">
      <summary>{t('common.details')}</summary>
      <p>{children}</p>
    </details>
  )
}
