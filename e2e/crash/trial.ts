import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { launchApp, type RemoteReader } from '../support/launch'
import type { Web } from '../support/web'
import { type KillPoint, runRound } from './round'
import { Workload } from './workload'

export interface Tally {
  kills: number
  /** Kills that left a snapshot half made. */
  duringSnapshots: number
  duringUpgrades: number
  tornJournals: number
  answered: Record<string, number>
  problems: string[]
}

export const emptyTally = (): Tally => ({
  kills: 0,
  duringSnapshots: 0,
  duringUpgrades: 0,
  tornJournals: 0,
  answered: {},
  problems: [],
})

export interface Trial {
  web: Web
  profile: string
  seed: string
  /** One for each round. */
  killPoints: KillPoint[]
  afterKill?: (library: string) => void
}

const isTornJournal = (repair: string): boolean => repair.startsWith('Homing was stopped while saving')

/** A kill may tear the journal's last, unacknowledged line. Any other repair means that something was damaged. */
export function storageProblemsIn({
  repairs,
  storageProblem,
}: Awaited<ReturnType<RemoteReader['getStatus']>>): string[] {
  return [...repairs.filter((repair) => !isTornJournal(repair)), ...(storageProblem ? [storageProblem] : [])]
}

function partialSnapshotsIn(library: string): string[] {
  return readdirSync(library).filter((name) => name.endsWith('.snapshot.tmp'))
}

/** Kills the app again and again on one new profile, and audits the library at each launch. Stops at a problem. */
export async function runTrial(
  { web, profile, seed, killPoints, afterKill }: Trial,
  tally = emptyTally(),
): Promise<Tally> {
  const library = join(profile, 'library')
  const workload = new Workload(web)
  for (const [round, killPoint] of [...killPoints, null].entries()) {
    // Nothing here looks at the window, and an emulated GPU would take much of each round.
    const app = await launchApp({ profile, port: web.port, args: ['--disable-gpu'] })
    try {
      if (round === 0) await workload.subscribe(app)
      const problems = await workload.audit(app)
      const status = await app.reader.getStatus()
      tally.tornJournals += status.repairs.filter(isTornJournal).length
      problems.push(...storageProblemsIn(status))
      tally.problems.push(...problems.map((problem) => `Seed ${seed}, after ${round} kills: ${problem}`))
      if (!killPoint || problems.length > 0) break

      const earlier = partialSnapshotsIn(library)
      await runRound({ app, workload, library, seed: `${seed} ${round}`, killPoint, answered: tally.answered })
      tally.kills += 1
      if (partialSnapshotsIn(library).some((name) => !earlier.includes(name))) tally.duringSnapshots += 1
      afterKill?.(library)
    } finally {
      await app.kill()
    }
  }
  return tally
}
