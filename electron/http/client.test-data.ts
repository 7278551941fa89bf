import { tmpdir } from 'node:os'
import { FakeClock } from '../testing/fake-clock'
import { FakeWeb } from '../testing/fake-web'
import { START } from '../testing/samples'
import { Connectivity } from './connectivity'
import { HttpClient } from './http-client'

export function clientOnFakeWeb(spoolFolder = tmpdir()) {
  const [web, clock] = [new FakeWeb(), new FakeClock(START)]
  const connectivity = new Connectivity({ transport: web, clock, probeFeeds: () => [] })
  const holds = { until: () => null, hold() {} }
  const secrets = {
    seal: async (plain: string) => plain,
    unseal: async (sealed: string) => sealed,
    isLockedAway: async () => false,
  }
  const http = new HttpClient({ transport: web, clock, connectivity, holds, secrets, version: '1', spoolFolder })
  return { web, clock, http }
}
