// The freedesktop.org Secret Service, which GNOME Keyring and KeePassXC offer. Chromium takes its key from there, but
// blocks the whole app while the keyring's prompt shows, and never tries again after a refusal. So Homing has it unlocked first.
import { type MessageBus, sessionBus, variantValue } from 'dbus-native'
import { SECOND } from '../../../shared/time'

const NAME = 'org.freedesktop.secrets'
const SERVICE = { destination: NAME, path: '/org/freedesktop/secrets', interface: 'org.freedesktop.Secret.Service' }
const PROMPT = 'org.freedesktop.Secret.Prompt'
/** The path that stands for no object. */
const NONE = '/'
const REPLY_LIMIT_MS = 25 * SECOND

/** A prompt replies only to the connection that requested it, so the connection stays open until `work` ends. */
async function onBus<Result>(work: (bus: MessageBus) => Promise<Result>): Promise<Result> {
  const bus = sessionBus({ timeout: REPLY_LIMIT_MS })
  const lost = new Promise<never>((_, reject) => bus.connection.on('error', reject).on('close', reject))
  try {
    return await Promise.race([work(bus), lost])
  } finally {
    void bus.close()
  }
}

/** Whether the service runs, or the bus can start it. Asking starts nothing. */
export const isOffered = (): Promise<boolean> =>
  onBus(async (bus) => {
    const lists = ['ListNames', 'ListActivatableNames'].map((member) => bus.invokeDbus<string[]>({ member }))
    return (await Promise.all(lists)).flat().includes(NAME)
  })

async function lockedKeyring(bus: MessageBus): Promise<string | null> {
  const path = await bus.invoke<string>({ ...SERVICE, member: 'ReadAlias', signature: 's', body: ['default'] })
  if (path === NONE) return null
  const locked = await bus.invoke({
    destination: NAME,
    path,
    interface: 'org.freedesktop.DBus.Properties',
    member: 'Get',
    signature: 'ss',
    body: ['org.freedesktop.Secret.Collection', 'Locked'],
  })
  return variantValue(locked) ? path : null
}

export const isLocked = (): Promise<boolean> => onBus(async (bus) => (await lockedKeyring(bus)) !== null)

/** Shows the system's prompt, and resolves when it closes or `signal` aborts. */
export const askToUnlock = (signal: AbortSignal): Promise<void> =>
  onBus(async (bus) => {
    const keyring = await lockedKeyring(bus)
    if (!keyring) return
    const [, path] = await bus.invoke<[string[], string]>({
      ...SERVICE,
      member: 'Unlock',
      signature: 'ao',
      body: [[keyring]],
    })
    if (path === NONE) return
    await bus.watch(`type='signal',interface='${PROMPT}',path='${path}'`)
    await bus.watch(`type='signal',member='NameOwnerChanged',arg0='${NAME}'`)
    const ended = new Promise((resolve) => {
      bus.signals.once(bus.mangle(path, PROMPT, 'Completed'), resolve)
      // If the service dies, `Completed` never comes.
      bus.signals.once(bus.mangle('/org/freedesktop/DBus', 'org.freedesktop.DBus', 'NameOwnerChanged'), resolve)
      signal.addEventListener('abort', resolve)
    })
    if (signal.aborted) return
    await bus.invoke({ destination: NAME, path, interface: PROMPT, member: 'Prompt', signature: 's', body: [''] })
    await ended
  })
