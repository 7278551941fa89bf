import type { Page } from '../fake-web'
import { Account, type ApiRequest, type FetchFeed } from './account'
import { FeedbinApi } from './feedbin-api'
import { GoogleReaderApi } from './google-reader-api'
import { MinifluxApi } from './miniflux-api'

/** Each server that Homing speaks to, and by which protocol. */
export const FLAVOURS = {
  freshrss: { software: 'freshrss', protocol: 'google-reader' },
  'miniflux 2.2': { software: 'miniflux', protocol: 'google-reader' },
  'miniflux 2.2 API': { software: 'miniflux', protocol: 'miniflux' },
  'miniflux 2.3 API': { software: 'miniflux', protocol: 'miniflux' },
  feedbin: { software: 'feedbin', protocol: 'feedbin' },
} as const

export type Flavour = keyof typeof FLAVOURS

/** A sync server in memory. Every flavour, even Feedbin, also answers the Google Reader API, which `Phone` uses. */
export class StandIn extends Account {
  readonly googleReader = new GoogleReaderApi(this)

  constructor(
    readonly flavour: Flavour,
    fetchFeed: FetchFeed,
  ) {
    super(FLAVOURS[flavour].software, fetchFeed)
  }

  get apiPath() {
    return this.googleReader.path
  }

  answer(request: ApiRequest): Promise<Page> {
    const { pathname } = new URL(request.url)
    if (this.software === 'feedbin' && pathname.startsWith('/v2/')) return new FeedbinApi(this).answer(request)
    if (this.software === 'miniflux' && pathname.startsWith('/v1/'))
      return new MinifluxApi(this, this.flavour === 'miniflux 2.3 API').answer(request)
    return this.googleReader.answer(request)
  }
}
