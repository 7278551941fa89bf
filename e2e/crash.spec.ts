import { readdirSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { runTrial } from './crash/trial'
import { expect, test } from './support/app'

test('every acknowledged change survives SIGKILL during polls, marks, moves, merges and snapshots', async ({
  web,
  profile,
}) => {
  test.slow()
  const tally = await runTrial({ web, profile, seed: 'spec', killPoints: ['anywhere', 'snapshot', 'anywhere', 'quit'] })
  expect(tally).toMatchObject({ kills: 4, problems: [] })
})

test('the audit notices changes that were lost', async ({ web, profile }) => {
  const afterKill = (library: string) => {
    for (const name of readdirSync(library))
      if (/\.journal$|^articles.*-wal$/.test(name)) truncateSync(join(library, name))
  }
  const { problems } = await runTrial({ web, profile, seed: 'spec', killPoints: ['anywhere'], afterKill })
  // Which posts are lost depends on when SQLite last ran a checkpoint.
  expect(problems).toContainEqual(expect.stringMatching(/copies of \w+ \d is false, not 1/))
  expect(problems).toContainEqual(expect.stringContaining('address of Buoy is false'))
})

test('the audit notices stores that disagree', async ({ web, profile }) => {
  const afterKill = (library: string) => {
    // The feeds must not supply the text again.
    web.serve(Object.fromEntries(web.requests.map(({ url }) => [url, { status: 503 }])))
    for (const name of readdirSync(library)) if (name.startsWith('archive')) rmSync(join(library, name))
  }
  const { problems } = await runTrial({ web, profile, seed: 'spec', killPoints: ['anywhere'], afterKill })
  expect(problems).toContainEqual(expect.stringContaining('Buoy 1 has lost its text'))
})
