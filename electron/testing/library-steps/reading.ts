import { expect } from 'vitest'
import { episodeOf, type LibrarySession, pick, type Steps, TAGS } from '../library-session'
import type { Copy } from '../library-model'
import { post } from '../samples'

/** Steps that act on articles: marks, tags, highlights and episodes. */
export function readingSteps(session: LibrarySession): Steps {
  const { model, reader, rig } = session

  /** Marks stories in the model, and returns the Undo, which puts back when and by whom each had been marked. */
  function markUndoably(copies: Copy[], read: boolean): () => void {
    const before = new Map(
      model.copies.map((copy) => [copy, { read: copy.read, isMarkedByReader: copy.isMarkedByReader }]),
    )
    const changed = model.markStories(copies, read)
    return () => {
      for (const copy of changed.filter((each) => Boolean(model.inView(each).read) === read)) {
        model.mark(copy, { read: !read })
        Object.assign(model.inView(copy), before.get(copy))
      }
    }
  }

  return {
    read: (a, b) => session.mark(a, { read: b % 4 > 0 }),
    star: (a, b) => session.mark(a, { starred: b % 3 > 0 }),
    tag: async (a, b, c) => {
      const [copy, id] = pick([...session.ids], a)!
      const [tagId, tagged] = [await session.tagNamed(pick(TAGS, b)!), c % 4 > 0]
      await reader.setTagged({ ids: [id], tagId, tagged })
      model.inView(copy).tags[tagged ? 'add' : 'delete'](tagId)
    },
    scroll: async (a, b) => {
      const [copy, id] = pick([...session.ids], a)!
      const { day, step } = model
      const progress = b / 60
      await reader.setReadingPlace({
        id,
        place: b < 10 ? null : { quote: null, top: 0, fraction: progress, progress },
      })
      model.inView(copy).place = b < 10 ? null : { progress, day, step }
    },
    highlight: async (a) => {
      const [copy, articleId] = pick([...session.ids], a)!
      const { id, undoId } = await reader.addHighlight({ articleId, exact: `tree${copy.post}`, note: 'noted' })
      model.inView(copy).highlights.add(id)
      session.undos.push({ undoId, inModel: () => model.copies.some(({ highlights }) => highlights.delete(id)) })
    },
    deleteHighlight: async (a) => {
      const all = model.copies.flatMap((copy) => [...copy.highlights].map((id) => ({ copy, id })))
      const { copy, id } = pick(all, a) ?? {}
      if (!copy || !id) return
      copy.highlights.delete(id)
      const inModel = () => model.inView(copy).highlights.add(id)
      session.undos.push({ ...(await reader.deleteHighlight({ id })), inModel })
    },
    deleteTag: async (a) => {
      const name = pick(TAGS, a)!
      const id = await session.tagNamed(name)
      const had = model.copies.filter(({ tags }) => tags.delete(id))
      const inModel = async () => {
        const restored = await session.tagNamed(name)
        for (const copy of had) model.inView(copy).tags.add(restored)
      }
      session.undos.push({ ...(await reader.deleteTag({ id })), inModel })
    },
    saveEpisode: async (a) => {
      const [copy, articleId] = pick([...session.ids], a)!
      await reader.saveEnclosure({ articleId, url: episodeOf(copy.post) })
      const holder = model.inView(copy)
      if (!holder.episode?.saved) holder.episode = { saved: true }
    },
    removeEpisode: async (a) => {
      const saved = [...session.ids].filter(([copy]) => model.inView(copy).episode?.saved)
      const [copy, articleId] = pick(saved, a) ?? []
      if (!copy || !articleId) return
      await reader.removeEnclosure({ articleId, url: episodeOf(copy.post) })
      model.inView(copy).episode = { saved: false }
    },
    queue: async (a, b) => {
      const change = pick(['add', 'add', 'remove', 'moveUp'] as const, b)!
      const named = pick(change === 'add' ? [...session.ids.keys()] : model.queue, a)
      if (!named) return
      await reader.changePlayQueue({ articleId: session.ids.get(named)!, url: episodeOf(named.post), change })
      const copy = model.inView(named)
      const at = model.queue.indexOf(copy)
      if (change === 'add' && at < 0) model.queue.push(copy)
      if (change === 'remove') model.queue.splice(at, 1)
      if (change === 'moveUp' && at > 0) model.queue.splice(at - 1, 2, copy, model.queue[at - 1])
    },
    keepNewestEpisode: async (a) => {
      const feed = pick(session.feeds('subscribed'), a)
      if (feed === undefined) return
      model.listed[model.feeds[feed].address].push(++session.lastPost)
      await session.poll()
      await rig.settle()
      const [newest] = await session
        .compare()
        .then((all) => all.filter(({ feedId }) => feedId === session.feedIds[feed]))
      for (const keepEpisodes of [1, 0]) {
        await reader.updateFeeds({ feedIds: [session.feedIds[feed]], keepEpisodes })
        await rig.settle()
      }
      model.keepOnlyEpisode(feed, [...session.ids].find(([, id]) => id === newest?.id)?.[0])
    },
    markAllRead: async (a) => {
      const feed = a % 3
      const { seen } = await reader.listArticles({ limit: 1 })
      const { undoId } = await reader.markAllRead({ feedId: session.feedIds[feed], seen })
      const unread = model.copies.filter((copy) => copy.feed === feed && model.isShown(copy) && !copy.read)
      session.undos.push({ undoId, inModel: markUndoably(unread, true) })
    },
    markSelection: async (a, b, c) => {
      const chosen = new Map([a, b].map((choice) => pick([...session.ids], choice)!))
      const read = c % 2 === 0
      const { undoId } = await reader.markRead({ ids: [...chosen.values()], read })
      const inModel = markUndoably([...chosen.keys()], read)
      // The `undo` step picks among all actions, and would seldom reach this one.
      if (c % 3 > 0) return void session.undos.push({ undoId, inModel })
      await reader.undo({ undoId })
      inModel()
    },
    pinThenEdit: async (a) => {
      const copy = pick(model.copies.filter(model.isShown), a)
      if (!copy) return
      const { id, textId, html } = await reader.getArticle({ id: session.ids.get(copy)! })
      expect(await rig.workers.textStoreWrites.pinText(id, textId)).toBe(true)
      session.pins.push({ copy, textId, html })
      // More edits than there is room for among the earlier texts.
      for (let edits = 0; edits < 6; edits++) {
        session.revision += 1
        await session.poll()
      }
    },
    later: async (a, b) => {
      const [copy, id] = pick([...session.ids], a)!
      await reader.setLater({ ids: [id], later: b % 3 > 0 })
      model.inView(copy).later = b % 3 > 0
    },
    // Several feeds may have the post, and any copy that shows will do.
    savePost: async (a) => {
      const shown = model.copies.filter(model.isShown)
      const n = pick(shown, a)?.post
      if (n === undefined) return
      const { id } = await reader.savePage({ url: `${post(n).link}?utm_source=mail` })
      const copy = shown.find((each) => session.ids.get(each) === id)
      expect(copy?.post).toBe(n)
      Object.assign(copy!, { saved: true, later: true })
    },
    unsavePost: async (a) => {
      const copy = pick(
        model.copies.filter(({ saved, feed }) => saved && model.feeds[feed].state === 'subscribed'),
        a,
      )
      if (!copy) return
      const marks = copy.later ? { saved: true, later: true } : { saved: true }
      Object.assign(copy, { saved: false, later: false })
      const inModel = () => Object.assign(model.inView(copy), marks)
      session.undos.push({ ...(await reader.deleteSavedPages({ ids: [session.ids.get(copy)!] })), inModel })
    },
  }
}
