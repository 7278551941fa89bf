import { type ChildProcess, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join, resolve } from 'node:path'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import type { Reader } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import { type Desktop, desktopOf } from './desktop'

export interface LaunchOptions {
  /** The folder given as `--user-data-dir`. The library is in its `library` folder. */
  profile: string
  /** The port of the `Web` that answers for *.example. */
  port: number
  /** Moves the main process's `Date.now()` forward by this many milliseconds. */
  later?: number
  args?: string[]
  env?: Record<string, string>
}

export type RemoteReader = Omit<Reader, 'onEvent'>

export interface RunningApp {
  electron: ElectronApplication
  page: Page
  /** The calls of `window.reader`. */
  reader: RemoteReader
  desktop: Desktop
  quit(): Promise<void>
  /** SIGKILL, for all of the app's processes. */
  kill(): Promise<void>
}

export const appFolder = (): string => resolve(process.env.HOMING_APP ?? '.')

export function electronPath(): string {
  const path = process.env.HOMING_ELECTRON
  if (!path) throw new Error('HOMING_ELECTRON is not set. Playwright and `npm run bench` set it.')
  return path
}

/** Chromium refuses to run its sandbox as root. */
export const sandboxFlags = process.getuid?.() === 0 ? ['--no-sandbox'] : []

/** No name but *.example resolves, so a test cannot reach the real web. */
export const isolatingFlags = ({ profile, port }: LaunchOptions): string[] => [
  `--user-data-dir=${profile}`,
  '--no-proxy-server',
  // On macOS the tests would otherwise write to the developer's Keychain, or wait for its prompt.
  ...(process.platform === 'darwin' ? ['--use-mock-keychain'] : []),
  // On Linux the language comes from the environment.
  ...(process.platform === 'linux' ? [] : ['--lang=en-US']),
  `--host-resolver-rules=MAP *.example 127.0.0.1:${port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
]

export const appArguments = (options: LaunchOptions): string[] => [
  '-r',
  resolve('e2e/support/fake-desktop.cjs'),
  appFolder(),
  ...isolatingFlags(options),
  ...(options.args ?? []),
]

export function environmentFor({ profile, later = 0, env }: LaunchOptions): Record<string, string> {
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env as Record<string, string>
  // Launching at login writes to the configuration folder, which must not be the developer's own.
  return {
    ...inherited,
    LANGUAGE: 'en_US',
    XDG_CONFIG_HOME: join(profile, 'config'),
    HOMING_TEST_LATER_MS: String(later),
    ...env,
  }
}

export function readerOf(page: Page): RemoteReader {
  type Calls = Record<string, (request: unknown) => Promise<unknown>>
  const call = (name: string) => (request: unknown) =>
    page.evaluate((sent) => (window as unknown as { reader: Calls }).reader[sent.name]!(sent.request), {
      name,
      request,
    })
  // `await` would treat a proxy that has a `then` method as a promise.
  return new Proxy({} as RemoteReader, {
    get: (_, name) => (typeof name === 'string' && name !== 'then' ? call(name) : undefined),
  })
}

export async function subscribeOrThrow(reader: RemoteReader, url: string): Promise<FeedId> {
  const result = await reader.subscribe({ url })
  if (result.status !== 'subscribed') throw new Error(`Could not subscribe to ${url}: ${JSON.stringify(result)}`)
  return result.feedId
}

export const hasEnded = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null

/** Kills `child` and its descendants. It must be the leader of a process group. */
export async function killGroup(child: ChildProcess): Promise<void> {
  if (hasEnded(child)) return
  const ended = once(child, 'exit')
  if (process.platform === 'win32') spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'])
  else {
    try {
      process.kill(-child.pid!, 'SIGKILL')
    } catch (error) {
      // macOS refuses to signal a group whose processes have just exited.
      if (process.platform !== 'darwin') throw error
    }
  }
  await ended
}

/** Starts the built app. It needs no test runner, so benchmarks use it too. */
export async function launchApp(options: LaunchOptions): Promise<RunningApp> {
  const electron = await _electron.launch({
    executablePath: electronPath(),
    args: appArguments(options),
    env: environmentFor(options),
    // Playwright would otherwise force the light scheme on the page, whatever the theme setting.
    colorScheme: null,
  })
  const child = electron.process()
  const page = await electron.firstWindow()
  // By then the page's script has run, and listens for events.
  await page.waitForFunction(() => 'reader' in window && document.readyState === 'complete')
  return {
    electron,
    page,
    reader: readerOf(page),
    desktop: desktopOf(electron, page),
    quit: async () => (hasEnded(child) ? undefined : electron.close()),
    kill: () => killGroup(child),
  }
}
