import { type ReactNode, useState } from 'react'
import { t } from '../../../shared/translate'
import { attempt } from '../toasts'
import { afterNotice, type Sought } from './look-ups'

export function WebArchiveButton({
  className,
  sought,
  lookUp,
}: {
  className: string
  sought: Sought
  lookUp: () => Promise<unknown>
}): ReactNode {
  const [isBusy, setIsBusy] = useState(false)
  const run = (): Promise<unknown> => {
    setIsBusy(true)
    return lookUp().finally(() => setIsBusy(false))
  }
  return (
    <button className={className} aria-busy={isBusy} onClick={() => !isBusy && attempt(afterNotice([sought], run))}>
      {t(isBusy ? 'webArchive.searching' : 'command.lookInWebArchive')}
    </button>
  )
}
