import { expect } from 'vitest'
import { DAY } from '../../../shared/time'
import { stageRestore } from '../../storage/backup'
import { type Copy, WORDS } from '../library-model'
import { itemOf, type LibrarySession, pick, type Steps, titleOf, urlOf } from '../library-session'

/** Nothing is removed within a week, so until the session ends every step can be undone. */
const MAX_DAYS = 6

/** Steps that act on feeds, rules, settings and the library as a whole. */
export function organisingSteps(session: LibrarySession): Steps {
  const { model, reader, rig } = session
  return {
    // What the table of feeds and the list of unsaved articles offer, on several feeds at once.
    actOnSeveralFeeds: async (a, b) => {
      const subscribed = session.feeds('subscribed')
      const selected = subscribed.filter((feed) => ((a % 7) + 1) & (1 << feed))
      const feedIds = selected.map((feed) => session.feedIds[feed])
      const figures = await reader.listFeedFigures({ withSpace: true })
      expect(figures.map(({ feedId }) => feedId)).toEqual(subscribed.map((feed) => session.feedIds[feed]))
      if (selected.length === 0) return
      if (b % 3 === 0) {
        await reader.saveForOffline({ feedIds })
        await rig.settle()
        const own = model.copies.flatMap((copy) => (selected.includes(copy.feed) ? [session.ids.get(copy)] : []))
        const unsaved = (await reader.listUnsaved()).filter(({ id, lacks }) => own.includes(id) && lacks === 'picture')
        expect(unsaved).toEqual([])
      } else if (b % 3 === 1) {
        const { seen } = await reader.listArticles({ limit: 1 })
        const { count, undoId } = await reader.markAllRead({ feedIds, seen })
        const unread = model.copies.filter((copy) => selected.includes(copy.feed) && model.isShown(copy) && !copy.read)
        expect(count).toBe(new Set(unread.map((copy) => copy.post)).size)
        const marked = model.markStories(unread, true)
        session.undos.push({ undoId, inModel: () => marked.forEach((copy) => model.mark(copy, { read: false })) })
      } else {
        await reader.moveItems({ feedIds, folderIds: [], folderId: session.folderId })
        for (const feed of selected) model.feeds[feed].inFolder = true
      }
    },
    addRule: async (a, b, c) => {
      const scope = pick(['all', 'folder', ...session.feeds('subscribed')] as const, b)!
      const rule = { word: pick(WORDS, a)!, action: pick(['hide', 'hide', 'hide', 'star', 'read'] as const, c)!, scope }
      const id = typeof scope === 'number' ? session.feedIds[scope] : session.folderId
      const kind = typeof scope === 'number' ? 'feed' : scope
      const draft = { field: 'title', contains: rule.word, action: rule.action, scope: { kind, id } } as const
      session.ruleIds.set(rule, (await reader.saveRule({ rule: draft, applyNow: c % 4 > 0 })).id)
      model.addRule(rule, c % 4 > 0)
    },
    deleteRule: async (a) => {
      const { rules } = model
      const rule = pick([...rules], a)
      if (!rule) return
      rules.delete(rule)
      session.undos.push({
        ...(await reader.deleteRule({ id: session.ruleIds.get(rule)! })),
        inModel: () => rules.add(rule),
      })
    },
    changeFolder: async (a) => {
      const index = pick(session.feeds('subscribed'), a)
      if (index === undefined) return
      const feed = model.feeds[index]
      const { inFolder } = feed
      feed.inFolder = !inFolder
      const request = { feedIds: [session.feedIds[index]], folderIds: [], folderId: inFolder ? null : session.folderId }
      session.undos.push({ ...(await reader.moveItems(request)), inModel: () => (feed.inFolder = inFolder) })
    },
    quiet: async (a, b) => {
      const [index, quiet] = [pick([undefined, ...session.feeds('subscribed')], a), b % 2 === 0]
      if (index === undefined) {
        model.isFolderQuiet = quiet
        return reader.updateFolder({ id: session.folderId, quiet })
      }
      model.feeds[index].quiet = quiet
      return reader.updateFeeds({ feedIds: [session.feedIds[index]], quiet })
    },
    lapseThenCancel: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      const isOld = (copy: Copy) => itemOf(copy.post).date! < rig.clock.now() - DAY
      const unread = model.copies.filter((copy) => copy.feed === feed && model.isShown(copy) && !copy.read)
      const due = unread.filter((copy) => isOld(copy) && !model.isKept(copy) && !copy.isMarkedByReader)
      for (const lapseDays of [1, null]) {
        await reader.updateFeeds({ feedIds: [session.feedIds[feed]], lapseDays })
        for (const copy of due) model.mark(copy, { read: lapseDays !== null })
        await session.compare()
      }
    },
    paceAndStop: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      await reader.setPace({ feedId: session.feedIds[feed], everyDays: 1 })
      model.applyRetention()
      const own = model.copies.filter((copy) => copy.feed === feed)
      for (const copy of own) copy.expired = false
      const [first] = own
        .filter(model.isShown)
        .toSorted((one, other) => itemOf(one.post).date! - itemOf(other.post).date!)
      const setAside = own.filter((copy) => copy !== first && model.isShown(copy) && !copy.read)
      for (const copy of setAside) copy.read = { day: model.day, step: model.step }
      if (first) Object.assign(first, { read: null, isMarkedByReader: true })
      await session.compare()
      if (a % 2) {
        const { server } = await session.connectSync()
        const there = server.feeds.find(({ url }) => url === urlOf(model.feeds[feed].address))!
        const read = server.itemsOf(there.id).flatMap((item) => (item.read ? item.title : []))
        expect(setAside.filter((copy) => read.includes(titleOf(copy.post)))).toEqual([])
        await reader.disconnectSync()
        await session.compare()
      }
      await reader.setPace({ feedId: session.feedIds[feed], everyDays: null })
      for (const copy of setAside) copy.read = null
      await session.steps.keepRead(a, 0, 0)
    },
    toggleSubscription: async (a) => {
      const index = pick([...session.feeds('subscribed'), ...session.feeds('gone'), ...session.feeds('gone')], a)!
      const feed = model.feeds[index]
      const resubscribe = () => feed.state === 'gone' && (feed.state = 'subscribed')
      if (resubscribe()) return rig.subscribe(urlOf(feed.address)).then(() => session.poll())
      feed.state = 'gone'
      session.undos.push({ ...(await reader.unsubscribe({ feedIds: [session.feedIds[index]] })), inModel: resubscribe })
    },
    merge: async (a, b) => {
      const kept = pick(session.feeds('subscribed'), a)
      const absorbed = pick(
        session.feeds('subscribed').filter((each) => each !== kept),
        b,
      )
      if (kept === undefined || absorbed === undefined) return
      await reader.updateFeed({ feedId: session.feedIds[kept], url: urlOf(model.feeds[absorbed].address) })
      model.merge(kept, absorbed)
    },
    undoMerge: async () => {
      const { merges, feeds } = model
      if (feeds[merges.at(-1)?.kept ?? -1]?.state !== 'subscribed') return
      await reader.undoMove((await reader.listMoves()).findLast(({ status }) => status === 'applied')!)
      merges.pop()!.undo()
      await session.poll()
    },
    undo: async (a) => {
      const [undo] = session.undos.splice(a % session.undos.length, 1)
      if (!undo) return
      await reader.undo({ undoId: undo.undoId })
      await undo.inModel()
      await session.poll()
    },
    keepRead: async (a) => {
      model.keepDays = pick([1, 3, null], a) ?? null
      await reader.updateSettings({ keepReadDays: model.keepDays })
      model.applyRetention()
    },
    capPictures: (a) => {
      session.isCapped = a % 4 > 0
      return reader.updateSettings({ pictureCapMegabytes: session.isCapped ? 1 : null })
    },
    nextDay: async () => model.day < MAX_DAYS && session.passDays(1),
    restart: () => ((session.undos = []), rig.restart()),
    backUpAndRestore: async () => {
      const file = `${rig.directory}.homing`
      await rig.engine.backUp(file)
      session.undos = []
      await rig.restart(await stageRestore(file, rig.directory))
    },
  }
}
