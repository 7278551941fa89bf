import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { App } from './app'
import { appArguments, electronPath, environmentFor, type LaunchOptions, sandboxFlags } from './launch'

/** For `launchAgain`, as on a server. */
export const NO_DISPLAY = { DISPLAY: '', WAYLAND_DISPLAY: '' }

/** Runs the app as a command, on a profile that may be open. Returns its stdout once it has exited. */
export async function launchAgain(options: LaunchOptions, ...args: string[]): Promise<string> {
  const all = [...sandboxFlags, ...appArguments({ ...options, args })]
  const { stdout } = await promisify(execFile)(electronPath(), all, {
    cwd: options.profile,
    env: environmentFor(options),
  })
  // On Windows, Electron prints an empty line as it starts.
  return stdout.replace(/^\r\n/, '')
}

export const feedTitles = async (app: App) => (await app.reader.listFeeds()).map((feed) => feed.title).toSorted()

export const readLog = (profile: string) => readFile(join(profile, 'logs', 'homing.log'), 'utf8')
