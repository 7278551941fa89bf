import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { electronPath, environmentFor, isolatingFlags, type LaunchOptions, sandboxFlags } from '../../support/launch'

const SETTLE_MS = 3000
/** Chromium takes up to a minute to write out what a launch put in its caches. */
const FLUSH_MS = 70_000
const IDLE_MS = 60_000
const TICKS_A_SECOND = 100

function readIfAlive(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}

/** The fields of /proc/PID/stat after the name, for each process in the child's group. Linux only. */
function processesOf(child: ChildProcess): { pid: string; fields: string[] }[] {
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid))
    .map((pid) => ({
      pid,
      fields: readIfAlive(`/proc/${pid}/stat`)
        .replace(/^.*\) /s, '')
        .split(' '),
    }))
    .filter(({ fields }) => fields[2] === String(child.pid))
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0)

/** The proportional set size of the app's processes, leaving out the pid `except`. */
export const megabytesOf = (child: ChildProcess, except?: number): number =>
  sum(
    processesOf(child)
      .filter(({ pid }) => Number(pid) !== except)
      .map(({ pid }) => Number(/^Pss:\s+(\d+)/m.exec(readIfAlive(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0)),
  ) / 1024

const cpuSecondsOf = (child: ChildProcess): number =>
  sum(processesOf(child).map(({ fields }) => Number(fields[11]) + Number(fields[12]))) / TICKS_A_SECOND

/** Launches without Playwright, whose own start-up would add to both times and so shrink their ratio. */
async function whileRunning<Result>(
  app: string,
  options: LaunchOptions,
  measure: (child: ChildProcess, launchMs: number) => Promise<Result>,
): Promise<Result> {
  const args = ['-r', resolve('e2e/bench/app/launch-probe.cjs'), app, ...sandboxFlags, ...isolatingFlags(options)]
  const began = performance.now()
  const child = spawn(electronPath(), args, {
    env: environmentFor(options),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const ended = once(child, 'exit')
  try {
    for await (const line of createInterface({ input: child.stdout })) {
      if (line === 'SHOWN') return await measure(child, performance.now() - began)
    }
    throw new Error(`${app} ended before it showed a subscription.`)
  } finally {
    child.kill('SIGTERM')
    await ended
  }
}

export const measureLaunch = (
  app: string,
  options: LaunchOptions,
  settleMs = SETTLE_MS,
): Promise<{ ms: number; megabytes: number }> =>
  whileRunning(app, options, async (child, ms) => {
    await sleep(settleMs)
    return { ms, megabytes: megabytesOf(child) }
  })

export const measureIdle = (
  app: string,
  options: LaunchOptions,
): Promise<{ cpuPercent: number; filesWritten: number }> =>
  whileRunning(app, options, async (child) => {
    await sleep(FLUSH_MS)
    const [since, before] = [Date.now(), cpuSecondsOf(child)]
    await sleep(IDLE_MS)
    const cpuPercent = ((cpuSecondsOf(child) - before) * 100_000) / IDLE_MS
    const files = readdirSync(options.profile, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    )
    const written = files
      .map((file) => join(file.parentPath, file.name))
      .filter((path) => statSync(path).mtimeMs > since)
    if (written.length > 0) console.log(`Written while idle: ${written.join(', ')}`)
    return { cpuPercent, filesWritten: written.length }
  })
