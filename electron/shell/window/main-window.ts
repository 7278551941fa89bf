import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { app, BrowserWindow, nativeTheme, screen, type WebFrameMain } from 'electron'
import icon from '../../../resources/icons/256x256.png?asset'
import type { ReaderEvent } from '../../../shared/events'
import type { Settings } from '../../../shared/settings'
import { currentLanguage, t } from '../../../shared/translate'
import type { Log } from '../../runtime/log'
import { APP_PAGE } from './app-page'
import { EVENT_CHANNEL } from '../channels'
import { reloadWhenRendererDies } from './renderer-recovery'
import { offerEditMenu } from './edit-menu'
import { type Bounds, isReachable, loadWindowState, saveWindowState } from './window-state'
import { chooseLanguage, followSystemRegion, languageSetting } from './language'

const SAVE_DELAY_MS = 1000
/** Polling, later launches and quitting all wait for the page, so one that hangs is not waited for any longer. */
const MAX_LOAD_MS = 3000

const statePath = (): string => join(app.getPath('userData'), 'window.json')

/** Before the library opens, the language is the one that the window last had. */
export const restoreLanguage = (): Promise<unknown> => chooseLanguage(loadWindowState(statePath()).language ?? 'system')

type Theme = Settings['theme']

const NATIVE_THEMES = { system: 'system', light: 'light', sepia: 'light', dark: 'dark', black: 'dark' } as const
const PAGE_COLOURS = { light: '#ffffff', sepia: '#f8f1e3', dark: '#1c1d21', black: '#000000' }

function backgroundColour(theme: Theme): string {
  if (theme !== 'system') return PAGE_COLOURS[theme]
  return nativeTheme.shouldUseDarkColors ? PAGE_COLOURS.dark : PAGE_COLOURS.light
}

function placeFor(remembered: Bounds | undefined): Partial<Bounds> {
  const displays = screen.getAllDisplays().map(({ workArea }) => workArea)
  if (remembered && isReachable(remembered, displays)) return remembered
  const { width, height } = screen.getPrimaryDisplay().workArea
  return { width: Math.min(1280, width), height: Math.min(820, height) }
}

interface WindowOptions {
  preload: string
  log: Log
}

/** The app's one window. */
export class MainWindow {
  readonly native: BrowserWindow
  /** Resolves when the page has first loaded, has failed to, or is overdue. */
  readonly loaded: Promise<void>
  #theme: Theme

  constructor({ preload, log }: WindowOptions) {
    const state = loadWindowState(statePath())
    this.#theme = state.theme
    nativeTheme.themeSource = NATIVE_THEMES[state.theme]
    followSystemRegion()
    this.native = new BrowserWindow({
      ...placeFor(state.bounds),
      minWidth: 360,
      minHeight: 400,
      title: t('common.appName'),
      backgroundColor: backgroundColour(state.theme),
      ...(process.platform === 'linux' && { icon }),
      webPreferences: {
        preload,
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
        webgl: false,
        // Chromium would otherwise cache the page's compiled script only at the second launch.
        v8CacheOptions: 'bypassHeatCheck',
      },
    })
    const loading = this.native.loadURL(APP_PAGE).catch((error) => log.error('The window did not load', error))
    this.loaded = Promise.race([loading, sleep(MAX_LOAD_MS)])
    if (state.maximised) this.native.maximize()

    nativeTheme.on('updated', () => this.#ifOpen()?.setBackgroundColor(backgroundColour(this.#theme)))
    offerEditMenu(this.native)
    reloadWhenRendererDies(this.native, log)
    this.#rememberPlace()
  }

  get theme(): Theme {
    return this.#theme
  }

  /** Whether a frame is the app's own page in this window. */
  shows(frame: WebFrameMain | null): boolean {
    return frame !== null && frame === this.#ifOpen()?.webContents.mainFrame && frame.url.startsWith(APP_PAGE)
  }

  send(event: ReaderEvent): void {
    const contents = this.#ifOpen()?.webContents
    if (contents && !contents.isDestroyed() && !contents.isCrashed())
      contents.send(EVENT_CHANNEL, JSON.stringify(event))
  }

  bringForward(): void {
    const window = this.#ifOpen()
    if (window?.isMinimized()) window.restore()
    window?.show()
  }

  reload(): void {
    this.#ifOpen()?.reload()
  }

  setTheme(theme: Theme): void {
    if (this.#theme === theme) return
    this.#theme = theme
    nativeTheme.themeSource = NATIVE_THEMES[theme]
    this.#ifOpen()?.setBackgroundColor(backgroundColour(theme))
    this.#save()
  }

  /** Resolves to whether the language is another than it was. */
  async setLanguage(setting: Settings['language']): Promise<boolean> {
    if (setting === languageSetting()) return false
    const hasChanged = await chooseLanguage(setting)
    this.#save()
    if (hasChanged) this.send({ type: 'language', language: currentLanguage() })
    return hasChanged
  }

  /** `staysOpen` says whether the app goes on, with the window hidden, when the user closes it. */
  hideOnClose(staysOpen: () => boolean): void {
    let quitting = false
    app.on('before-quit', () => (quitting = true))
    this.native.on('close', (event) => {
      if (quitting || !staysOpen()) return
      event.preventDefault()
      // On macOS, hiding a full-screen window leaves its space black.
      if (this.native.isFullScreen())
        this.native.once('leave-full-screen', () => this.native.hide()).setFullScreen(false)
      else this.native.hide()
    })
  }

  #ifOpen(): BrowserWindow | null {
    return this.native.isDestroyed() ? null : this.native
  }

  #save(): void {
    const window = this.#ifOpen()
    if (!window) return
    saveWindowState(statePath(), {
      bounds: window.getNormalBounds(),
      maximised: window.isMaximized(),
      theme: this.#theme,
      language: languageSetting(),
    })
  }

  #rememberPlace(): void {
    let timer: NodeJS.Timeout | undefined
    const saveSoon = (): void => {
      clearTimeout(timer)
      timer = setTimeout(() => this.#save(), SAVE_DELAY_MS)
    }
    this.native.on('resize', saveSoon).on('move', saveSoon)
    this.native.on('close', () => this.#save())
  }
}
