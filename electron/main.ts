import { join } from 'node:path'
import { app, Menu, session } from 'electron'
import type { Engine, Workers } from './engine/ports'
import { startWorkers } from './engine/workers/start-workers'
import { sendNoClientCertificates } from './shell/desktop/client-certificates'
import { cacheCompiledCode } from './shell/desktop/code-cache'
import { pagesToSave, type SaveCommand, type Target } from './shell/desktop/command-line'
import { claimProfile, commandLine, onLaterLaunch, openAfterQuitting, printAbout } from './shell/desktop/instance'
import { closeBeforeQuitting, giveUpOnLibrary, logUncaughtErrors } from './shell/desktop/lifetime'
import { type LogFile, openLog } from './shell/desktop/log'
import { preferSecretService } from './shell/desktop/secrets'
import { answerCalls } from './shell/ipc/ipc'
import type { Services } from './shell/services'
import { confinePages, confineRequests } from './shell/window/confinement'
import { declareLocalScheme, serveLocalScheme } from './shell/window/local-scheme'
import { MainWindow, restoreLanguage } from './shell/window/main-window'
import { showMenus } from './shell/window/menus'

const built = (path: string): string => join(app.getAppPath(), 'out', path)

const libraryFolder = (): string => join(app.getPath('userData'), 'library')
const terminal = (): Promise<typeof import('./shell/terminal/terminal')> => import('./shell/terminal/terminal')

/** Opens the window, and only then loads the rest of the app, so that the page draws while the library opens. */
function openWindow(log: LogFile, workers: Workers): Promise<Services> {
  const engine = async (): Promise<Engine> => (await services).engine()
  confineRequests(session.defaultSession, async (enclosureUrl, url) =>
    (await engine()).mediaAuthorization(enclosureUrl, url),
  )
  serveLocalScheme({ appFolder: built('renderer'), theme: () => window.theme, engine }, log)
  const window = new MainWindow({ preload: built('preload/preload.cjs'), log })
  showMenus(window)

  // Until its script runs, the page needs this thread at every step. After that it can draw its panes alone.
  const called = Promise.withResolvers<void>()
  const services: Promise<Services> = Promise.race([called.promise, window.loaded]).then(async () => {
    const saveCodeCache = cacheCompiledCode(join(app.getPath('userData'), 'Code Cache', 'main'))
    const { startServices } = await import('./shell/services')
    return startServices({ window, workers, log, directory: libraryFolder(), onLaunched: saveCodeCache })
  })
  answerCalls(window, async (name, request) => {
    called.resolve()
    return (await services).answer(name, request)
  })
  closeBeforeQuitting(async () => (await services).close(), log)
  return services
}

/** All that must be done before Electron is ready. */
function prepare(): { log: LogFile; workers: Workers } {
  const log = openLog(join(app.getPath('userData'), 'logs'))
  logUncaughtErrors(log)
  log.info(`Homing ${app.getVersion()} on Electron ${process.versions.electron}, ${process.platform} ${process.arch}`)

  // Windows shows notifications only under the id that the installer gave the app's shortcut.
  if (process.platform === 'win32') app.setAppUserModelId('app.homing.reader')
  // Spares Electron from building a default menu that would be replaced at once.
  Menu.setApplicationMenu(null)
  declareLocalScheme()
  confinePages()
  sendNoClientCertificates()
  preferSecretService()

  // Until it is ready Electron uses one core, so a thread starts meanwhile at no cost.
  return { log, workers: startWorkers(libraryFolder()) }
}

function start(targets: Target[], { log, workers } = prepare()): void {
  const services = app.whenReady().then(() => openWindow(log, workers))
  let isQuitting = false
  app.once('will-quit', () => (isQuitting = true))
  function open(asked: Target[]): void {
    if (isQuitting) openAfterQuitting(asked)
    else void services.then((started) => started.open(asked))
  }
  services.catch((error) => giveUpOnLibrary(error, log))
  onLaterLaunch(open)
  if (targets.length > 0) open(targets)
}

/** `homing save` with the app closed. If the app is launched meanwhile, this process goes on to be it. */
async function saveWhileClosed(command: SaveCommand): Promise<void> {
  const { log, workers } = prepare()
  const { saveAlone } = await terminal()
  const waiting: Target[] = []
  let wantsWindow = false
  let hasStarted = false
  onLaterLaunch((targets) => {
    if (hasStarted) return
    wantsWindow ||= pagesToSave(targets).length < Math.max(1, targets.length)
    waiting.push(...targets)
  })
  const save = async (): Promise<void> => {
    const next = (): string | undefined => (wantsWindow ? undefined : pagesToSave(waiting.splice(0, 1))[0])
    const ports = { directory: libraryFolder(), workers, log }
    const code = await saveAlone(ports, command, next)
    // More may be handed over while the library closes. Their own commands report on them.
    let hasFailed = code !== 0
    while (!hasFailed && !wantsWindow && waiting.length > 0)
      hasFailed = (await saveAlone(ports, { action: 'save', urls: [], json: false }, next)) !== 0
    hasStarted = wantsWindow
    if (hasStarted) start(waiting, { log, workers })
    else app.exit(code)
  }
  // Electron gets ready only after this module has run, and without a display it ends there.
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  if (hasDisplay) void app.whenReady().then(save)
  else await save()
}

async function launch(): Promise<void> {
  await restoreLanguage()
  const line = commandLine()
  if (line.action === 'open') {
    if (claimProfile(line.targets)) start(line.targets)
    else app.exit(0)
  } else if (line.action === 'help' || line.action === 'version' || line.action === 'misused') {
    app.exit(printAbout(line.action))
  } else {
    const code = await (await terminal()).answer(libraryFolder(), line)
    if (code !== null) app.exit(code)
    else if (line.action === 'save') await saveWhileClosed(line)
  }
}

/** Electron gets ready only once this has resolved: see scripts/build/main-bundle.mjs. */
export const launched = launch()
