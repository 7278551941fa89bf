import { expect } from 'vitest'
import { itemOf, type LibrarySession, NEXT, OLDER, pick, type Steps, titleOf, urlOf } from '../library-session'
import { HOME, posts, rss, status } from '../samples'
import { Phone } from '../sync/phone'
import { ARCHIVE_HOST, WebArchiveStandIn } from '../web-archive'

/** Steps that bring posts in: polls, backfill, imports and sync. */
export function arrivalSteps(session: LibrarySession): Steps {
  const { model, reader, rig } = session
  return {
    publish: (a) => {
      session.lastPost += 1
      model.listed.forEach((posts, address) => ((a % 7) + 1) & (1 << address) && posts.push(session.lastPost))
      return session.poll()
    },
    // One feed is so large that its reply is spooled to disk.
    publishLarge: async (a) => {
      const [address, head] = [a % 3, `${NEXT}<!-- ${'padding '.repeat(600_000)} -->`]
      model.listed[address].push(++session.lastPost)
      session.serve()
      session.publish(
        urlOf(address),
        rss(model.listed[address].map((n) => itemOf(n, session.revision)).toReversed(), { head }),
      )
      await reader.refresh({})
      model.poll()
      session.serve()
    },
    // The feed drops two posts before they are seen, and has its first post pinned on top.
    gap: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      await session.poll()
      const { address } = model.feeds[feed]
      const listed = model.listed[address]
      for (let count = 0; count < 5; count++) listed.push(++session.lastPost)
      session.serve()
      const items = listed.map((n) => itemOf(n, session.revision)).toReversed()
      const head = `<atom:link rel="next" href="${HOME}dropped"/>`
      session.publish(urlOf(address), rss([items.at(-1)!, ...items.slice(0, 3)], { head }))
      session.publish(`${HOME}dropped`, rss(items.slice(3)))
      await reader.refresh({})
      await rig.settle()
      model.poll()
      await session.compare()
      expect((await rig.feed(session.feedIds[feed])).gaps).toEqual([])
      await session.poll()
    },
    stranger: async (a) => {
      session.serveStranger()
      if (a % 2) await reader.refresh({})
      const feedId = session.feedIds[pick(session.feeds('subscribed'), a) ?? -1]
      // This is refused if a poll has already found the stranger.
      if (feedId) await reader.fetchArchive({ feedId }).catch(() => {})
      await rig.settle()
      if (feedId) await reader.stopArchive({ feedId })
      for (const { id, status } of await reader.listMoves())
        if (status === 'suggested' && a % 3 === 0) await reader.rejectMove({ id })
      await session.compare()
      await session.poll()
    },
    archive: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      await reader.fetchArchive({ feedId: session.feedIds[feed] })
      for (const n of OLDER) model.receive(feed, n, { read: true })
    },
    // The archive has the blog's old feed and a later owner's. Half the time that owner also holds the domain.
    revive: async (a, b) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      const [url, older] = [urlOf(model.feeds[feed].address), OLDER.map((n) => itemOf(n))]
      const archive = new WebArchiveStandIn()
      archive.capture(url, older[0].date!, rss(older))
      archive.capture(url, rig.clock.now(), rss(posts(60, 62, { topic: 'Casino' }), { title: 'Lucky Spins' }))
      rig.web.serve({ [ARCHIVE_HOST]: archive.answer })
      await reader.updateSettings({ webArchiveUrl: `https://${ARCHIVE_HOST}/` })
      if (b % 2) {
        session.serveStranger()
        await reader.refresh({})
      }
      await reader.fetchArchive({ feedId: session.feedIds[feed], from: 'web-archive' })
      await rig.settle()
      for (const n of OLDER) model.receive(feed, n, { read: true })
      await session.compare()
      await session.poll()
    },
    importStar: async (a, b) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      const { address } = model.feeds[feed]
      const n = pick([...OLDER, ...model.listed[address]], b)!
      await session.importStar(n, urlOf(address))
      model.mark(model.receive(feed, n, { read: true }), { starred: true })
    },
    importHighlight: async (a) => {
      const copy = pick(
        model.copies.filter((each) => model.isShown(each) && model.feeds[each.feed].state === 'subscribed'),
        a,
      )
      if (!copy) return
      const note = `noted at step ${model.step}`
      const annotations = [{ highlight: { text: `tree${copy.post}` }, comment: note }]
      await session.importStar(copy.post, urlOf(model.feeds[copy.feed].address), { annotations })
      model.mark(copy, { starred: true })
      const highlights = await reader.listHighlights({ articleId: session.ids.get(copy)! })
      copy.highlights.add(highlights.find((each) => each.note === note)!.id)
    },
    saveThenPublish: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      const n = ++session.lastPost
      const { link, title, html } = itemOf(n)
      rig.web.serve({ [link]: { body: `<title>${title}</title><article>${html}</article>` } })
      await reader.savePage({ url: link })
      model.listed[model.feeds[feed].address].push(n)
      Object.assign(model.receive(feed, n, { wasStandalone: true }), { saved: true, later: true })
      await session.poll()
    },
    importThenPublish: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      const n = ++session.lastPost
      await session.importStar(n, 'https://elsewhere.example/feed')
      model.listed[model.feeds[feed].address].push(n)
      model.mark(model.receive(feed, n, { read: true, wasStandalone: true }), { starred: true })
      await session.poll()
    },
    // The server finds the blog or a stranger, brings a post with the phone's marks, and then meets a stranger.
    sync: async (a, b, c) => {
      const round = () => reader.sync().then(rig.settle)
      if (a % 4 === 0) session.serveStranger()
      const { server, login } = await session.connectSync()
      expect(server.feeds).toHaveLength(session.feeds('subscribed').length)
      await session.compare()
      const feed = pick(session.feeds('subscribed'), b)
      if (feed !== undefined && a % 4 > 0) {
        const phone = new Phone(async (request) => {
          const { status = 200, body } = await server.answer(request)
          return { status, text: String(body) }
        }, login)
        const [n, read, starred] = [++session.lastPost, c % 2 === 0, c % 3 === 0]
        model.listed[model.feeds[feed].address].push(n)
        session.serve()
        await server.poll()
        if (read) await phone.mark(titleOf(n), 'read')
        if (starred) await phone.mark(titleOf(n), 'starred')
        await round()
        model.mark(Object.assign(model.receive(feed, n, { read }), { isMarkedByReader: read }), {
          starred: starred || undefined,
        })
        await session.compare()
        if (b % 2) session.serveStranger()
        else {
          // The stranger refuses Homing, so only the server can fetch its feed.
          const url = urlOf(model.feeds[feed].address)
          const flood = posts(50, 52, { topic: 'Casino', home: 'https://casino.example/' })
          session.publish(url, rss(flood.map((post) => ({ ...post, date: rig.clock.now() }))))
          for (const refused of [url, ...model.copies.map(({ post }) => itemOf(post).link)])
            rig.web.serve({ [refused]: status(403) })
        }
        await server.poll()
        await round()
      }
      await reader.disconnectSync()
      await session.compare()
      await session.poll()
    },
  }
}
