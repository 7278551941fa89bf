import { readPage } from './discovery/read-page'
import { type PolledFeed, withHash } from '../articles/batch'
import type { Unreadable } from '../feed/model'
import type { WebDocument } from '../text/web-document'
import { readFeed } from '../feed/read-feed'
import { pack } from '../text/packed-text'
import { withBuffersMoved } from '../workers/remote'

export type Polled = { kind: 'feed'; feed: PolledFeed } | { kind: 'moved'; url: string } | Unreadable

export function readHashedFeed(document: WebDocument): Polled {
  const reading = readFeed(document)
  if (reading.kind !== 'feed') return reading
  return { kind: 'feed', feed: { ...reading.feed, items: reading.feed.items.map(withHash) } }
}

/** Reads the reply to a poll. A page that refreshes to another address counts as a redirect. */
export function readPolled(document: WebDocument): Polled {
  const reading = readHashedFeed(document)
  if (reading.kind === 'feed') {
    const { items, buffer } = pack(reading.feed.items, ['html'])
    return withBuffersMoved({ kind: 'feed', feed: { ...reading.feed, items } }, buffer)
  }
  if (reading.kind !== 'unreadable' || !mayBePage(reading)) return reading
  const { refresh } = readPage(document, null)
  return refresh && refresh !== document.url ? { kind: 'moved', url: refresh } : reading
}

export const mayBePage = ({ problem }: Unreadable): boolean => ['web-page', 'wrong-format', 'empty'].includes(problem)
