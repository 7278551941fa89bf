import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as v from 'valibot'
import { type EngineCallName, engineCalls, type Reader, type Scope } from '../../shared/contract'
import type { EngineEvent } from '../../shared/events'
import { DAY } from '../../shared/time'
import { openEngine, TICK } from '../engine/engine'
import type { Engine, Workers } from '../engine/ports'
import type { Announcement } from '../articles/ingest-model'
import type { Transport } from '../http/transport'
import { Refusal } from '../runtime/refusal'
import type { Secrets } from '../runtime/secrets'
import { FakeClock } from './fake-clock'
import { FakeWeb, type Page } from './fake-web'
import { sameThreadWorkers } from './same-thread-workers'
import { FEED, HOME, homepage, posts, rss, START } from './samples'

/** The whole engine, on a fake clock and a fake web, with its library in a temporary folder. */
export class Rig {
  readonly clock = new FakeClock(START)
  readonly web = new FakeWeb()
  readonly directory: string
  readonly events: EngineEvent[] = []
  readonly announced: Announcement[] = []
  readonly logged: string[] = []
  /** What the engine logged as errors. */
  readonly faults: unknown[] = []
  disk = { free: 400e9, total: 500e9 }
  isKeyringLocked = false
  /** How many times a locked keyring was asked to prompt again. */
  keyringPrompts = 0
  /** Passwords are stored unencrypted, and stay readable even while `isKeyringLocked`. */
  hasNoKeyring = false
  engine!: Engine
  workers!: Workers
  /** Called with the workers before the engine opens, so that a test can replace their jobs. */
  onWorkers?: (workers: Workers) => void

  /** The calls of `window.reader`, validated as the app validates them. */
  readonly reader = Object.fromEntries(
    Object.entries(engineCalls).map(([name, { request }]) => [
      name,
      async (input: unknown) => this.engine.handlers[name as EngineCallName](v.parse(request, input) as never),
    ]),
  ) as Pick<Reader, EngineCallName>

  constructor(private readonly root = mkdtempSync(join(tmpdir(), 'homing-'))) {
    this.directory = join(root, 'library')
  }

  async open(transport: Transport = this.web) {
    this.workers = sameThreadWorkers(this.directory)
    this.onWorkers?.(this.workers)
    this.engine = await openEngine({
      directory: this.directory,
      version: '1.2.3',
      clock: this.clock,
      measureDisk: async () => this.disk,
      transport,
      workers: this.workers,
      secrets: this.secrets(),
      log: { info: (line) => this.logged.push(line), error: (line, cause) => this.faults.push(cause ?? line) },
      emit: (event) => this.events.push(event),
      announce: (announcements) => this.announced.push(...announcements),
    })
    this.engine.start()
    await this.settle()
  }

  private secrets(): Secrets {
    const UNENCRYPTED = 'open:'
    const staysLocked = (asksAgain: boolean) => {
      if (this.isKeyringLocked && asksAgain) this.keyringPrompts += 1
      return this.isKeyringLocked
    }
    return {
      seal: async (plain, asksAgain = true) => {
        if (staysLocked(asksAgain)) throw new Refusal({ id: 'desktop.keyringLocked' })
        return (this.hasNoKeyring ? UNENCRYPTED : '') + Buffer.from(plain).toString('hex')
      },
      unseal: async (sealed) =>
        this.isKeyringLocked && !sealed.startsWith(UNENCRYPTED)
          ? null
          : Buffer.from(sealed.replace(UNENCRYPTED, ''), 'hex').toString(),
      isLockedAway: async (sealed, asksAgain) => !sealed.startsWith(UNENCRYPTED) && staysLocked(asksAgain),
    }
  }

  /** Waits for all background work that needs no timer. */
  settle = () => this.engine.settled()

  async restart(meanwhile?: () => unknown) {
    await this.engine.close()
    await meanwhile?.()
    await this.open()
  }

  /** Lets time pass with the app open. It waits for each request, so it cannot be used while one hangs. */
  pass(ms: number) {
    return this.clock.advance(ms, this.settle)
  }

  /** The machine sleeps, and wakes `ms` later. */
  async sleep(ms: number) {
    await this.settle()
    this.clock.jump(ms - TICK)
    await this.pass(TICK)
  }

  /** Lets days pass, with Homing open for a few minutes on each. */
  async passDays(days: number) {
    for (let day = 0; day < days; day++) {
      await this.sleep(DAY)
      await this.pass(8 * TICK)
    }
  }

  async subscribe(url: string) {
    const result = await this.reader.subscribe({ url })
    if (result.status !== 'subscribed') throw new Error(`${url}: ${JSON.stringify(result)}`)
    await this.settle()
    return result.feedId
  }

  /** Subscribes, by its homepage, to a blog whose feed holds posts 1 to 5. */
  subscribeToBlog(feed = rss(posts(1, 5)), url = FEED) {
    this.web.serve({ [HOME]: homepage(url), [url]: feed })
    return this.subscribe(HOME)
  }

  /** Serves a feed's new contents, and refreshes every subscription. */
  async publish(feed: Page, url = FEED) {
    this.web.serve({ [url]: feed })
    await this.reader.refresh({})
    await this.settle()
  }

  /** Fetches a blog's older posts, and returns the job's progress once it has ended or is waiting. */
  async fetchArchive(feedId: number) {
    await this.reader.fetchArchive({ feedId })
    await this.settle()
    return (await this.feed(feedId)).archive
  }

  readAll = async () => this.reader.setRead({ ids: await this.ids(), read: true })

  feed = (feedId: number) => this.reader.getFeed({ feedId })

  articles = async (scope: Scope = {}) => (await this.reader.listArticles({ ...scope, limit: 100_000 })).articles

  ids = async (scope?: Scope) => (await this.articles(scope)).map(({ id }) => id)

  titles = async (scope?: Scope) => (await this.articles(scope)).map(({ title }) => title)

  async dispose() {
    try {
      await this.engine?.close()
    } finally {
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 })
    }
  }
}
