import { type ReactNode, useState } from 'react'
import { t } from '../../../shared/translate'
import { attempt } from '../toasts'
import { withPrivacyNotice, type LookUpSubject } from './look-ups'

export function WebArchiveButton({
  className,
  subject,
  lookUp,
}: {
  className: string
  subject: LookUpSubject
  lookUp: () => Promise<unknown>
}): ReactNode {
  const [isBusy, setIsBusy] = useState(false)
  const run = (): Promise<unknown> => {
    setIsBusy(true)
    return lookUp().finally(() => setIsBusy(false))
  }
  return (
    <button
      className={className}
      aria-busy={isBusy}
      onClick={() => !isBusy && attempt(withPrivacyNotice([subject], run))}
    >
      {t(isBusy ? 'webArchive.searching' : 'command.lookInWebArchive')}
    </button>
  )
}
