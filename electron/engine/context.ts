import type { BackgroundWork } from '../runtime/background-work'
import type { EnginePorts, Workers } from './ports'
import type { HttpClient } from '../http/http-client'
import type { SiteClient } from '../http/site-client'
import type { FeedLocks } from '../articles/feed-locks'
import type { StatusBoard } from '../runtime/status-board'
import type { Ingest } from '../articles/ingest'
import type { Intents } from '../articles/intents'
import type { Visibility } from '../articles/visibility'
import type { Stores } from '../storage/stores'
import type { Strangers } from '../rediscovery/strangers'
import type { EditParts } from '../subscriptions/edit-feeds'
import type { MoveParts } from '../subscriptions/moves/moves'

/**
 * All of the engine's parts. Only engine/ uses this type; code in lower folders declares just the parts that it needs.
 */
export interface Context
  extends Stores, Pick<EnginePorts, 'directory' | 'clock' | 'measureDisk' | 'secrets' | 'log' | 'emit' | 'announce'> {
  ingest: Ingest
  strangers: Strangers
  /** Functions from polling/, passed in because lower folders may not import them. */
  takeDelivery: MoveParts['takeDelivery']
  reschedule: EditParts['reschedule']
  intents: Intents
  visibility: Visibility
  reading: Workers['reading']
  http: HttpClient
  site: SiteClient
  locks: FeedLocks
  status: StatusBoard
  background: BackgroundWork
}
