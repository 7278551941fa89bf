import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { isolatingFlags, readerOf, type RemoteReader } from '../support/launch'
import { attachTo, type PackagedApp } from '../support/packaged'
import { startWeb, type Web } from '../support/web'

/** What scripts/test-desktop.mjs has set up. */
interface Stage {
  /** Readable by all, and removed afterwards. */
  folder: string
  deb: string
  user: string
  uid: number
  gid: number
  /** The folder of the Electron that was packaged. */
  electron: string
}

if (!process.env.HOMING_STAGE) throw new Error('Run these tests with: npm run test:desktop')
export const stage = JSON.parse(process.env.HOMING_STAGE) as Stage

export interface Program {
  child: ChildProcessWithoutNullStreams
  /** What it has printed so far. */
  output: () => string
}

export type InstalledApp = PackagedApp & { reader: RemoteReader }

/** An ordinary user's login, with a new home. It inherits none of the test runner's environment. */
export class Session {
  readonly home = mkdtempSync(join(stage.folder, 'home-'))
  readonly profile = join(this.home, '.config', 'Homing')
  readonly env: Record<string, string>
  /** What every program has printed, for the report of a failure. */
  transcript = ''
  readonly #groups: number[] = []

  constructor(private readonly web: Web) {
    const runtime = join(this.home, 'run')
    mkdirSync(runtime, { mode: 0o700 })
    for (const folder of [this.home, runtime]) chownSync(folder, stage.uid, stage.gid)
    // An app that the desktop starts gets no flags from us, so the proxy is what keeps it on loopback.
    const proxy = `http://127.0.0.1:${web.port}`
    this.env = {
      HOME: this.home,
      USER: stage.user,
      PATH: '/usr/bin:/bin',
      LANG: 'C.UTF-8',
      XDG_RUNTIME_DIR: runtime,
      http_proxy: proxy,
      https_proxy: proxy,
    }
  }

  /** Writes a file in the home folder, and returns its path. */
  write(name: string, content: string): string {
    const path = join(this.home, name)
    writeFileSync(path, content, { mode: 0o644 })
    return path
  }

  start(command: string, ...args: string[]): Program {
    const child = spawn(command, args, {
      cwd: this.home,
      env: this.env,
      uid: stage.uid,
      gid: stage.gid,
      detached: true,
    })
    if (child.pid) this.#groups.unshift(child.pid)
    let output = ''
    child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text))
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (this.transcript += `${command}: ${text}`))
    return { child, output: () => output }
  }

  /** Returns a program's stdout, whether or not it succeeded. */
  async run(command: string, ...args: string[]): Promise<string> {
    const { child, output } = this.start(command, ...args)
    await once(child, 'close')
    return output().trim()
  }

  call(name: string, path: string, method: string, ...args: string[]): Promise<string> {
    return this.run('dbus-send', '--session', '--print-reply', `--dest=${name}`, path, method, ...args)
  }

  async untilOnBus(name: string): Promise<void> {
    const hasOwner = () => this.call('org.freedesktop.DBus', '/', 'org.freedesktop.DBus.NameHasOwner', `string:${name}`)
    await expect.poll(hasOwner, { message: `${name} is on the bus` }).toContain('true')
  }

  async #firstLine({ output }: Program): Promise<string> {
    await expect.poll(output).toContain('\n')
    return output().trim()
  }

  /** The services that the bus starts inherit the environment as it is now. */
  async #startBus(config = '--session'): Promise<void> {
    const address = `--address=unix:path=${this.env.XDG_RUNTIME_DIR}/bus`
    const bus = this.start('dbus-daemon', config, '--nofork', '--print-address', address)
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.#firstLine(bus)
  }

  /** An X server, a bus and a window manager. `desktop` is the name that the session gives itself. */
  async startX11(desktop = 'XFCE', busConfig?: string): Promise<void> {
    const server = this.start('Xvfb', '-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp', '-noreset')
    const display = `:${await this.#firstLine(server)}`
    Object.assign(this.env, { DISPLAY: display, XDG_SESSION_TYPE: 'x11', XDG_CURRENT_DESKTOP: desktop })
    await this.#startBus(busConfig)
    this.start('openbox')
    await expect.poll(() => this.run('wmctrl', '-m')).toContain('Openbox')
  }

  /** Sway with no screen and no Xwayland, so that only a true Wayland client can show a window. */
  async startWayland(): Promise<void> {
    Object.assign(this.env, {
      XDG_SESSION_TYPE: 'wayland',
      XDG_CURRENT_DESKTOP: 'sway',
      WLR_BACKENDS: 'headless',
      WLR_RENDERER: 'pixman',
      WLR_LIBINPUT_NO_DEVICES: '1',
      SWAYSOCK: `${this.env.XDG_RUNTIME_DIR}/sway`,
    })
    await this.#startBus()
    const config = 'xwayland disable\nswaybg_command -\noutput * resolution 1400x900\nexec printenv WAYLAND_DISPLAY\n'
    this.env.WAYLAND_DISPLAY = await this.#firstLine(this.start('sway', '--config', this.write('sway.conf', config)))
  }

  /** Starts the app on the usual profile, and connects to its page. */
  async launch(command = 'homing', ...args: string[]): Promise<InstalledApp> {
    const flags = isolatingFlags({ profile: this.profile, port: this.web.port })
    const app = await attachTo(this.start(command, ...args, '--remote-debugging-port=0', ...flags).child)
    await app.page.waitForFunction(() => 'reader' in window && document.readyState === 'complete')
    return { ...app, reader: readerOf(app.page) }
  }

  /** The ids of the visible X11 windows of a class such as `homing`. */
  async windows(className: string): Promise<string[]> {
    return (await this.run('xdotool', 'search', '--onlyvisible', '--class', className)).split('\n').filter(Boolean)
  }

  focusedClass = async (): Promise<string> =>
    this.run('xprop', '-id', (await this.run('xdotool', 'getactivewindow')) || 'none', 'WM_CLASS')

  end(): void {
    for (const group of this.#groups) {
      try {
        process.kill(-group, 'SIGKILL')
      } catch {
        // It has ended by itself.
      }
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 10 })
  }
}

export const test = base.extend<{ web: Web; session: Session }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  web: async ({}, provide) => {
    const web = await startWeb()
    await provide(web)
    await web.stop()
  },
  session: async ({ web }, provide, info) => {
    const session = new Session(web)
    await provide(session)
    if (info.status !== info.expectedStatus) writeFileSync(info.outputPath('transcript.txt'), session.transcript)
    session.end()
  },
})

export { expect }
