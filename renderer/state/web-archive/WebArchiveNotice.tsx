import type { ReactNode } from 'react'
import { sentences, t } from '../../../shared/translate'
import { useSettings } from '../settings'

/** Explains what a look-up reveals to the web archive, and lists any hosts that may be on an intranet. */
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
