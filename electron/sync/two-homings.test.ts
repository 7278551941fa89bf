import { describe, expect, vi } from 'vitest'
import type { RemovalReason } from '../../shared/sync'
import type { Rig } from '../testing/rig'
import { posts, status } from '../testing/samples'
import { CUT, type Interference, STAND_INS, testOn, type World } from '../testing/sync/world'

/** Set `SYNC_SEEDS=200` to try more seeds. */
const SEEDS = Array.from({ length: Number(process.env.SYNC_SEEDS ?? 2) }, (_, index) => index + 1)
const STEPS = 70
const LABELS = ['Essay', 'Recipe']
const TOPICS = ['Tides', 'Winds', 'Stars', 'Dunes', 'Reefs', 'Pines']

function seededRandom(seed: number) {
  let state = seed * 7919
  const below = (limit: number) => Math.floor(((state = (state * 48_271) % 2_147_483_647) / 2_147_483_647) * limit)
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item
  return { below, pick }
}

function randomFaults({ below, pick }: ReturnType<typeof seededRandom>, world: World): Interference {
  const kinds: Interference[] = [
    () => CUT,
    (_, pass) => pass().then(() => CUT),
    (_, pass) => pass().then(() => status(502)),
    () => status(pick([429, 500, 503])),
    (_, pass) => (world.server.expireTokens(), pass()),
    (_, pass) => pass().then((page) => ({ body: String(page.body).slice(0, -3) })),
    (_, pass) => pass().then((page) => ({ ...page, body: String(page.body).replace(/\[\{.*\}\]/s, '[]') })),
  ]
  return (request, pass) => (below(12) === 0 ? pick(kinds)(request, pass) : pass())
}

const topicOf = (title: string) => title.split(' ')[0] ?? ''

/** One feed's tags as "title: name". Another feed may have the same posts. */
async function tagsIn(rig: Rig, feedId: number) {
  const lines = (await rig.reader.listTags()).map(async ({ id, name }) =>
    (await rig.articles({ tagId: id })).flatMap((each) => (each.feedId === feedId ? `${each.title}: ${name}` : [])),
  )
  return (await Promise.all(lines)).flat().toSorted()
}

/** Records each post, star and label that an unsubscribe deletes from the server without the reader's consent. */
function watchDeletions({ server }: World) {
  const watch = {
    unsubscribed: new Set<string>(),
    /** Consent covers the subscriptions that existed when it was given, and not later ones. */
    agreed: new Set<number>(),
    agreeTo(topic: string) {
      for (const { id, url } of server.feeds) if (url.includes(topic.toLowerCase())) watch.agreed.add(id)
    },
    losses: [] as string[],
    removedByPhone: new Set<string>(),
    async byPhone(topic: string, act: () => Promise<void>) {
      watch.removedByPhone.add(topic)
      server.onUnsubscribe = undefined
      await act()
      server.onUnsubscribe = check
    },
  }
  function check({ id, url }: { id: number; url: string }) {
    if (watch.agreed.has(id)) return
    const others = server.feeds.flatMap((feed) => (feed.id === id ? [] : server.itemsOf(feed.id)))
    for (const { title, starred, labels } of server.itemsOf(id)) {
      const [topic, copies] = [topicOf(title), others.filter((other) => other.title === title)]
      if (copies.length === 0 && !watch.unsubscribed.has(topic) && !url.includes('wrong')) watch.losses.push(title)
      if (starred && server.software !== 'feedbin' && !copies.some((copy) => copy.starred))
        watch.losses.push(`star of ${title}`)
      for (const label of labels)
        if (!copies.some((copy) => copy.labels.includes(label))) watch.losses.push(`${label} of ${title}`)
    }
  }
  server.onUnsubscribe = check
  return watch
}

async function changeAtRandom(world: World, rigs: Rig[], random: ReturnType<typeof seededRandom>) {
  const { below, pick } = random
  const { phone, server } = world
  const watch = watchDeletions(world)
  const blogs = TOPICS.map((topic) => ({ topic, from: 1, to: 3, path: 'feed.xml', url: world.blog(topic, { to: 3 }) }))
  for (const { url } of blogs.slice(0, 4)) await phone.subscribe(url)
  for (const rig of rigs) await world.connect(rig)
  world.interfere = randomFaults(random, world)

  for (let step = 0; step < STEPS; step++) {
    const [rig, blog, mark, on] = [pick(rigs), pick(blogs), pick(['read', 'starred'] as const), below(3) > 0]
    const [name, folder] = [`${blog.topic} ${pick(['A', 'B & C', 'D, E'])}`, pick(['Sea', 'Sky', 'Land'])]
    const feed = (await rig.reader.listFeeds()).find(({ url }) => url.includes(blog.topic.toLowerCase()))
    const listed = (await phone.feeds()).find(({ url }) => url.includes(blog.topic.toLowerCase()))
    const markHere = async () => {
      const ids = (await rig.articles()).filter(() => below(6) === 0).map(({ id }) => id)
      await (mark === 'read' ? rig.reader.setRead({ ids, read: on }) : rig.reader.setStarred({ ids, starred: on }))
    }
    const markThere = async () =>
      phone.markIds(
        (await phone.ids()).filter(() => below(6) === 0),
        mark,
        on,
      )
    const sync = () => rig.reader.sync()
    const actions = [
      ...Array.from({ length: 3 }, () => [markHere, markThere, sync]).flat(),
      sync,
      () => rig.pass(3000),
      () => rig.restart(),
      () =>
        feed
          ? (watch.unsubscribed.add(blog.topic), rig.reader.unsubscribe({ feedIds: [feed.id] }))
          : rig.subscribe(blog.url),
      () => (listed ? watch.byPhone(blog.topic, () => phone.unsubscribe(listed.url)) : phone.subscribe(blog.url)),
      async () => {
        const { title } = pick([...(await rig.articles()), { title: '' }])
        if (title) await world.tag(title, pick(LABELS), on, rig)
      },
      async () => {
        const { title } = pick([...(await phone.items()), { title: '' }])
        if (title && world.hasLabels) await phone.label(title, pick(LABELS), on)
      },
      async () => {
        const notices = (await rig.reader.getSync())?.notices ?? []
        const notice = notices.find(({ kind }) => kind === 'kept' || kind === 'left' || kind === 'undone')
        if (!notice) return
        const kind = notice.kind as RemovalReason
        if (!on) return rig.reader.answerSync({ kind, keep: true })
        for (const { title } of notice.feeds) watch.agreeTo(topicOf(title))
        await world.agree(kind, rig)
      },
      async () => {
        // A wrong move, which the server may or may not hear of before it is undone.
        if (feed?.url !== blog.url) return
        await rig.reader.updateFeed({
          feedId: feed.id,
          url: world.blog(blog.topic, { ...blog, path: `wrong-${step}.xml` }),
        })
        if (on) await sync()
        const isStillHere = (await rig.reader.listFeeds()).some(({ id }) => id === feed.id)
        if (isStillHere) await world.undoMove(rig)
        else expect(watch.removedByPhone.union(watch.unsubscribed)).toContain(blog.topic)
      },
      () => feed && rig.reader.updateFeed({ feedId: feed.id, title: name }),
      () => listed && (on ? phone.rename(listed.url, name) : phone.file(listed.url, folder)),
      async () => {
        const known = (await rig.reader.listFolders()).find((each) => each.name === folder)
        const folderId = on ? (known ?? (await rig.reader.createFolder({ name: folder }))).id : null
        if (feed) await rig.reader.updateFeeds({ feedIds: [feed.id], folderId })
      },
      async () => {
        world.blog(blog.topic, { ...blog, to: ++blog.to })
        await (on ? server.poll() : rig.reader.refresh({}))
      },
      async () => {
        if (feed?.url !== blog.url) return
        blog.path = `feed-${step}.xml`
        // The new feed often lacks its oldest post. The page stays, or a Homing with only that post would see a stranger.
        if (on && blog.from < blog.to - 1) {
          const [{ link, title }] = posts(blog.from, blog.from, {
            home: new URL('.', blog.url).href,
            topic: blog.topic,
          })
          world.pages.set(link, { body: `<title>${title}</title><h1>${title}</h1>` })
          blog.from++
        }
        blog.url = await world.move(blog.url, blog.topic, blog, rig)
      },
    ]
    await pick(actions)()
    await rig.settle()
  }
  world.interfere = null
  return watch
}

describe.each(STAND_INS)('%s', (kind) => {
  testOn(kind).for(SEEDS)(
    'two Homings and the server agree after random changes and faults, and nothing is deleted from the server without consent, with seed %i',
    { timeout: 120_000 },
    async (seed, { world, onTestFinished }) => {
      // Polls have random jitter, so that follows the seed too.
      const jitter = seededRandom(seed + 1000)
      const spy = vi.spyOn(Math, 'random').mockImplementation(() => jitter.below(1e6) / 1e6)
      onTestFinished(() => spy.mockRestore())
      const rigs = [world.rig, await world.newHoming()]
      const { losses } = await changeAtRandom(world, rigs, seededRandom(seed))

      await world.server.poll()
      for (const rig of [...rigs, ...rigs, ...rigs]) {
        await rig.reader.refresh({})
        await rig.reader.answerSync({ kind: 'missing', keep: seed % 2 === 0 })
        await world.sync(rig)
      }
      expect(losses).toEqual([])
      const [listed, items] = [await world.phone.feeds(), await world.phone.items()]
      for (const rig of rigs) {
        for (const feed of await rig.reader.listFeeds()) {
          const there = listed.find(({ url }) => url === feed.url)
          const articles = await rig.articles({ feedId: feed.id })
          if (!there) {
            // The address is dead, or another device left only one that this Homing rejected. The reader gets a notice
            // in both cases.
            const kinds = world.pages.has(feed.url) ? ['diverted'] : ['diverted', 'refused']
            const notices = (await rig.reader.getSync())?.notices.filter((notice) => kinds.includes(notice.kind))
            expect(
              notices?.flatMap(({ feeds }) => feeds.map(({ id }) => id)),
              feed.url,
            ).toContain(feed.id)
            continue
          }
          expect(await world.outline(world.phone)).toContain(
            (await world.outline(rig)).find((line) => feed.url.endsWith(line.split(' at ')[1] ?? '')),
          )
          const tags = await tagsIn(rig, feed.id)
          for (const { title, read, starred, labels } of items.filter((item) => item.feed === there.id)) {
            expect(articles.filter((article) => article.title === title)).toMatchObject([{ title, read, starred }])
            const own = tags.filter((line) => line.startsWith(`${title}: `))
            if (world.hasLabels) expect(own).toEqual(labels.map((label) => `${title}: ${label}`).toSorted())
          }
        }
        expect(await rig.reader.getSync()).toMatchObject({ pending: 0 })
      }
    },
  )
})
