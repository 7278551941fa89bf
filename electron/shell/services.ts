import { setTimeout as sleep } from 'node:timers/promises'
import { app, dialog, powerMonitor } from 'electron'
import type { EngineEvent } from '../../shared/events'
import type { Settings } from '../../shared/settings'
import { t } from '../../shared/translate'
import { openEngine } from '../engine/engine'
import type { Engine, Workers } from '../engine/ports'
import { systemClock } from '../runtime/clock'
import { diskAt } from '../runtime/disk'
import { stageRestore } from '../storage/backup'
import type { Outcome } from './channels'
import { batchAnnouncements } from './desktop/announcement-batches'
import { pagesToSave, type Target } from './desktop/command-line'
import { electronTransport } from './desktop/electron-transport'
import { createHandovers } from './desktop/handovers'
import { offerToOpenLinks } from './desktop/instance'
import { LibraryKeeper } from './desktop/library-keeper'
import { giveUpOnLibrary } from './desktop/lifetime'
import type { LogFile } from './desktop/log'
import { createNetwork } from './desktop/network'
import { notify } from './desktop/notifications'
import { Presence } from './desktop/presence'
import { systemSecrets } from './desktop/secrets'
import { desktopCalls } from './ipc/desktop-calls'
import { dispatch } from './ipc/dispatch'
import { exportCalls } from './ipc/export-calls'
import { fileCalls } from './ipc/file-calls'
import { Tasks } from './ipc/tasks'
import type { MainWindow } from './window/main-window'
import { fillAboutPanel, showMenus } from './window/menus'

const FRAME_MS = 100
/** A window that is hidden, or has failed, asks for no list. */
const FIRST_LIST_MS = 1500

/** All that stands behind the window: the library, and the answers to the page's calls. */
export interface Services {
  engine(): Promise<Engine>
  answer(name: unknown, request: unknown): Promise<Outcome>
  /** Takes what a launch was asked to open. */
  open(targets: Target[]): void
  close(): Promise<void>
}

interface ServiceParts {
  window: MainWindow
  workers: Workers
  log: LogFile
  /** The library's folder. */
  directory: string
  /** Called once the window has drawn its first list of articles. */
  onLaunched(): unknown
}

export function startServices({ window, workers, log, directory, onLaunched }: ServiceParts): Services {
  const network = createNetwork(log)
  const secrets = systemSecrets()
  const presence = new Presence(window, log)
  window.hideOnClose(() => process.platform === 'darwin' || presence.hasTray)
  const listed = Promise.withResolvers<void>()
  const launched = Promise.race([
    listed.promise.then(() => sleep(FRAME_MS)),
    window.loaded.then(() => sleep(FIRST_LIST_MS)),
  ])

  function applySettings(settings: Settings): void {
    network.setProxy(settings.proxy)
    window.setTheme(settings.theme)
    void window.setLanguage(settings.language).then((hasChanged) => {
      if (!hasChanged) return
      showMenus(window)
      fillAboutPanel()
      presence.followLanguage()
    })
    presence.applySettings(settings)
  }

  function emit(event: EngineEvent): void {
    window.send(event)
    if (event.type === 'settings') applySettings(event.settings)
    if (event.type === 'feeds') presence.showUnread(event.counts.unread)
  }

  /** Does nothing once the library has closed. */
  const withEngine = (act: (engine: Engine) => void): void => void library.engine().then(act, () => {})

  async function startEngine(): Promise<Engine> {
    const engine = await openEngine({
      directory,
      version: app.getVersion(),
      clock: systemClock,
      measureDisk: diskAt(directory),
      transport: electronTransport(network.readySession),
      workers,
      secrets,
      log,
      emit,
      announce: batchAnnouncements(systemClock, (notice) => notify(window, notice, log)),
    })
    applySettings(await engine.handlers.getSettings(null))
    presence.showUnread((await engine.handlers.getCounts(null)).unread)
    // Polling and upkeep would hold up the window's first frames, so they wait their turn.
    void launched.then(() => withEngine((open) => open.start()))
    return engine
  }

  const library: LibraryKeeper = new LibraryKeeper(startEngine, (error) => {
    if (!window.native.isDestroyed()) window.native.hide()
    void giveUpOnLibrary(error, log)
  })
  const engine = (): Promise<Engine> => library.engine()
  const tasks = new Tasks((task) => window.send({ type: 'task', task }))
  powerMonitor.on('resume', () => withEngine((open) => open.wake()))
  offerToOpenLinks()
  void launched.then(fillAboutPanel).then(onLaunched)

  const handovers = createHandovers(
    () => window.send({ type: 'handover' }),
    (detail) =>
      void dialog.showMessageBox(window.native, { type: 'warning', message: t('desktop.cannotOpenFile'), detail }),
  )
  const shell = {
    ...desktopCalls({ handovers, secrets, log }),
    ...exportCalls({ window, library, tasks }),
    cancelTask: () => tasks.cancel(),
    ...fileCalls({
      window,
      library,
      tasks,
      handovers,
      stageRestore: (file, progress) => stageRestore(file, directory, progress),
    }),
  }

  return {
    engine,
    async answer(name, request) {
      const outcome = await dispatch(name, request, { shell, engine }, log)
      if (name === 'listArticles') listed.resolve()
      return outcome
    },
    open(targets) {
      const asked = targets.filter((target) => target.kind !== 'page to save')
      for (const url of pagesToSave(targets))
        engine()
          .then(({ handlers }) => handlers.savePage({ url }))
          .catch((error: unknown) => log.error('Saving a page failed', error))
      // `homing save` leaves the focus in the terminal.
      if (asked.length === 0 && targets.length > 0) return
      window.bringForward()
      void handovers.receive(asked)
    },
    close: () => tasks.cancel().then(() => library.close()),
  }
}
