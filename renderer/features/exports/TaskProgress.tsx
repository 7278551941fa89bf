import './exports.css'
import { type ReactNode, useEffect, useState } from 'react'
import type { Task } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { restoreFocus } from '../../state/navigation/focus'
import { reader } from '../../state/reader'
import { useTask } from '../../state/status'
import { attempt } from '../../state/toasts'

function Running({ task }: { task: Task }): ReactNode {
  const [isCancelled, setCancelled] = useState(false)
  useEffect(() => restoreFocus, [])
  const cancel = (): void => {
    setCancelled(true)
    attempt(reader.cancelTask())
  }
  return (
    <div className="toast task">
      <p>{t(`task.${task.kind}`)}</p>
      <progress aria-label={t(`task.${task.kind}`)} aria-live="off" max={100} value={task.percent ?? undefined} />
      <button className="link-button" disabled={isCancelled} onClick={cancel}>
        {t('common.cancel')}
      </button>
    </div>
  )
}

export function TaskProgress(): ReactNode {
  const task = useTask((state) => state.task)
  return task && <Running task={task} />
}
