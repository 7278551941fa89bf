import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { type BlogPost, RandomBlog } from '../testing/random-blog'
import { Rig } from '../testing/rig'
import { FEED, HOME } from '../testing/samples'

// GAP_RUNS and GAP_SEED set the number of runs and the seed.
const RUNS = Number(process.env.GAP_RUNS ?? 12)
const SEED = Number(process.env.GAP_SEED ?? 1)

const traits = fc.record({
  feedOrder: fc.constantFrom('date', 'touchedAt', 'writtenAt', null),
  perPage: fc.integer({ min: 6, max: 10 }),
  pinsAt: fc.constantFrom('top', 'bottom'),
  hasPager: fc.boolean(),
  listsDates: fc.boolean(),
  sitemap: fc.constantFrom('none', 'with dates', 'by name'),
  refusesPosts: fc.constantFrom(false, false, false, true),
})
const authorAction = fc.record({
  what: fc.constantFrom('publish', 'publish', 'publish', 'publish', 'publish', 'publish', 'pin', 'edit', 'backdate'),
  hoursLater: fc.integer({ min: 6, max: 30 }),
  choice: fc.nat(999),
})
const absences = fc.array(fc.array(authorAction, { minLength: 1, maxLength: 35, size: 'max' }), {
  minLength: 3,
  maxLength: 3,
})

async function expectNoSilentLoss(rig: Rig, blog: RandomBlog, feedId: number, expected: BlogPost[]) {
  const stored = await rig.titles()
  const { gapsToShow } = await rig.feed(feedId)
  const missing = expected.filter(({ title }) => !stored.includes(title))
  // An out-of-order post that is only a little older than those above it looks like the end of their run. The gap then
  // ends at the next stored post that is in order.
  const isStray = (post: BlogPost) => post.writtenAt > post.date || blog.everPinned.has(post)
  const inRun = blog.posts.filter((post) => stored.includes(post.title) && !isStray(post)).map(({ date }) => date)
  const endOf = (before: number) =>
    blog.posts.some((post) => post.date === before && isStray(post))
      ? Math.min(...inRun.filter((date) => date > before))
      : before
  const outsideGaps = missing.filter(
    ({ date }) => !gapsToShow.some(({ after, before }) => date >= after && date <= endOf(before)),
  )
  expect(outsideGaps.map(({ title }) => title)).toEqual([])
  expect(new Set(stored).size).toBe(stored.length)
  // Declaring a gap and leaving it open is not enough where the site offers the posts.
  const { hasPager, sitemap, refusesPosts } = blog.traits
  if (hasPager || (sitemap !== 'none' && !refusesPosts))
    expect({ missing, gapsToShow }).toEqual({ missing: [], gapsToShow: [] })
}

test(
  'each post published while Homing was away is stored, or lies in a gap that the window shows',
  async () => {
    const property = fc.asyncProperty(traits, absences, async (blogTraits, rounds) => {
      const rig = new Rig()
      await rig.open()
      try {
        const blog = new RandomBlog(rig.web, blogTraits)
        for (let age = 14; age > 0; age--) blog.publish(rig.clock.now() - age * DAY)
        const result = await rig.reader.subscribe(blogTraits.feedOrder ? { url: FEED } : { url: HOME, source: 'page' })
        if (result.status !== 'subscribed') throw new Error(JSON.stringify(result))
        await rig.settle()
        for (const actions of rounds) {
          const leftAt = rig.clock.now()
          const [newestStored] = blog.posts.toSorted((a, b) => b.date - a.date)
          let now = leftAt
          for (const { what, hoursLater, choice } of actions) {
            now += hoursLater * HOUR
            // Recent posts are the likeliest to be pinned and edited, and the hardest to tell from the end of a run.
            const post = blog.posts.at(-1 - (choice % Math.min(blog.posts.length, choice % 2 ? 4 : 99))) as BlogPost
            if (what === 'pin') blog.pin(post)
            else if (what === 'edit') blog.edit(post, now)
            else
              blog.publish(
                now,
                what === 'publish' ? now : Math.round((leftAt + ((now - leftAt) * choice) / 1000) / 1000) * 1000,
              )
          }
          // The newest stored post at the very end of a list is just what a list with no gap looks like. With no dates at all,
          // so is any stored post. Only a site that names its posts elsewhere can show the difference.
          const hasNoDates = !blogTraits.feedOrder && !blogTraits.listsDates && blogTraits.refusesPosts
          if (blogTraits.pinsAt === 'bottom' && !blogTraits.hasPager && blogTraits.sitemap === 'none')
            blog.pinned = blog.pinned.filter((post) => post !== newestStored && !hasNoDates)
          await rig.sleep(now + DAY - leftAt)
          await expectNoSilentLoss(rig, blog, result.feedId, blog.posts.slice(14))
        }
        expect(rig.faults).toEqual([])
      } finally {
        await rig.dispose()
      }
    })
    await fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: true })
  },
  30_000 + RUNS * 10_000,
)
