import type { SyncProtocol } from '../../shared/sync'
import type { Protocol } from './backend/model'
import { feedbin, isHostedFeedbin } from './feedbin/protocol'
import { googleReader } from './google-reader/protocol'
import { miniflux } from './miniflux/protocol'
import type { replyJobs } from './reply-jobs'

export const PROTOCOLS: Record<SyncProtocol, Protocol<typeof replyJobs>> = {
  'google-reader': googleReader,
  miniflux,
  feedbin,
}

/** Guesses the protocol when the caller names none. A Miniflux API key comes with no user name. */
export function likelyProtocol(url: string, username: string): SyncProtocol {
  if (isHostedFeedbin(url)) return 'feedbin'
  return username === '' ? 'miniflux' : 'google-reader'
}
