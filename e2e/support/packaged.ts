import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import {
  environmentFor,
  hasEnded,
  isolatingFlags,
  killGroup,
  type LaunchOptions,
  type RunningApp,
  sandboxFlags,
} from './launch'

const arch = process.arch === 'x64' ? '' : `-${process.arch}`
const UNPACKED: Record<string, string> = {
  linux: `release/linux${arch}-unpacked/homing`,
  darwin: `release/mac${arch}/Homing.app/Contents/MacOS/Homing`,
  win32: `release/win${arch}-unpacked/Homing.exe`,
}

/** The packaged app in release/, or the installed one that HOMING_COMMAND names. */
function packagedCommand(): string {
  if (process.env.HOMING_COMMAND) return process.env.HOMING_COMMAND
  const path = join(process.cwd(), UNPACKED[process.platform]!)
  if (!existsSync(path)) throw new Error(`${path} is missing. Make it with: npm run package -- --unpacked`)
  return path
}

function debuggerAddress(child: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = ''
    child.stderr!.setEncoding('utf8').on('data', (text: string) => {
      output += text
      const address = /DevTools listening on (\S+)\s/.exec(output)?.[1]
      if (address) resolve(address)
    })
    child.on('error', reject).on('exit', () => reject(new Error(`The packaged app ended early:\n${output}`)))
  })
}

export type PackagedApp = Pick<RunningApp, 'page' | 'quit' | 'kill'>

export const launchPackaged = (options: LaunchOptions): Promise<PackagedApp> =>
  attachTo(
    spawn(packagedCommand(), [...sandboxFlags, '--remote-debugging-port=0', ...isolatingFlags(options)], {
      cwd: options.profile,
      env: environmentFor(options),
      stdio: ['ignore', 'ignore', 'pipe'],
      detached: process.platform !== 'win32',
    }),
  )

/**
 * Connects to an app that was started with `--remote-debugging-port`. A package's fuses turn off Node's inspector, so
 * only the page can be reached.
 */
export async function attachTo(child: ChildProcess): Promise<PackagedApp> {
  try {
    const browser = await chromium.connectOverCDP(await debuggerAddress(child))
    const context = browser.contexts()[0]!
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))
    return {
      page,
      async quit() {
        if (hasEnded(child)) return
        const session = await browser.newBrowserCDPSession()
        const ended = once(child, 'exit')
        // The app quits without answering.
        session.send('Browser.close').catch(() => {})
        await ended
      },
      kill: () => killGroup(child),
    }
  } catch (error) {
    if (child.pid) await killGroup(child)
    throw error
  }
}
