import { expect, vi } from 'vitest'
import { test as base } from '../../electron/testing/engine-test'
import type { Rig } from '../../electron/testing/rig'
import { ENGLISH } from '../../shared/translate'

export * from '../../electron/testing/samples'

/** `expect.poll` with a short interval, and a timeout that allows for a busy machine. */
export const eventually = (read: () => unknown) => expect.poll(read, { interval: 10, timeout: 20_000 })

function stubBrowser(rig: Rig, storage: Map<string, string>, onEvent: (listener) => void): void {
  const localStorage = {
    getItem: (key) => storage.get(key) ?? null,
    setItem: (key, value) => storage.set(key, value),
  }
  const reader = {
    ...rig.reader,
    onEvent,
    getAppInfo: async () => ({ version: '1', platform: 'linux', locale: 'en', language: ENGLISH, hasKeyring: true }),
    findKeyring: async () => true,
    takeHandovers: async () => [],
  }
  const documentElement = { dataset: {}, style: { setProperty() {} } }
  vi.stubGlobal('window', { reader, localStorage, addEventListener() {} })
  vi.stubGlobal('document', { documentElement, addEventListener() {} })
  vi.stubGlobal('matchMedia', () => ({ matches: true }))
  vi.stubGlobal('requestAnimationFrame', (act) => act())
}

async function startWindow(rig: Rig, storage: Map<string, string>, onEvent: (listener) => void) {
  stubBrowser(rig, storage, onEvent)
  vi.resetModules()
  const stores = {
    ...(await import('../state/articles/paging')),
    ...(await import('../state/articles/marking')),
    ...(await import('../state/articles/tagging')),
    ...(await import('../state/articles/timeline')),
    ...(await import('../state/commands/run')),
    ...(await import('../state/dialogs/store')),
    ...(await import('../state/navigation/store')),
    ...(await import('../state/toasts')),
    ...(await import('../features/sidebar/selection')),
    ...(await import('../features/timeline/stepping')),
  }
  await (await import('../app/start')).start()
  await vi.waitUntil(() => stores.currentPages(), { interval: 1 })
  await stores.whenListed()

  const rows = () => stores.useTimeline.getState().articles
  return {
    ...stores,
    rows,
    titles: () => rows().map(({ title }) => title),
    arrivals: () => stores.useTimeline.getState().arrivals,
    openTitle: () => rows().find(({ id }) => id === stores.useNavigation.getState().articleId)?.title,
    message: () => stores.useToasts.getState().shown.at(-1)?.text,
    /** Reports rows as being on screen, as the rendered list would. */
    display: (from: number, to: number) =>
      stores.currentPages().recordDisplayed(
        rows()
          .slice(from, to)
          .map(({ id }) => id),
      ),
  }
}

/** `launch` starts the window's stores on the rig's engine, without rendering. A second launch is a restart. */
export const test = base.extend<{ launch: () => ReturnType<typeof startWindow> }>({
  launch: async ({ rig }, provide) => {
    const storage = new Map<string, string>()
    let deliver = (_: unknown): void => {}
    let window: Awaited<ReturnType<typeof startWindow>> | undefined
    // The rig records the engine's events in this array. Here they go to the stores instead, cloned as over IPC.
    rig.events.push = (...events) => (events.forEach((event) => deliver(structuredClone(event))), 0)
    await provide(async () => {
      window?.currentPages()?.close()
      return (window = await startWindow(rig, storage, (listener) => (deliver = listener)))
    })
    deliver = () => {}
    window?.currentPages()?.close()
  },
})
