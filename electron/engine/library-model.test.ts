import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY } from '../../shared/time'
import { stageRestore } from '../storage/backup'
import { type Copy, WORDS } from '../testing/library-model'
import { HOME, post, posts, rss } from '../testing/samples'
import { Phone } from '../testing/sync/phone'
import { StandIn } from '../testing/sync/stand-in'
import { ARCHIVE_HOST, WebArchiveStandIn } from '../testing/web-archive'
import {
  LibrarySession,
  type Steps,
  urlOf,
  episodeOf,
  NEXT,
  OLDER,
  TAGS,
  titleOf,
  itemOf,
  pick,
} from '../testing/library-session'

// MODEL_RUNS and MODEL_SEED ask for a longer run, or another. MODEL_SHRINK looks for the shortest session that fails.
const RUNS = Number(process.env.MODEL_RUNS ?? 7)
const SEED = Number(process.env.MODEL_SEED ?? 13)
/** Within a week nothing is removed, so every step until the last can be taken back. */
const MAX_DAYS = 6

/** Each step is taken both in the engine and in the model. */
class Session extends LibrarySession {
  /** Signs in to a new sync server, which reads the blogs for itself. */
  private async connect() {
    const { reader, rig } = this
    const server = new StandIn('freshrss', async (url) => ({
      url,
      bytes: Buffer.from(this.documents.get(url) ?? ''),
    }))
    rig.web.serve({ 'reader.example': (request) => server.answer(request) })
    const { username, password } = server
    const login = {
      url: `https://reader.example${server.apiPath}`,
      username,
      password,
      protocol: 'google-reader',
    } as const
    expect(await reader.connectSync(login)).toEqual({ status: 'connected' })
    for (const _ of ['push', 'pull']) await reader.sync().then(rig.settle)
    return { server, login }
  }

  readonly steps: Steps = {
    read: (a, b) => this.mark(a, { read: b % 4 > 0 }),
    star: (a, b) => this.mark(a, { starred: b % 3 > 0 }),
    tag: async (a, b, c) => {
      const [copy, id] = pick([...this.ids], a)!
      const [tagId, tagged] = [await this.tagNamed(pick(TAGS, b)!), c % 4 > 0]
      await this.reader.setTagged({ ids: [id], tagId, tagged })
      this.model.inView(copy).tags[tagged ? 'add' : 'delete'](tagId)
    },
    scroll: async (a, b) => {
      const [copy, id] = pick([...this.ids], a)!
      const { day, step } = this.model
      const progress = b / 60
      await this.reader.setReadingPlace({
        id,
        place: b < 10 ? null : { quote: null, top: 0, fraction: progress, progress },
      })
      this.model.inView(copy).place = b < 10 ? null : { progress, day, step }
    },
    highlight: async (a) => {
      const [copy, articleId] = pick([...this.ids], a)!
      const { id, undoId } = await this.reader.addHighlight({ articleId, exact: `tree${copy.post}`, note: 'noted' })
      this.model.inView(copy).highlights.add(id)
      this.undos.push({ undoId, inModel: () => this.model.copies.some(({ highlights }) => highlights.delete(id)) })
    },
    deleteHighlight: async (a) => {
      const all = this.model.copies.flatMap((copy) => [...copy.highlights].map((id) => ({ copy, id })))
      const { copy, id } = pick(all, a) ?? {}
      if (!copy || !id) return
      copy.highlights.delete(id)
      const inModel = () => this.model.inView(copy).highlights.add(id)
      this.undos.push({ ...(await this.reader.deleteHighlight({ id })), inModel })
    },
    deleteTag: async (a) => {
      const name = pick(TAGS, a)!
      const id = await this.tagNamed(name)
      const had = this.model.copies.filter(({ tags }) => tags.delete(id))
      const inModel = async () => {
        const restored = await this.tagNamed(name)
        for (const copy of had) this.model.inView(copy).tags.add(restored)
      }
      this.undos.push({ ...(await this.reader.deleteTag({ id })), inModel })
    },
    saveEpisode: async (a) => {
      const [copy, articleId] = pick([...this.ids], a)!
      await this.reader.saveEnclosure({ articleId, url: episodeOf(copy.post) })
      const holder = this.model.inView(copy)
      if (!holder.episode?.saved) holder.episode = { saved: true }
    },
    removeEpisode: async (a) => {
      const saved = [...this.ids].filter(([copy]) => this.model.inView(copy).episode?.saved)
      const [copy, articleId] = pick(saved, a) ?? []
      if (!copy || !articleId) return
      await this.reader.removeEnclosure({ articleId, url: episodeOf(copy.post) })
      this.model.inView(copy).episode = { saved: false }
    },
    queue: async (a, b) => {
      const { model } = this
      const change = pick(['add', 'add', 'remove', 'moveUp'] as const, b)!
      const named = pick(change === 'add' ? [...this.ids.keys()] : model.queue, a)
      if (!named) return
      await this.reader.changePlayQueue({ articleId: this.ids.get(named)!, url: episodeOf(named.post), change })
      const copy = model.inView(named)
      const at = model.queue.indexOf(copy)
      if (change === 'add' && at < 0) model.queue.push(copy)
      if (change === 'remove') model.queue.splice(at, 1)
      if (change === 'moveUp' && at > 0) model.queue.splice(at - 1, 2, copy, model.queue[at - 1])
    },
    keepNewestEpisode: async (a) => {
      const { model, reader, rig } = this
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      model.listed[model.feeds[feed].address].push(++this.lastPost)
      await this.poll()
      await rig.settle()
      const [newest] = await this.compare().then((all) => all.filter(({ feedId }) => feedId === this.feedIds[feed]))
      for (const keepEpisodes of [1, 0]) {
        await reader.updateFeeds({ feedIds: [this.feedIds[feed]], keepEpisodes })
        await rig.settle()
      }
      model.keepOnlyEpisode(feed, [...this.ids].find(([, id]) => id === newest?.id)?.[0])
    },
    // What the table of feeds and the list of unsaved articles offer, on several feeds at once.
    actOnSeveralFeeds: async (a, b) => {
      const { model, reader } = this
      const subscribed = this.feeds('subscribed')
      const ticked = subscribed.filter((feed) => ((a % 7) + 1) & (1 << feed))
      const feedIds = ticked.map((feed) => this.feedIds[feed])
      const figures = await reader.listFeedFigures({ withSpace: true })
      expect(figures.map(({ feedId }) => feedId)).toEqual(subscribed.map((feed) => this.feedIds[feed]))
      if (ticked.length === 0) return
      if (b % 3 === 0) {
        await reader.saveForOffline({ feedIds })
        await this.rig.settle()
        const own = model.copies.flatMap((copy) => (ticked.includes(copy.feed) ? [this.ids.get(copy)] : []))
        const unsaved = (await reader.listUnsaved()).filter(({ id, lacks }) => own.includes(id) && lacks === 'picture')
        expect(unsaved).toEqual([])
      } else if (b % 3 === 1) {
        const { seen } = await reader.listArticles({ limit: 1 })
        const { count, undoId } = await reader.markAllRead({ feedIds, seen })
        const unread = model.copies.filter((copy) => ticked.includes(copy.feed) && model.isShown(copy) && !copy.read)
        expect(count).toBe(new Set(unread.map((copy) => copy.post)).size)
        const marked = model.markStories(unread, true)
        this.undos.push({ undoId, inModel: () => marked.forEach((copy) => model.mark(copy, { read: false })) })
      } else {
        await reader.moveItems({ feedIds, folderIds: [], folderId: this.folderId })
        for (const feed of ticked) model.feeds[feed].inFolder = true
      }
    },
    markAllRead: async (a) => {
      const { model, reader } = this
      const feed = a % 3
      const { seen } = await reader.listArticles({ limit: 1 })
      const { undoId } = await reader.markAllRead({ feedId: this.feedIds[feed], seen })
      const unread = model.copies.filter((copy) => copy.feed === feed && model.isShown(copy) && !copy.read)
      const marked = model.markStories(unread, true)
      this.undos.push({ undoId, inModel: () => marked.forEach((copy) => model.mark(copy, { read: false })) })
    },
    publish: (a) => {
      this.lastPost += 1
      this.model.listed.forEach((posts, address) => ((a % 7) + 1) & (1 << address) && posts.push(this.lastPost))
      return this.poll()
    },
    // One feed is too large to wait in memory.
    publishLarge: async (a) => {
      const { model } = this
      const [address, head] = [a % 3, `${NEXT}<!-- ${'padding '.repeat(600_000)} -->`]
      model.listed[address].push(++this.lastPost)
      this.serve()
      this.publish(
        urlOf(address),
        rss(model.listed[address].map((n) => itemOf(n, this.revision)).toReversed(), { head }),
      )
      await this.reader.refresh({})
      model.poll()
      this.serve()
    },
    // The feed drops two posts before they are seen, and has its first post pinned on top.
    gap: async (a) => {
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      await this.poll()
      const { address } = this.model.feeds[feed]
      const listed = this.model.listed[address]
      for (let count = 0; count < 5; count++) listed.push(++this.lastPost)
      this.serve()
      const items = listed.map((n) => itemOf(n, this.revision)).toReversed()
      const head = `<atom:link rel="next" href="${HOME}dropped"/>`
      this.publish(urlOf(address), rss([items.at(-1)!, ...items.slice(0, 3)], { head }))
      this.publish(`${HOME}dropped`, rss(items.slice(3)))
      await this.reader.refresh({})
      await this.rig.settle()
      this.model.poll()
      await this.compare()
      expect((await this.rig.feed(this.feedIds[feed])).gaps).toEqual([])
      await this.poll()
    },
    pinThenEdit: async (a) => {
      const copy = pick(this.model.copies.filter(this.model.isShown), a)
      if (!copy) return
      const { id, textId, html } = await this.reader.getArticle({ id: this.ids.get(copy)! })
      expect(await this.rig.workers.textStoreWrites.pinText(id, textId)).toBe(true)
      this.pins.push({ copy, textId, html })
      // More edits than there is room for among the earlier texts.
      for (let edits = 0; edits < 6; edits++) {
        this.revision += 1
        await this.poll()
      }
    },
    stranger: async (a) => {
      const { reader, rig } = this
      this.serveStranger()
      if (a % 2) await reader.refresh({})
      const feedId = this.feedIds[pick(this.feeds('subscribed'), a) ?? -1]
      // Refused, if a poll has met the stranger.
      if (feedId) await reader.fetchArchive({ feedId }).catch(() => {})
      await rig.settle()
      if (feedId) await reader.stopArchive({ feedId })
      for (const { id, status } of await reader.listMoves())
        if (status === 'suggested' && a % 3 === 0) await reader.rejectMove({ id })
      await this.compare()
      await this.poll()
    },
    archive: async (a) => {
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      await this.reader.fetchArchive({ feedId: this.feedIds[feed] })
      for (const n of OLDER) this.model.receive(feed, n, { read: true })
    },
    // The archive has the blog's old feed and a later owner's. Half the time that owner also holds the domain.
    revive: async (a, b) => {
      const { reader, rig } = this
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      const [url, older] = [urlOf(this.model.feeds[feed].address), OLDER.map((n) => itemOf(n))]
      const archive = new WebArchiveStandIn()
      archive.capture(url, older[0].date!, rss(older))
      archive.capture(url, rig.clock.now(), rss(posts(60, 62, { topic: 'Casino' }), { title: 'Lucky Spins' }))
      rig.web.serve({ [ARCHIVE_HOST]: archive.answer })
      await reader.updateSettings({ webArchiveUrl: `https://${ARCHIVE_HOST}/` })
      if (b % 2) {
        this.serveStranger()
        await reader.refresh({})
      }
      await reader.fetchArchive({ feedId: this.feedIds[feed], from: 'web-archive' })
      await rig.settle()
      for (const n of OLDER) this.model.receive(feed, n, { read: true })
      await this.compare()
      await this.poll()
    },
    importStar: async (a, b) => {
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      const { address } = this.model.feeds[feed]
      const n = pick([...OLDER, ...this.model.listed[address]], b)!
      await this.importStar(n, urlOf(address))
      this.model.mark(this.model.receive(feed, n, { read: true }), { starred: true })
    },
    importHighlight: async (a) => {
      const { model, reader } = this
      const copy = pick(
        model.copies.filter((each) => model.isShown(each) && model.feeds[each.feed].state === 'subscribed'),
        a,
      )
      if (!copy) return
      const note = `noted at step ${model.step}`
      const annotations = [{ highlight: { text: `tree${copy.post}` }, comment: note }]
      await this.importStar(copy.post, urlOf(model.feeds[copy.feed].address), { annotations })
      model.mark(copy, { starred: true })
      const highlights = await reader.listHighlights({ articleId: this.ids.get(copy)! })
      copy.highlights.add(highlights.find((each) => each.note === note)!.id)
    },
    later: async (a, b) => {
      const [copy, id] = pick([...this.ids], a)!
      await this.reader.setLater({ ids: [id], later: b % 3 > 0 })
      this.model.inView(copy).later = b % 3 > 0
    },
    // Several feeds may have the post, and any copy that shows will do.
    savePost: async (a) => {
      const shown = this.model.copies.filter(this.model.isShown)
      const n = pick(shown, a)?.post
      if (n === undefined) return
      const { id } = await this.reader.savePage({ url: `${post(n).link}?utm_source=mail` })
      const copy = shown.find((each) => this.ids.get(each) === id)
      expect(copy?.post).toBe(n)
      Object.assign(copy!, { saved: true, later: true })
    },
    saveThenPublish: async (a) => {
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      const n = ++this.lastPost
      const { link, title, html } = itemOf(n)
      this.rig.web.serve({ [link]: { body: `<title>${title}</title><article>${html}</article>` } })
      await this.reader.savePage({ url: link })
      this.model.listed[this.model.feeds[feed].address].push(n)
      Object.assign(this.model.receive(feed, n, { wasStandalone: true }), { saved: true, later: true })
      await this.poll()
    },
    unsavePost: async (a) => {
      const { model } = this
      const copy = pick(
        model.copies.filter(({ saved, feed }) => saved && model.feeds[feed].state === 'subscribed'),
        a,
      )
      if (!copy) return
      const marks = copy.later ? { saved: true, later: true } : { saved: true }
      Object.assign(copy, { saved: false, later: false })
      const inModel = () => Object.assign(model.inView(copy), marks)
      this.undos.push({ ...(await this.reader.deleteSavedPages({ ids: [this.ids.get(copy)!] })), inModel })
    },
    importThenPublish: async (a) => {
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      const n = ++this.lastPost
      await this.importStar(n, 'https://elsewhere.example/feed')
      this.model.listed[this.model.feeds[feed].address].push(n)
      this.model.mark(this.model.receive(feed, n, { read: true, wasStandalone: true }), { starred: true })
      await this.poll()
    },
    // The server finds the blog or a stranger, brings a post with the phone's marks, and then meets a stranger.
    sync: async (a, b, c) => {
      const { model, reader, rig } = this
      const round = () => reader.sync().then(rig.settle)
      if (a % 4 === 0) this.serveStranger()
      const { server, login } = await this.connect()
      expect(server.feeds).toHaveLength(this.feeds('subscribed').length)
      await this.compare()
      const feed = pick(this.feeds('subscribed'), b)
      if (feed !== undefined && a % 4 > 0) {
        const phone = new Phone(async (request) => {
          const { status = 200, body } = await server.answer(request)
          return { status, text: String(body) }
        }, login)
        const [n, read, starred] = [++this.lastPost, c % 2 === 0, c % 3 === 0]
        model.listed[model.feeds[feed].address].push(n)
        this.serve()
        await server.poll()
        if (read) await phone.mark(titleOf(n), 'read')
        if (starred) await phone.mark(titleOf(n), 'starred')
        await round()
        model.mark(Object.assign(model.receive(feed, n, { read }), { isMarkedByReader: read }), {
          starred: starred || undefined,
        })
        await this.compare()
        this.serveStranger()
        await server.poll()
        await round()
      }
      await reader.disconnectSync()
      await this.compare()
      await this.poll()
    },
    addRule: async (a, b, c) => {
      const scope = pick(['all', 'folder', ...this.feeds('subscribed')] as const, b)!
      const rule = { word: pick(WORDS, a)!, action: pick(['hide', 'hide', 'hide', 'star', 'read'] as const, c)!, scope }
      const id = typeof scope === 'number' ? this.feedIds[scope] : this.folderId
      const kind = typeof scope === 'number' ? 'feed' : scope
      const draft = { field: 'title', contains: rule.word, action: rule.action, scope: { kind, id } } as const
      this.ruleIds.set(rule, (await this.reader.saveRule({ rule: draft, applyNow: c % 4 > 0 })).id)
      this.model.addRule(rule, c % 4 > 0)
    },
    deleteRule: async (a) => {
      const { rules } = this.model
      const rule = pick([...rules], a)
      if (!rule) return
      rules.delete(rule)
      this.undos.push({
        ...(await this.reader.deleteRule({ id: this.ruleIds.get(rule)! })),
        inModel: () => rules.add(rule),
      })
    },
    changeFolder: async (a) => {
      const index = pick(this.feeds('subscribed'), a)
      if (index === undefined) return
      const feed = this.model.feeds[index]
      const { inFolder } = feed
      feed.inFolder = !inFolder
      const request = { feedIds: [this.feedIds[index]], folderIds: [], folderId: inFolder ? null : this.folderId }
      this.undos.push({ ...(await this.reader.moveItems(request)), inModel: () => (feed.inFolder = inFolder) })
    },
    quiet: async (a, b) => {
      const [index, quiet] = [pick([undefined, ...this.feeds('subscribed')], a), b % 2 === 0]
      if (index === undefined) {
        this.model.isFolderQuiet = quiet
        return this.reader.updateFolder({ id: this.folderId, quiet })
      }
      this.model.feeds[index].quiet = quiet
      return this.reader.updateFeeds({ feedIds: [this.feedIds[index]], quiet })
    },
    lapseThenCancel: async (a) => {
      const { model, reader } = this
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      const isOld = (copy: Copy) => itemOf(copy.post).date! < this.rig.clock.now() - DAY
      const unread = model.copies.filter((copy) => copy.feed === feed && model.isShown(copy) && !copy.read)
      const due = unread.filter((copy) => isOld(copy) && !model.isKept(copy) && !copy.isMarkedByReader)
      for (const lapseDays of [1, null]) {
        await reader.updateFeeds({ feedIds: [this.feedIds[feed]], lapseDays })
        for (const copy of due) model.mark(copy, { read: lapseDays !== null })
        await this.compare()
      }
    },
    paceAndStop: async (a) => {
      const { model, reader } = this
      const feed = pick(this.feeds('subscribed'), a)
      if (feed === undefined) return
      await reader.setPace({ feedId: this.feedIds[feed], everyDays: 1 })
      model.applyRetention()
      const own = model.copies.filter((copy) => copy.feed === feed)
      for (const copy of own) copy.expired = false
      const [first] = own
        .filter(model.isShown)
        .toSorted((one, other) => itemOf(one.post).date! - itemOf(other.post).date!)
      const setAside = own.filter((copy) => copy !== first && model.isShown(copy) && !copy.read)
      for (const copy of setAside) copy.read = { day: model.day, step: model.step }
      if (first) Object.assign(first, { read: null, isMarkedByReader: true })
      await this.compare()
      if (a % 2) {
        const { server } = await this.connect()
        const there = server.feeds.find(({ url }) => url === urlOf(model.feeds[feed].address))!
        const read = server.itemsOf(there.id).flatMap((item) => (item.read ? item.title : []))
        expect(setAside.filter((copy) => read.includes(titleOf(copy.post)))).toEqual([])
        await reader.disconnectSync()
        await this.compare()
      }
      await reader.setPace({ feedId: this.feedIds[feed], everyDays: null })
      for (const copy of setAside) copy.read = null
      await this.steps.keepRead(a, 0, 0)
    },
    toggleSubscription: async (a) => {
      const index = pick([...this.feeds('subscribed'), ...this.feeds('gone'), ...this.feeds('gone')], a)!
      const feed = this.model.feeds[index]
      const revive = () => feed.state === 'gone' && (feed.state = 'subscribed')
      if (revive()) return this.rig.subscribe(urlOf(feed.address)).then(() => this.poll())
      feed.state = 'gone'
      this.undos.push({ ...(await this.reader.unsubscribe({ feedIds: [this.feedIds[index]] })), inModel: revive })
    },
    merge: async (a, b) => {
      const kept = pick(this.feeds('subscribed'), a)
      const absorbed = pick(
        this.feeds('subscribed').filter((each) => each !== kept),
        b,
      )
      if (kept === undefined || absorbed === undefined) return
      await this.reader.updateFeed({ feedId: this.feedIds[kept], url: urlOf(this.model.feeds[absorbed].address) })
      this.model.merge(kept, absorbed)
    },
    undoMerge: async () => {
      const { merges, feeds } = this.model
      if (feeds[merges.at(-1)?.kept ?? -1]?.state !== 'subscribed') return
      await this.reader.undoMove((await this.reader.listMoves()).findLast(({ status }) => status === 'applied')!)
      merges.pop()!.undo()
      await this.poll()
    },
    undo: async (a) => {
      const [undo] = this.undos.splice(a % this.undos.length, 1)
      if (!undo) return
      await this.reader.undo({ undoId: undo.undoId })
      await undo.inModel()
      await this.poll()
    },
    keepRead: async (a) => {
      this.model.keepDays = pick([1, 3, null], a) ?? null
      await this.reader.updateSettings({ keepReadDays: this.model.keepDays })
      this.model.applyRetention()
    },
    capPictures: (a) => {
      this.isCapped = a % 4 > 0
      return this.reader.updateSettings({ pictureCapMegabytes: this.isCapped ? 1 : null })
    },
    nextDay: async () => this.model.day < MAX_DAYS && this.passDays(1),
    restart: () => ((this.undos = []), this.rig.restart()),
    backUpAndRestore: async () => {
      const { rig } = this
      const file = `${rig.directory}.homing`
      await rig.engine.backUp(file)
      this.undos = []
      await rig.restart(await stageRestore(file, rig.directory))
    },
  }
}

/** A name that is repeated is chosen more often. */
const NAMES =
  `read read scroll scroll star star tag tag tag highlight highlight deleteHighlight deleteTag saveEpisode saveEpisode removeEpisode queue queue keepNewestEpisode actOnSeveralFeeds markAllRead publish publishLarge gap pinThenEdit stranger archive revive importStar importHighlight importThenPublish later savePost saveThenPublish unsavePost sync addRule addRule deleteRule changeFolder quiet lapseThenCancel paceAndStop toggleSubscription merge merge
  undoMerge undoMerge undo undo keepRead keepRead capPictures nextDay nextDay restart backUpAndRestore`.split(/\s+/)
const choices = fc.array(fc.nat(59), { minLength: 3, maxLength: 3 })
const sessions = fc.array(fc.tuple(fc.constantFrom(...NAMES), choices), { minLength: 60, maxLength: 100, size: 'max' })

test('the engine agrees with the model after every step of a random session', { timeout: RUNS * 30_000 }, () => {
  const property = fc.asyncProperty(sessions, async (steps) => {
    const session = new Session()
    try {
      await session.begin()
      for (const [name, chosen] of steps) await session.take(name, chosen)
      await session.end()
    } finally {
      await session.rig.dispose()
    }
  })
  return fc.assert(property, { seed: SEED, numRuns: RUNS, unbiased: true, endOnFailure: !process.env.MODEL_SHRINK })
})
