import { statSync, writeSync } from 'node:fs'
import { app } from 'electron'
import { SAVE_SCHEME } from '../../../shared/saving'
import { t } from '../../../shared/translate'
import {
  argumentsFor,
  type CommandLine,
  lastingOptions,
  readCommandLine,
  type Target,
  targetOfLink,
} from './command-line'

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

export const commandLine = (): CommandLine =>
  readCommandLine({
    args: process.argv.slice(1),
    hasAppPath: Boolean(process.defaultApp),
    folder: process.cwd(),
    isFile,
  })

/** Prints the help or the version, and gives the exit code. */
export function printAbout(asked: 'help' | 'version' | 'misused'): number {
  const help = `${t('desktop.usage')}\n\n${t('terminal.usage')}`
  const isMisused = asked === 'misused'
  writeSync(isMisused ? 2 : 1, `${asked === 'version' ? app.getVersion() : help}\n`)
  return isMisused ? 2 : 0
}

/** False if another instance has the profile. That one is sent the parsed `targets`, since Chromium reorders arguments. */
export const claimProfile = (targets: Target[]): boolean => app.requestSingleInstanceLock({ targets })

/**
 * The window has gone, but this process holds the profile until the library has closed, which during an upgrade takes
 * many seconds. A launch in that time has already exited, so it is made again.
 */
export function openAfterQuitting(targets: Target[]): void {
  const options = lastingOptions(process.argv)
  // On Windows, Electron refuses an argument after an address unless `--` comes first.
  app.relaunch({
    args: [...options, ...(process.defaultApp ? [app.getAppPath()] : []), '--', ...argumentsFor(targets)],
  })
}

/** On Windows the installer registers no link scheme. A scheme that another app has registered is left alone. */
export function offerToOpenLinks(): void {
  if (process.platform !== 'win32' || !app.isPackaged) return
  for (const scheme of ['feed', SAVE_SCHEME])
    if (!app.getApplicationNameForProtocol(`${scheme}://`)) app.setAsDefaultProtocolClient(scheme)
}

/** Calls `open` for each further launch. macOS starts no second process, and sends these events instead. */
export function onLaterLaunch(open: (targets: Target[]) => void): void {
  app.on('second-instance', (_event, _args, _folder, data) =>
    open((data as { targets?: Target[] } | null)?.targets ?? []),
  )
  app.on('activate', () => open([]))
  app.on('open-url', (event, url) => {
    event.preventDefault()
    const target = targetOfLink(url)
    if (target) open([target])
  })
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open([{ kind: 'file', path }])
  })
}
