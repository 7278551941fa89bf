import type { Folder, SavedSearch, Tag } from '../../../shared/model'
import type { Rule } from '../../../shared/rules'
import { defaultSettings } from '../../../shared/default-settings'
import type { Settings } from '../../../shared/settings'
import type { Message } from '../../../shared/translate'
import { Refusal } from '../../runtime/refusal'
import { setAsideContents } from '../library-files'
import type { StorageFailure } from '../storage-problems'
import { Collection, type CollectionView } from './collection'
import { Database } from './database'
import type { IntendedWork, Intent } from './intents'
import type { FeedRecord, HostHold, MoveRecord } from './records'
import { migrations } from './migrations'
import { recover } from './recovery'
import { Visits } from './visits'
import type { SyncAccount, SyncChoice, SyncLink, SyncOffer } from './sync-records'

export interface RemovalState {
  /** How many days upkeep has counted while something waited to be removed, and when the last began. */
  day: number
  dayBeganAt: number
  /** When the previous day began. A clock that is briefly wrong does not affect this. */
  dayBeforeBeganAt?: number
  /** The cap that stays in force for a week after it was lowered. */
  formerPictureCap: { megabytes: number | null; day: number } | null
  /** The user has dismissed the notice that pictures have passed 1 GB. */
  wasToldOfPictures?: boolean
}

/** The feed or tag that a saved search's `feed:` or `tag:` referred to, and its name when the search was saved. */
export interface SearchName {
  operator: 'feed' | 'tag'
  value: string
  id: number
  name: string
}

/** The catalogue's tables of documents. */
interface Documents {
  feeds: FeedRecord
  folders: Folder
  moves: MoveRecord
  rules: Rule
  savedSearches: SavedSearch & { names?: SearchName[] }
  tags: Tag
  hostHolds: HostHold
  syncAccount: SyncAccount
  syncLinks: SyncLink
  syncOffers: SyncOffer
  syncChoices: SyncChoice
  intents: Intent
}

type CollectionViews = { [Name in keyof Documents]: CollectionView<Documents[Name]> }
type Collections = { [Name in keyof Documents]: Collection<Documents[Name]> }

/** What can be read, inside a transaction or outside one. Reads are synchronous. */
export interface CatalogueView extends CollectionViews {
  database: Pick<Database, 'column' | 'counter'>
  visits: Pick<Visits, 'get'>
  removalState(): RemovalState
  settings(): Settings
}

/** The only way to write. It is valid until the function that it was given to returns. */
export interface Transaction extends Collections, Pick<CatalogueView, 'removalState' | 'settings'> {
  database: Pick<Database, 'column' | 'counter' | 'run' | 'raise' | 'ifRefused' | 'dropSecret'>
  visits: Visits
  intend(work: IntendedWork): void
  saveRemovalState(changes: Partial<RemovalState>): void
  saveSettings(changes: Partial<Settings>): void
}

/** Runs `act` at once, as one transaction, and resolves when its writes are durable. */
export type Commit = <Result>(act: (tx: Transaction) => Result) => Promise<Result>

/** The store for everything that does not grow with the number of articles. */
export interface Catalogue extends CatalogueView {
  database: Pick<Database, 'column' | 'counter' | 'save' | 'flush' | 'snapshot' | 'copyTo' | 'close'>
  /**
   * For changes that the user asked for. If the write fails, the change is rolled back, since the user is told that it
   * failed.
   */
  change: Commit
  /**
   * For recording events, such as a poll. If the write fails, the change stays in memory and is written later.
   * Otherwise a full disk would cause the same poll to be repeated forever.
   */
  record: Commit
  /** For changes that may be lost in a crash. They reach the disk with the next commit. */
  note(act: (tx: Transaction) => void): void
}

export async function openCatalogue(
  directory: string,
  now: number,
  report: (failure: StorageFailure | null) => void,
  /** Runs before a new or older catalogue is migrated, while nothing has been written. */
  beforeMigrating: (database: Database, version: number) => Promise<void> = async () => {},
): Promise<{ catalogue: Catalogue; repairs: Message[]; lost: boolean }> {
  const recovered = await recover(directory, now)
  const { version } = recovered.sql
  const database = new Database(directory, recovered, report)
  if (version < migrations.length) await beforeMigrating(database, version)
  // Before the new catalogue is saved, so that no launch can find it beside the old library's articles.
  const orphaned = version === 0 && (await setAsideContents(directory, now))
  await database.migrate()
  return { catalogue: catalogueOn(database), repairs: recovered.repairs, lost: recovered.lost || orphaned }
}

/** Opens the catalogue read-only, for a process other than the app. */
export async function peekAtCatalogue(directory: string): Promise<Catalogue> {
  const read = (): ReturnType<typeof recover> => recover(directory, 0, false)
  // The app may replace its snapshot between the listing of the files and their reading.
  const recovered = await read().catch(read)
  if (recovered.sql.version === 0 && !recovered.lost)
    throw new Refusal({ id: 'terminal.noLibrary', values: { path: directory } })
  if (recovered.sql.version < migrations.length) throw new Refusal({ id: 'terminal.openFirst' })
  return catalogueOn(new Database(directory, recovered, () => {}))
}

function catalogueOn(database: Database): Catalogue {
  // Only what the user has set is stored, so that a new setting needs no migration.
  const chosen = new Collection<{ id: 'settings'; values: Partial<Settings> }>(database, 'settings')
  const removal = new Collection<RemovalState & { id: 'removal' }>(database, 'removal')
  const removalState = (): RemovalState => removal.get('removal') ?? { day: 0, dayBeganAt: 0, formerPictureCap: null }
  const intents = new Collection<Intent>(database, 'intents')
  const tx: Transaction = {
    database,
    feeds: new Collection(database, 'feeds', ({ url }) => url),
    folders: new Collection(database, 'folders'),
    moves: new Collection(database, 'moves'),
    rules: new Collection(database, 'rules'),
    savedSearches: new Collection(database, 'saved_searches'),
    tags: new Collection(database, 'tags'),
    hostHolds: new Collection(database, 'host_holds'),
    syncAccount: new Collection(database, 'sync_account'),
    syncLinks: new Collection(database, 'sync_links'),
    syncOffers: new Collection(database, 'sync_offers'),
    syncChoices: new Collection(database, 'sync_choices'),
    intents,
    intend: (work) => void intents.put({ ...work, id: intents.nextId() }),
    visits: new Visits(database),
    removalState,
    saveRemovalState: (changes) => void removal.put({ ...removalState(), ...changes, id: 'removal' }),
    settings: () => ({ ...defaultSettings, ...chosen.get('settings')?.values }),
    saveSettings(changes) {
      const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined)
      chosen.put({ id: 'settings', values: { ...chosen.get('settings')?.values, ...Object.fromEntries(given) } })
    },
  }
  return {
    ...tx,
    database,
    change: (act) => database.commit(() => act(tx), 'reverse'),
    record: (act) => database.commit(() => act(tx), 'retry'),
    note: (act) => database.note(() => act(tx)),
  }
}
