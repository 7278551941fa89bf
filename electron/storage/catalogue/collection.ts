import type { Database } from './database'

/** A collection outside a transaction, where it can only be read. */
export type CollectionView<Item extends { id: number | string }> = Pick<
  Collection<Item>,
  'get' | 'all' | 'withKey' | 'onChange'
>

/** Passwords and tokens are kept in fields such as `sealedPassword`, at any depth. */
const secretsIn = (value: unknown): Set<string> => new Set(JSON.stringify(value)?.match(/"sealed[A-Z]\w*":"[^"]*"/g))

/** A small table of JSON documents, cached in memory from its first use. Documents are replaced, never mutated. */
export class Collection<Item extends { id: number | string }> {
  private cache: Map<Item['id'], Item> | null = null
  /** Every id that has had each key. Stale ids are left in, and `withKey` passes over them. */
  private readonly idsByKey = new Map<string, Set<Item['id']>>()
  private readonly listeners: ((id: Item['id']) => void)[] = []

  constructor(
    private readonly database: Database,
    private readonly table: string,
    private readonly keyOf?: (item: Item) => string,
  ) {
    database.onRollback(() => (this.cache = null))
  }

  get(id: Item['id']): Item | undefined {
    return this.items.get(id)
  }

  all(): Item[] {
    return [...this.items.values()]
  }

  /** The documents for which `keyOf` gives `key`, in order of id. */
  withKey(key: string): Item[] {
    const { items } = this
    return [...(this.idsByKey.get(key) ?? [])]
      .toSorted((a, b) => (a < b ? -1 : 1))
      .flatMap((id) => items.get(id) ?? [])
      .filter((item) => this.keyOf?.(item) === key)
  }

  nextId(): number {
    return this.database.raise(this.table)
  }

  put(item: Item): Item {
    const sql = `INSERT INTO ${this.table} VALUES (?, ?) ON CONFLICT DO UPDATE SET document = excluded.document`
    const before = this.get(item.id)
    this.database.run(sql, [item.id, JSON.stringify(item)])
    if (before) this.noteLostSecrets(before, item)
    this.database.ifRefused(() => (before ? this.put(before) : this.delete(item.id)))
    return this.remember(item)
  }

  /** Writes only the fields that differ, and ignores those set to `undefined`. Does nothing if the document is gone. */
  update(id: Item['id'], fields: Partial<Item>): void {
    const item = this.get(id)
    if (!item) return
    const changed = (Object.entries(fields) as [keyof Item & string, unknown][]).filter(
      ([name, value]) => value !== undefined && JSON.stringify(value) !== JSON.stringify(item[name]),
    )
    if (changed.length === 0) return
    const pairs = changed.map(([name]) => `'$.${name}', json(?)`).join(', ')
    const values = changed.map(([, value]) => JSON.stringify(value))
    this.database.run(`UPDATE ${this.table} SET document = json_set(document, ${pairs}) WHERE id = ?`, [...values, id])
    for (const [name, value] of changed) this.noteLostSecrets({ [name]: item[name] }, { [name]: value })
    this.database.ifRefused(() => {
      const now = this.get(id)
      if (now) this.put({ ...now, ...Object.fromEntries(changed.map(([name]) => [name, item[name]])) })
    })
    this.remember({ ...item, ...Object.fromEntries(changed) })
  }

  delete(id: Item['id']): void {
    const item = this.get(id)
    if (!item) return
    this.items.delete(id)
    this.database.ifRefused(() => this.put(item))
    this.database.run(`DELETE FROM ${this.table} WHERE id = ?`, [id])
    this.noteLostSecrets(item, null)
    for (const listener of this.listeners) listener(id)
  }

  onChange(listener: (id: Item['id']) => void): void {
    this.listeners.push(listener)
  }

  private noteLostSecrets(before: unknown, after: unknown): void {
    const secrets = secretsIn(before)
    if (secrets.size > 0 && !secrets.isSubsetOf(secretsIn(after))) this.database.dropSecret()
  }

  private index(item: Item): void {
    const key = this.keyOf?.(item)
    if (key !== undefined) this.idsByKey.set(key, (this.idsByKey.get(key) ?? new Set<Item['id']>()).add(item.id))
  }

  private remember(item: Item): Item {
    this.items.set(item.id, item)
    this.index(item)
    for (const listener of this.listeners) listener(item.id)
    return item
  }

  private get items(): Map<Item['id'], Item> {
    if (!this.cache) {
      const documents = this.database.column<string>(`SELECT document FROM ${this.table} ORDER BY id`)
      const items = documents.map((document) => JSON.parse(document) as Item)
      this.cache = new Map(items.map((item) => [item.id, item]))
      for (const item of items) this.index(item)
    }
    return this.cache
  }
}
