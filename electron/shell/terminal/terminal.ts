import { app } from 'electron'
import { messageOf } from '../../../shared/message-of'
import { openEngine } from '../../engine/engine'
import type { EnginePorts } from '../../engine/ports'
import type { Transport } from '../../http/transport'
import { systemClock } from '../../runtime/clock'
import { diskAt } from '../../runtime/disk'
import type { ReadCommand, SaveCommand, Target } from '../desktop/command-line'
import { electronTransport } from '../desktop/electron-transport'
import { claimProfile } from '../desktop/instance'
import { createNetwork } from '../desktop/network'
import { systemSecrets } from '../desktop/secrets'
import { print, type Printed } from './output'
import { runReadCommand } from './read-commands'
import { refusalOf, reportOf, saveWithPictures, watchAppSave } from './save-command'

/** Chromium's network starts only with a display. Without one the link is kept, and its page waits for the app. */
const NO_NETWORK: Transport = {
  isOnline: () => false,
  resolve: async () => [],
  send: () => Promise.reject(new Error('net::ERR_INTERNET_DISCONNECTED')),
}

/** Runs a command that needs no engine. Gives the exit code, or `null` if this process must save the pages itself. */
export async function answer(directory: string, command: ReadCommand | SaveCommand): Promise<number | null> {
  if (command.action !== 'save') return print(await runReadCommand(directory, command))
  const refusal = refusalOf(command)
  if (refusal) return print(refusal)
  const targets = command.urls.map((url): Target => ({ kind: 'page to save', url }))
  if (claimProfile(targets)) return null
  return print(reportOf(await watchAppSave(directory, command.urls), command.json))
}

/**
 * Saves pages while the app is closed, with no window and no polling, and gives the exit code. This process holds
 * the profile meanwhile, so other launches send it their addresses; `handedOver` gives the next of those.
 */
export async function saveAlone(
  ports: Pick<EnginePorts, 'directory' | 'workers' | 'log'>,
  { urls, json }: SaveCommand,
  handedOver: () => string | undefined,
): Promise<number> {
  const save = async (): Promise<Printed> => {
    const network = app.isReady() ? createNetwork(ports.log) : null
    const transport = network ? electronTransport(network.readySession) : NO_NETWORK
    const engine = await openEngine({
      ...ports,
      version: app.getVersion(),
      clock: systemClock,
      measureDisk: diskAt(ports.directory),
      secrets: systemSecrets(),
      transport,
      emit: () => {},
      announce: () => {},
    })
    try {
      network?.setProxy((await engine.handlers.getSettings(null)).proxy)
      const outcomes = []
      for (const url of urls) outcomes.push(await saveWithPictures(engine, url))
      for (let url = handedOver(); url; url = handedOver()) await saveWithPictures(engine, url)
      return reportOf(outcomes, json)
    } finally {
      await engine.close()
    }
  }
  return print(await save().catch((error: unknown) => ({ out: '', note: messageOf(error), code: 1 })))
}
