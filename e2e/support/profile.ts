import { execFile } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import type { App } from './app'
import { appArguments, electronPath, environmentFor, type LaunchOptions, sandboxFlags } from './launch'

/** Starts the app once more, and gives what it printed before it ended. */
export async function launchAgain(options: LaunchOptions, ...args: string[]): Promise<string> {
  const all = [...sandboxFlags, ...appArguments({ ...options, args })]
  const { stdout } = await promisify(execFile)(electronPath(), all, {
    cwd: options.profile,
    env: environmentFor(options),
  })
  // On Windows, Electron prints an empty line as it starts.
  return stdout.replace(/^\r\n/, '')
}

export const titles = async (app: App) => (await app.reader.listFeeds()).map((feed) => feed.title).toSorted()

export const readLog = (profile: string) => readFile(join(profile, 'logs', 'homing.log'), 'utf8')
