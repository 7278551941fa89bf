import type { Request } from '../../shared/contract'
import type { Tag, TagId } from '../../shared/model'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import type { Undo } from '../runtime/undo'
import type { Catalogue, CatalogueView } from '../storage/catalogue/catalogue'
import type { Stores } from '../storage/stores'
import { foldText } from '../../shared/fold'
import { wordsOf } from '../text/words'

type TagStores = Pick<Stores, 'catalogue' | 'articles'>

export const plainName = (name: string): string => foldText(name).replace(/\s+/g, ' ')

/** Names that differ in case or accents alone are one tag. */
const tagNamed = ({ tags }: CatalogueView, name: string): Tag | undefined =>
  tags.all().find((tag) => plainName(tag.name) === plainName(name))

/**
 * Finds the tag that a search names. Punctuation is ignored, since a search cannot quote a name that has quotation
 * marks.
 */
export const findTagInSearch = (catalogue: CatalogueView, typed: string): Tag | undefined =>
  tagNamed(catalogue, typed) ??
  catalogue.tags.all().find(({ name }) => wordsOf(name).join() === (wordsOf(typed).join() || null))

function requireTag({ tags }: CatalogueView, id: TagId): Tag {
  const tag = tags.get(id)
  if (!tag) throw new Refusal(t('tags.noSuchTag'))
  return tag
}

/** Counts each tag's articles. Also recreates the tags that articles still have but a restored catalogue has lost. */
async function countTags({ catalogue, articles }: TagStores): Promise<Map<TagId, number>> {
  const counts = await articles.reads.tagCounts()
  const beingDeleted = new Set(catalogue.intents.all().map((intent) => intent.kind === 'untag' && intent.tagId))
  const orphans = new Set(counts.flatMap(({ id }) => (catalogue.tags.get(id) || beingDeleted.has(id) ? [] : id)))
  if (orphans.size > 0) {
    // Read again, since a tag may have been deleted during the first reading.
    const nameless = (await articles.reads.tagCounts()).filter(({ id }) => orphans.has(id) && !catalogue.tags.get(id))
    await catalogue.record((tx) => nameless.forEach(({ id }) => tx.tags.put({ id, name: t('tags.recovered', { id }) })))
  }
  return new Map(counts.map(({ id, count }) => [id, count]))
}

export async function listTags(stores: TagStores): Promise<(Tag & { count: number })[]> {
  const counts = await countTags(stores)
  return stores.catalogue.tags
    .all()
    .map((tag) => ({ ...tag, count: counts.get(tag.id) ?? 0 }))
    .toSorted((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }))
}

/** Returns the tag id for each name, creating the missing tags in one transaction. */
export async function createTags(stores: TagStores, names: Set<string>): Promise<Map<string, TagId>> {
  const idsIn = ({ tags }: CatalogueView): Map<string, TagId> =>
    new Map(tags.all().map((tag) => [plainName(tag.name), tag.id]))
  const known = idsIn(stores.catalogue)
  // Counting recreates lost tags, so that a new tag cannot reuse one's id. It reads every tagged article, so it is not
  // always done.
  if ([...names].some((name) => !known.has(plainName(name)))) await countTags(stores)
  return stores.catalogue.change((tx) => {
    const known = idsIn(tx)
    const create = (name: string): TagId => {
      let id = tx.tags.nextId()
      while (tx.tags.get(id)) id = tx.tags.nextId()
      known.set(plainName(name), tx.tags.put({ id, name }).id)
      return id
    }
    return new Map([...names].map((name) => [name, known.get(plainName(name)) ?? create(name)]))
  })
}

/** Returns the existing tag if the name is taken. */
export async function createTag(stores: TagStores, name: string): Promise<Tag> {
  const ids = await createTags(stores, new Set([name]))
  return requireTag(stores.catalogue, ids.get(name) as TagId)
}

export function renameTag(catalogue: Catalogue, { id, name }: Request<'renameTag'>): Promise<void> {
  return catalogue.change((tx) => {
    requireTag(tx, id)
    const other = tagNamed(tx, name)
    if (other && other.id !== id) throw new Refusal(t('tags.tagExists', { name: other.name }))
    tx.tags.put({ id, name })
  })
}

export async function setTagged({ catalogue, articles }: TagStores, request: Request<'setTagged'>): Promise<void> {
  const { id } = requireTag(catalogue, request.tagId)
  await (request.tagged ? articles.writes.addTag(id, request.ids) : articles.writes.removeTag(id, request.ids))
}

/** Also deletes the rules that apply the tag. */
export async function deleteTag(
  { catalogue, articles, intents }: TagStores & { intents: { finish(): Promise<void> } },
  id: TagId,
): Promise<{ undo: Undo; rules: number }> {
  const tag = requireTag(catalogue, id)
  const rules = catalogue.rules.all().filter((rule) => rule.action === 'tag' && rule.tagId === id)
  const ids = await articles.reads.selectIds({ tagIds: [id] })
  await catalogue.change((tx) => {
    for (const rule of rules) tx.rules.delete(rule.id)
    tx.tags.delete(id)
    tx.intend({ kind: 'untag', tagId: id })
  })
  // The tag is already deleted, so the call must succeed. The store reports a failed write, and upkeep retries.
  await intents.finish().catch(() => {})
  const undo = async (): Promise<void> => {
    await intents.finish()
    const tagId = await catalogue.change((tx) => {
      // A tag of the same name may have been created since.
      const restored = tagNamed(tx, tag.name) ?? tx.tags.put(tag)
      for (const rule of rules) tx.rules.put({ ...rule, tagId: restored.id })
      return restored.id
    })
    await articles.writes.addTag(tagId, ids)
  }
  return { undo, rules: rules.length }
}
