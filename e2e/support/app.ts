// Window tests import `test` and `expect` from here. Each test gets `web`, a loopback web, and `app`, the real
// window on a fresh profile.
//
//   npm run build && npx playwright test [file]
//
// or, for a build that leaves out/ alone:
//
//   node scripts/build.mjs --out /tmp/my-app && HOMING_APP=/tmp/my-app npx playwright test [file]
//
// On Linux each worker has a virtual display. With HOMING_WATCH=1, one worker opens its windows on yours.
import { mkdtemp, realpath, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from '@playwright/test'
import { startVirtualDisplay } from '../../scripts/setup/display.mjs'
import type { FeedId } from '../../shared/model'
import { launchApp, type LaunchOptions, type RunningApp, subscribeOrThrow } from './launch'
import { startWeb, type Web } from './web'

export { expect } from '@playwright/test'

type Start = Pick<LaunchOptions, 'later' | 'args' | 'env'>

interface Restart extends Start {
  /** Ends the app with SIGKILL. */
  crash?: boolean
  /** Runs while the app is closed. */
  meanwhile?: () => unknown
}

/** A restart replaces `page`, `reader` and the rest, so take them from `app` again afterwards. */
export interface App extends RunningApp {
  /** The uncaught errors of the window's page, from every launch. */
  pageErrors: Error[]
  restart(options?: Restart): Promise<void>
  /** Subscribes without using the window, and throws if that fails. */
  subscribe(url: string): Promise<FeedId>
}

interface Fixtures {
  web: Web
  /** The app's profile folder. Tests may keep files of their own in it. */
  profile: string
  /** More flags for every launch of the app. */
  launchArgs: string[]
  /** In place of `app`, for a test that has something to prepare first. */
  start: (options?: Start) => Promise<App>
  app: App
}

export interface WorkerOptions {
  virtualDisplay: boolean
}

/** Optimising sql.js's WebAssembly takes a tenth of a test's processor time, and no test runs long enough to gain by it. */
const NO_WASM_OPTIMISER = '--js-flags=--liftoff-only'

export const test = base.extend<Fixtures, WorkerOptions & { display: void }>({
  virtualDisplay: [false, { scope: 'worker', option: true }],

  display: [
    async ({ virtualDisplay }, provide) => {
      if (virtualDisplay) await startVirtualDisplay()
      await provide()
    },
    { scope: 'worker', auto: true },
  ],

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  web: async ({}, provide) => {
    const web = await startWeb()
    await provide(web)
    await web.stop()
  },

  // oxlint-disable-next-line no-empty-pattern -- as above
  profile: async ({}, provide) => {
    // The temporary folder is behind a link on macOS, and may have a short name on Windows, which breaks `fs.watch`.
    const profile = await realpath(await mkdtemp(join(tmpdir(), 'homing-e2e-')))
    await provide(profile)
    await rm(profile, { recursive: true, force: true, maxRetries: 10 })
  },

  launchArgs: [],

  start: async ({ web, profile, launchArgs }, provide, info) => {
    const pageErrors: Error[] = []
    async function launch({ args = launchArgs, ...options }: Start): Promise<RunningApp> {
      const running = await launchApp({ profile, port: web.port, args: [NO_WASM_OPTIMISER, ...args], ...options })
      running.page.on('pageerror', (error) => pageErrors.push(error))
      return running
    }
    const started: App[] = []
    await provide(async (first = {}) => {
      const app: App = {
        ...(await launch(first)),
        pageErrors,
        async restart({ crash, meanwhile, ...options } = {}) {
          await (crash ? app.kill() : app.quit())
          await meanwhile?.()
          Object.assign(app, await launch(options))
        },
        subscribe: (url) => subscribeOrThrow(app.reader, url),
      }
      started.push(app)
      return app
    })
    for (const app of started) {
      if (info.status !== info.expectedStatus) {
        await app.page.screenshot({ path: info.outputPath('failure.png'), timeout: 5000 }).catch(() => {})
      }
      await app.kill()
    }
  },

  app: async ({ start }, provide) => provide(await start()),
})
