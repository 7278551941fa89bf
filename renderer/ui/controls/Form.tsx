import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { messageOf } from '../../../shared/message-of'

/** A form that calls `onSubmit` instead of navigating. */
export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
      {...rest}
    />
  )
}

export function Problem({ children }: { children: string | null }): ReactNode {
  if (!children) return null
  return (
    <p className="problem" role="alert">
      {children}
    </p>
  )
}

interface Work {
  busy: boolean
  problem: string | null
  /** Does nothing while busy, so that a button need not be disabled, which would take its focus away. */
  run: (task: () => Promise<unknown>) => void
}

/** For a form that shows its own progress and failure. */
export function useWork(): Work {
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<string | null>(null)
  const run = (task: () => Promise<unknown>): void => {
    if (busy) return
    setBusy(true)
    setProblem(null)
    void task()
      .catch((error: unknown) => setProblem(messageOf(error)))
      .finally(() => setBusy(false))
  }
  return { busy, problem, run }
}

/** Calls the latest `act` when the component unmounts. A field gets no `blur` event when its dialog closes. */
export function useOnUnmount(act: () => void): void {
  const leave = useEffectEvent(act)
  useEffect(() => () => leave(), [])
}
