import type { ReactNode } from 'react'
import { sentences, t } from '../../../shared/translate'
import { useSettings } from '../settings'

/** What the web archive learns from a look-up, and which of its hosts may be an intranet's. */
export function WebArchiveNotice({
  className,
  doubtfulHosts,
}: {
  className?: string
  doubtfulHosts: string[]
}): ReactNode {
  const host = useSettings(({ webArchiveUrl }) => URL.parse(webArchiveUrl)?.host ?? webArchiveUrl)
  const limits =
    doubtfulHosts.length > 0
      ? t('webArchive.mayBeIntranet', { hosts: doubtfulHosts.join(', ') })
      : t('webArchive.noticeLimits')
  return <p className={className}>{sentences(t('webArchive.notice', { host }), limits)}</p>
}
