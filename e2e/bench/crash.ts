// npm run bench -- crash [--rounds 200] [--seed 1] [--at-once 1]
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { inspect, parseArgs } from 'node:util'
import pLimit from 'p-limit'
import { SeededRandom } from '../crash/seeded-random'
import type { KillPoint } from '../crash/round'
import { emptyTally, runTrial } from '../crash/trial'
import { runUpgradeTrial } from '../crash/upgrade-trial'
import { startWeb } from '../support/web'
import { check } from './figures'

/** The audit reads the whole library, which would otherwise grow until it took most of the time. */
const ROUNDS_ON_A_PROFILE = 25
const KILL_POINTS: KillPoint[] = ['anywhere', 'anywhere', 'anywhere', 'snapshot', 'snapshot', 'quit']

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      rounds: { type: 'string', default: '200' },
      seed: { type: 'string', default: '1' },
      'at-once': { type: 'string', default: '1' },
    },
  })
  const rounds = Number(values.rounds)
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number above 0.')
  const random = new SeededRandom(values.seed)
  const tally = emptyTally()

  const killPoints = Array.from({ length: rounds }, () => random.pick(KILL_POINTS))

  async function tryProfile(first: number): Promise<void> {
    if (tally.problems.length > 0) return
    const web = await startWeb()
    const profile = mkdtempSync(join(tmpdir(), 'homing-crash-'))
    const trial = {
      web,
      profile,
      seed: `${values.seed}/${first}`,
      killPoints: killPoints.slice(first, first + ROUNDS_ON_A_PROFILE),
    }
    // The last of several profiles is a format 1 library, killed while it is upgraded.
    const isUpgrade = first > 0 && first + ROUNDS_ON_A_PROFILE >= rounds
    const running = isUpgrade ? runUpgradeTrial(trial, trial.killPoints.length, tally) : runTrial(trial, tally)
    await running.catch((error: unknown) => tally.problems.push(`Seed ${trial.seed}: ${inspect(error)}`))
    await web.stop()
    if (tally.problems.length > 0) tally.problems.push(`Seed ${trial.seed}: the profile is kept in ${profile}`)
    else rmSync(profile, { recursive: true, force: true, maxRetries: 5 })
    console.log([`${tally.kills} of ${rounds} kills`, ...tally.problems].join('\n'))
  }

  const firstRounds = [...killPoints.keys()].filter((round) => round % ROUNDS_ON_A_PROFILE === 0)
  await pLimit(Number(values['at-once'])).map(firstRounds, tryProfile)
  if (tally.problems.length > 0) throw new Error('The crash run failed.')

  // A few kills may all miss by chance. In a long run, that means the kills are no longer aimed correctly.
  if (rounds >= 100) check(tally.duringSnapshots > 0 && tally.duringUpgrades > 0, 'interrupt a snapshot and an upgrade')

  const { fillers: _, ...answered } = tally.answered
  console.table(answered)
  console.log(
    `${tally.duringSnapshots} kills left a snapshot half made, ${tally.duringUpgrades} cut off an upgrade, and ${tally.tornJournals} tore a journal.`,
  )
  console.log('Every acknowledged change was there, and the stores agreed.')
}
