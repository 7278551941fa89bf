import './toasts.css'
import { TriangleAlert, X } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { SECOND } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { restoreFocus } from '../../state/navigation/focus'
import { attempt, dismissToast, runUndo, type Toast, useToasts } from '../../state/toasts'
import { IconButton } from '../../ui/controls/IconButton'

function Message({ toast }: { toast: Toast }): ReactNode {
  const [isPaused, setPaused] = useState(false)
  useEffect(() => {
    if (isPaused) return undefined
    const timer = setTimeout(() => dismissToast(toast.id), (toast.undo || toast.failed ? 12 : 4) * SECOND)
    return () => clearTimeout(timer)
  }, [toast, isPaused])
  useEffect(() => restoreFocus, [])

  return (
    <div
      className="toast"
      onPointerEnter={() => setPaused(true)}
      onPointerLeave={() => setPaused(false)}
      onFocus={() => setPaused(true)}
      onBlur={() => setPaused(false)}
    >
      {toast.failed && <TriangleAlert className="toast-warning" />}
      <p className="toast-text" title={toast.text}>
        {toast.text}
      </p>
      {toast.undo && (
        <button className="link-button" onClick={() => attempt(runUndo(toast))}>
          {t('common.undo')}
        </button>
      )}
      <IconButton icon={X} label={t('common.close')} onClick={() => dismissToast(toast.id)} />
    </div>
  )
}

export function Toasts({ children }: { children: ReactNode }): ReactNode {
  const shown = useToasts((state) => state.shown)
  const announcement = useToasts((state) => state.announcement)
  return (
    <section className="toasts" aria-label={t('common.messages')} aria-live="polite">
      {shown.map((toast) => (
        <Message key={toast.id} toast={toast} />
      ))}
      {children}
      {/* A new element each time, since a screen reader says nothing of text that stays the same. */}
      <p key={announcement.id} className="visually-hidden">
        {announcement.text}
      </p>
    </section>
  )
}
