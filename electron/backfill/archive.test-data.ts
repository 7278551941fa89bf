import type { Rig } from '../testing/rig'
import { HOME } from '../testing/samples'

/** Fetches a blog's archive, subscribing first if no feed is given. `rig.web.requests` then holds only the job's. */
export async function fetchArchive(rig: Rig, feedId?: number) {
  feedId ??= await rig.subscribe(HOME)
  rig.web.requests = []
  return rig.fetchArchive(feedId)
}
