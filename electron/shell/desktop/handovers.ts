import { basename } from 'node:path'
import { messageOf } from '../../../shared/message-of'
import type { Handover } from '../../../shared/model'
import type { Target } from './command-line'
import { readOpmlFile } from './chosen-file'

type Asked = Exclude<Target, { kind: 'page to save' }>

export interface Handovers {
  receive(targets: Asked[]): Promise<void>
  /** Queues a handover for the page that is about to load, without notifying the current page. */
  leave(handover: Handover): void
  /** Returns the queued handovers, and empties the queue. */
  take(): Handover[]
}

async function handoverOf(target: Asked): Promise<Handover> {
  if (target.kind !== 'file') return target
  return { kind: 'opml', name: basename(target.path), bytes: await readOpmlFile(target.path) }
}

/** Queues the links and files that Homing is asked to open, until the window has loaded and collects them. */
export function createHandovers(onWaiting: () => void, onUnreadable: (message: string) => void): Handovers {
  const waiting: Handover[] = []
  return {
    async receive(targets) {
      for (const target of targets) {
        try {
          waiting.push(await handoverOf(target))
        } catch (error) {
          onUnreadable(messageOf(error))
        }
      }
      if (waiting.length > 0) onWaiting()
    },
    leave: (handover) => void waiting.push(handover),
    take: () => waiting.splice(0),
  }
}
