import type { ArticleId, TagId } from '../../shared/model'
import { createTag, plainName } from '../articles/tags'
import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { AgreedLabel } from '../storage/articles/sync-labels'
import type { Labels } from './backend/model'
import { fetchUnknown, ITEMS_AT_ONCE } from './pull-items'
import type { Session } from './session'
import { requireAccount } from './sides'

// Labels on the server are tags here. Each side is compared with what the two last agreed on, to tell which side
// changed. Names that differ only in case or accents are one tag, with one `key`.

/** The labels that each item has. */
type ItemLabels = Map<string, string[]>

interface State {
  agreed: Map<string, AgreedLabel[]>
  onServer: ItemLabels
  /** The items of every article that has or had a tag or a label. */
  itemsOf: Map<ArticleId, SyncItem[]>
}

/** A list may be truncated, so each item whose listed labels differ from the agreed ones is fetched to confirm them. */
async function readState(session: Session, labels: Labels, listed: Map<string, string[]>): Promise<State> {
  const { articles } = session
  const onServer: ItemLabels = new Map()
  for (const [label, ids] of listed) for (const id of ids) onServer.set(id, [...(onServer.get(id) ?? []), label])
  await fetchUnknown(session, [...onServer.keys()])
  const agreed = Map.groupBy(await articles.reads.agreedLabels(), ({ item }) => item)
  const labelled = await articles.reads.syncItems([...new Set([...onServer.keys(), ...agreed.keys()])])
  const concerned = [...labelled, ...(await articles.reads.syncedTags())].flatMap(({ article }) => article ?? [])
  const items = await articles.reads.syncItemsOfArticles([...new Set(concerned)])
  const differs = ({ id }: SyncItem): boolean =>
    new Set(onServer.get(id)).symmetricDifference(new Set(agreed.get(id)?.map(({ label }) => label))).size > 0
  const changedIds = items.filter(differs).map(({ id }) => id)
  const unanswered = new Set(changedIds)
  for (const some of chunksOf(changedIds, ITEMS_AT_ONCE)) {
    for (const [id, names] of await labels.of(some)) if (unanswered.delete(id)) onServer.set(id, names)
  }
  if (unanswered.size > 0) await articles.writes.noteSyncItemsGone([...unanswered])
  const answered = items.filter(({ id }) => !unanswered.has(id))
  return { agreed, onServer, itemsOf: Map.groupBy(answered, ({ article }) => article ?? 0) }
}

/** The keys of each article's tags. */
async function readTags({ articles, catalogue }: Session): Promise<Map<ArticleId, Set<string>>> {
  const rows = Map.groupBy(await articles.reads.syncedTags(), ({ article }) => article)
  const keys = new Map(catalogue.tags.all().map(({ id, name }) => [id, plainName(name)]))
  return new Map([...rows].map(([article, own]) => [article, new Set(own.flatMap(({ tag }) => keys.get(tag) ?? []))]))
}

function addToGroup<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

/** Tags and untags the articles whose labels have changed on the server alone. */
async function pullLabels(session: Session, { agreed, onServer, itemsOf }: State): Promise<void> {
  const { articles, catalogue } = session
  const local = await readTags(session)
  const [gained, lost] = [new Map<string, ArticleId[]>(), new Map<TagId, ArticleId[]>()]
  for (const [article, items] of itemsOf) {
    const rows = items.flatMap(({ id }) => agreed.get(id) ?? [])
    const wasAgreed = new Set(rows.map(({ label }) => plainName(label)))
    for (const label of items.flatMap(({ id }) => onServer.get(id) ?? []))
      if (!wasAgreed.has(plainName(label)) && !local.get(article)?.has(plainName(label)))
        addToGroup(gained, label, article)
    for (const { item, label, tag, inDoubt } of requireAccount(catalogue).recovering ? [] : rows) {
      const isStillThere = onServer.get(item)?.some((name) => plainName(name) === plainName(label))
      const isRenamedHere = plainName(catalogue.tags.get(tag)?.name ?? '') !== plainName(label)
      if (!isStillThere && !inDoubt && !isRenamedHere) addToGroup(lost, tag, article)
    }
  }
  for (const [label, ids] of gained) await articles.writes.addTag((await createTag(session, label)).id, ids)
  for (const [tag, ids] of lost) await articles.writes.removeTag(tag, ids)
}

/** Sends each article's tags as the labels of its items, and records the new agreed state. */
async function pushLabels(session: Session, labels: Labels, state: State, spellings: string[]): Promise<void> {
  const { articles, catalogue } = session
  const local = await readTags(session)
  const tags = new Map(catalogue.tags.all().map((tag) => [plainName(tag.name), tag]))
  const spellingOf = new Map(spellings.map((label) => [plainName(label), label]))
  const work = { add: new Map<string, string[]>(), remove: new Map<string, string[]>() }
  const settled = { on: new Map<string, string[]>(), off: new Map<string, string[]>() }
  for (const [article, items] of state.itemsOf) {
    const wanted = local.get(article) ?? new Set<string>()
    for (const { id, superseded } of items) {
      const [has, rows] = [state.onServer.get(id) ?? [], state.agreed.get(id) ?? []]
      for (const label of has) {
        const isNoted = rows.some(
          (row) => row.label === label && !row.inDoubt && row.tag === tags.get(plainName(label))?.id,
        )
        if (!wanted.has(plainName(label))) addToGroup(work.remove, label, id)
        else if (!isNoted) addToGroup(settled.on, label, id)
      }
      for (const key of superseded ? [] : wanted.difference(new Set(has.map(plainName))))
        addToGroup(work.add, spellingOf.get(key) ?? tags.get(key)?.name.trim() ?? key, id)
      for (const { label } of rows) if (!has.includes(label)) addToGroup(settled.off, label, id)
    }
  }
  const note = (ids: string[], label: string, outcome: 'on' | 'off' | 'in-doubt'): Promise<void> =>
    articles.writes.noteLabel(ids, { label, tag: tags.get(plainName(label))?.id ?? 0 }, outcome)
  for (const outcome of ['on', 'off'] as const)
    for (const [label, ids] of settled[outcome]) await note(ids, label, outcome)
  // Adding goes first, so that a renamed tag's items are never without a label.
  for (const [changes, on] of [[work.add, true] as const, [work.remove, false] as const]) {
    for (const [label, all] of changes) {
      for (const ids of chunksOf(all, ITEMS_AT_ONCE)) {
        await note(ids, label, 'in-doubt')
        await labels.set(ids, label, on)
        // Read the labels back. A server may accept one and not store it, which the next round would take for a
        // removal.
        const now = await labels.of(ids)
        await note(
          ids.filter((id) => now.get(id)?.includes(label) === on),
          label,
          on ? 'on' : 'off',
        )
        const gone = ids.filter((id) => !now.has(id))
        if (gone.length > 0) await articles.writes.noteSyncItemsGone(gone)
        await session.checkpoint()
      }
    }
  }
}

export async function syncLabels(session: Session): Promise<void> {
  const { labels } = session.backend
  await session.catalogue.record((tx) => tx.syncAccount.update('account', { hasLabels: labels !== null }))
  if (!labels) return
  const listed = await labels.list()
  const state = await readState(session, labels, listed)
  await pullLabels(session, state)
  await pushLabels(session, labels, state, [...listed.keys()])
}
