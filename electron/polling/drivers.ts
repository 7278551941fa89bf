import type { FeedRecord } from '../storage/catalogue/records'
import type { Source } from '../storage/catalogue/sources'
import type { Driver } from './driver'
import { noteHomepageNews } from './feed/homepage-news'
import { peekAtFeed, pollFeed } from './feed/poll'
import { readStandIn } from './feed/stand-in'
import { checkPage, peekAtPage } from './page/check-page'

const DRIVERS: { [Of in Source as Of['kind']]: Driver<Of> } = {
  feed: {
    check: pollFeed,
    peek: peekAtFeed,
    async afterCheck(parts, feed, looker, signal) {
      if (looker) await noteHomepageNews(parts, feed, looker)
      await readStandIn(parts, feed, looker, signal)
    },
  },
  page: { check: checkPage, peek: peekAtPage },
}

export const driverOf = ({ source }: FeedRecord): Driver => DRIVERS[source.kind]
