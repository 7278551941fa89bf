import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { launchApp } from '../support/launch'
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

function draftsIn(library: string): string[] {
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
      const { repairs, storageProblem } = await app.reader.getStatus()
      const isTorn = (repair: string): boolean => repair.startsWith('Homing was stopped while saving')
      tally.tornJournals += repairs.filter(isTorn).length
      problems.push(...repairs.filter((repair) => !isTorn(repair)), ...(storageProblem ? [storageProblem] : []))
      tally.problems.push(...problems.map((problem) => `Seed ${seed}, after ${round} kills: ${problem}`))
      if (!killPoint || problems.length > 0) break

      const earlier = draftsIn(library)
      await runRound({ app, workload, library, seed: `${seed} ${round}`, killPoint, answered: tally.answered })
      tally.kills += 1
      if (draftsIn(library).some((name) => !earlier.includes(name))) tally.duringSnapshots += 1
      afterKill?.(library)
    } finally {
      await app.kill()
    }
  }
  return tally
}
