import { watch } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { RunningApp } from '../support/launch'
import { SeededRandom } from './seeded-random'
import type { Lane, Workload } from './workload'

/** When the kill comes: at any moment, during a snapshot while the lanes run, or during the snapshot at quit. */
export type KillPoint = 'anywhere' | 'snapshot' | 'quit'

const MAX_CALLS_IN_A_LANE = 500
const SNAPSHOT_WAIT_MS = 30_000

export interface Round {
  app: RunningApp
  workload: Workload
  library: string
  seed: string
  killPoint: KillPoint
  /** Counts the calls that were answered, by lane. */
  answered: Record<string, number>
}

function snapshotBegun(library: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const signal = AbortSignal.timeout(SNAPSHOT_WAIT_MS)
    signal.addEventListener('abort', () => reject(new Error('No snapshot was taken.')))
    const watcher = watch(library, { signal }, (_, name) => {
      if (!name?.endsWith('.snapshot.tmp')) return
      watcher.close()
      resolve()
    })
  })
}

/** Keeps the app busy, and kills it. */
export async function runRound({ app, workload, library, seed, killPoint, answered }: Round): Promise<void> {
  const random = new SeededRandom(seed)
  const state = { stopped: false, errors: [] as unknown[] }
  const running: Promise<void>[] = []
  const firstAnswers: Promise<unknown>[] = []

  async function repeat(name: string, lane: Lane, onAnswer: (value: null) => void): Promise<void> {
    const own = new SeededRandom(`${seed} ${name}`)
    try {
      for (let calls = 0; calls < MAX_CALLS_IN_A_LANE && !state.stopped; calls++) {
        await lane(app, own)
        answered[name] = (answered[name] ?? 0) + 1
        onAnswer(null)
      }
    } catch (error) {
      if (!state.stopped) state.errors.push(error)
    }
    onAnswer(null)
  }
  const start = (name: string, lane: Lane): void =>
    void firstAnswers.push(new Promise((resolve) => running.push(repeat(name, lane, resolve))))

  for (const [name, lane] of Object.entries(workload.lanes())) start(name, lane)
  // However slow the machine, every kind of change is under way when the kill comes.
  await Promise.all(firstAnswers)
  await sleep(random.below(killPoint === 'anywhere' ? 400 : 100))
  if (killPoint === 'quit') {
    // The lanes stop first, since a refresh that quitting aborts still resolves, and would count as acknowledged.
    state.stopped = true
    await Promise.all(running)
  }
  if (killPoint !== 'anywhere') {
    const begun = snapshotBegun(library)
    if (killPoint === 'quit') app.electron.evaluate((electron) => electron.app.quit()).catch(() => {})
    else start('fillers', () => workload.fillJournal(app))
    await begun
    if (random.below(2) === 1) await sleep(random.below(20))
  }
  state.stopped = true
  await app.kill()
  await Promise.all(running)
  if (state.errors.length > 0) throw state.errors[0]
}
