import type { Witness } from '../http/connectivity'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { subscriptions } from '../storage/catalogue/feeds'
import { kindOf } from '../storage/catalogue/sources'

/** The subscriptions that can be used to test the network. A feed that has failed only since `troubleSince` counts as working. */
export function witnessesOf(catalogue: Catalogue, troubleSince: number): Witness[] {
  return subscriptions(catalogue)
    .filter(({ paused }) => !paused)
    .map((feed) => {
      const { url, homepage, failure, lastSuccessAt } = feed
      const validators = kindOf(feed).validators(feed.source)
      return { url, homepage, validators, workedAt: failure && failure.since < troubleSince ? null : lastSuccessAt }
    })
}
