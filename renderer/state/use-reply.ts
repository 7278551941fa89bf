import { useEffect, useState } from 'react'
import type { ReaderEvent } from '../../shared/events'
import { messageOf } from '../../shared/message-of'
import { reader } from './reader'

interface Reply<Value> {
  value: Value | null
  problem: string | null
}

/**
 * The latest result of `ask`, which is called again after each `staleAfter` event. `ask` must be stable between
 * renders.
 */
export function useReply<Value>(ask: () => Promise<Value>, staleAfter?: ReaderEvent['type']): Reply<Value> {
  const [reply, setReply] = useState<Reply<Value>>({ value: null, problem: null })
  useEffect(() => {
    let wanted = true
    const load = (): void => {
      ask().then(
        (value) => wanted && setReply({ value, problem: null }),
        (error: unknown) => wanted && setReply({ value: null, problem: messageOf(error) }),
      )
    }
    load()
    const stop = staleAfter && reader.onEvent((event) => event.type === staleAfter && load())
    return () => {
      wanted = false
      stop?.()
    }
  }, [ask, staleAfter])
  return reply
}
