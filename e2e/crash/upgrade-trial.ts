import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { formatOneFolder } from '../../electron/storage/library-files'
import { formatOne, moreArticles, unpackFormatOne } from '../../electron/testing/format-one'
import { launchApp, type RunningApp } from '../support/launch'
import { SeededRandom } from './seeded-random'
import { storageProblemsIn, type Tally, type Trial } from './trial'

const MORE_ARTICLES = 60_000
const KILLS_IN_A_ROW = 3

async function summaryOf({ reader }: RunningApp): Promise<string> {
  const [{ unread, starred }, { articles }] = [await reader.getCounts(), await reader.listArticles({ limit: 200 })]
  const problems = storageProblemsIn(await reader.getStatus())
  if (problems.length > 0) throw new Error(problems.join('\n'))
  if (unread < MORE_ARTICLES / 2) throw new Error(`The upgraded library has only ${unread} unread articles.`)
  return JSON.stringify({
    unread,
    starred,
    articles: articles.map(({ id, title, read }) => [id, title, read]),
  })
}

/** Kills the app while it upgrades a format 1 library, and compares what opens in the end with an undisturbed upgrade. */
export async function runUpgradeTrial(
  { web, profile, seed }: Omit<Trial, 'killPoints'>,
  kills: number,
  tally: Tally,
): Promise<void> {
  const library = join(profile, 'library')
  const random = new SeededRandom(seed)
  const launch = (): Promise<RunningApp> =>
    launchApp({ profile, port: web.port, args: ['--disable-gpu'], later: formatOne.storedAt - Date.now() })
  function startAfresh(): void {
    rmSync(library, { recursive: true, force: true })
    unpackFormatOne(library, ...moreArticles(MORE_ARTICLES))
  }
  async function launchUntilUpgrading(): Promise<RunningApp> {
    const app = await launch()
    for (let waits = 0; waits < 3000; waits++) {
      if (existsSync(formatOneFolder(library))) return app
      await sleep(10)
    }
    await app.kill()
    throw new Error('The upgrade did not begin.')
  }
  // The released library has snapshots 1 and 2. The next is written once the articles have moved to their own store.
  const isUpgraded = (): boolean =>
    readdirSync(library).some((name) => /^catalogue-([3-9]|\d\d+)\.snapshot$/.test(name))

  startAfresh()
  const undisturbed = await launchUntilUpgrading()
  const began = performance.now()
  const expected = await summaryOf(undisturbed).finally(() => undisturbed.kill())
  const duration = performance.now() - began

  for (let left = kills; left > 0 && tally.problems.length === 0;) {
    startAfresh()
    for (let inARow = 0; inARow < KILLS_IN_A_ROW && left > 0 && !isUpgraded(); inARow++, left--) {
      const app = await launchUntilUpgrading()
      await sleep(random.below(Math.ceil(duration)))
      await app.kill()
      tally.kills += 1
      if (!isUpgraded()) tally.duringUpgrades += 1
    }
    const app = await launch()
    const found = await summaryOf(app).finally(() => app.kill())
    if (found !== expected) tally.problems.push(`Seed ${seed}: the upgrade gave ${found.slice(0, 300)}`)
  }
}
