import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LibrarySession } from '../testing/library-session'
import { arrivalSteps } from '../testing/library-steps/arrival'
import { organisingSteps } from '../testing/library-steps/organising'
import { readingSteps } from '../testing/library-steps/reading'

// MODEL_RUNS and MODEL_SEED set the number of sessions and the seed. MODEL_SHRINK looks for the shortest that fails.
const RUNS = Number(process.env.MODEL_RUNS ?? 7)
const SEED = Number(process.env.MODEL_SEED ?? 13)

/** How often each step is chosen, relative to the others. */
const WEIGHTS = {
  read: 2,
  scroll: 2,
  star: 2,
  tag: 3,
  highlight: 2,
  deleteHighlight: 1,
  deleteTag: 1,
  saveEpisode: 2,
  removeEpisode: 1,
  queue: 2,
  keepNewestEpisode: 1,
  actOnSeveralFeeds: 1,
  markAllRead: 1,
  markSelection: 2,
  publish: 1,
  publishLarge: 1,
  gap: 1,
  pinThenEdit: 1,
  stranger: 1,
  archive: 1,
  revive: 1,
  importStar: 1,
  importHighlight: 1,
  importThenPublish: 1,
  later: 1,
  savePost: 1,
  saveThenPublish: 1,
  unsavePost: 1,
  sync: 1,
  addRule: 2,
  deleteRule: 1,
  changeFolder: 1,
  quiet: 1,
  lapseThenCancel: 1,
  paceAndStop: 1,
  toggleSubscription: 1,
  merge: 2,
  undoMerge: 2,
  undo: 2,
  keepRead: 2,
  capPictures: 1,
  nextDay: 2,
  restart: 1,
  backUpAndRestore: 1,
}
const NAMES = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array<string>(weight).fill(name))
const choices = fc.array(fc.nat(59), { minLength: 3, maxLength: 3 })
const sessions = fc.array(fc.tuple(fc.constantFrom(...NAMES), choices), { minLength: 60, maxLength: 100, size: 'max' })

test('the engine agrees with the model after every step of a random session', { timeout: RUNS * 30_000 }, () => {
  const property = fc.asyncProperty(sessions, async (steps) => {
    const session = new LibrarySession([readingSteps, arrivalSteps, organisingSteps])
    try {
      expect(Object.keys(WEIGHTS).toSorted()).toEqual(Object.keys(session.steps).toSorted())
      await session.begin()
      for (const [name, chosen] of steps) await session.take(name, chosen)
      await session.end()
    } finally {
      await session.rig.dispose()
    }
  })
  return fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: !process.env.MODEL_SHRINK })
})
