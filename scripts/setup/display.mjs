import { spawn } from 'node:child_process'
import { ensurePrograms } from './system.mjs'

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** Starts a display that lasts as long as this process, and on which its children open their windows. */
export async function startVirtualDisplay() {
  // Without -noreset the server resets whenever its last client leaves, and refuses a client that connects meanwhile.
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  process.on('exit', () => server.kill())
  const number = await new Promise((resolve, reject) => {
    server.stdout.setEncoding('utf8').once('data', resolve)
    server.once('exit', () => reject(new Error('Xvfb, the virtual display, did not start')))
  })
  server.stdout.unref()
  server.unref()
  process.env.DISPLAY = `:${number.trim()}`
  delete process.env.WAYLAND_DISPLAY
  delete process.env.XDG_SESSION_TYPE
}

export async function ensureDisplay() {
  if (hasDisplay()) return
  ensurePrograms({ Xvfb: 'xvfb' })
  await startVirtualDisplay()
}
