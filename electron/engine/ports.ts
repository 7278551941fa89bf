import type { EngineCallName, Handlers } from '../../shared/contract'
import type { EngineEvent } from '../../shared/events'
import type { FileImportReport, KeptExport } from '../../shared/importing'
import type { Article, ArticleId } from '../../shared/model'
import type { Announcement } from '../articles/ingest-model'
import type { KeptForm } from '../exports/kept/export-kept'
import type { MeasureDisk } from '../runtime/disk'
import type { Log } from '../runtime/log'
import type { Progress } from '../runtime/progress'
import type { Secrets } from '../runtime/secrets'
import type { Clock } from '../runtime/clock'
import type { Transport } from '../http/transport'
import type { Picture } from '../storage/text-store/model'
import type { TextStoreWorkers } from '../storage/text-store-access'
import type { ArticlesWorkers } from '../storage/article-store'
import type { Remote } from '../workers/remote'
import type { ReadingJobs } from './workers/reading-jobs'

/** The engine's external dependencies. */
export interface EnginePorts {
  /** The folder that holds the library, and nothing else. */
  directory: string
  version: string
  clock: Clock
  transport: Transport
  measureDisk: MeasureDisk
  workers: Workers
  secrets: Secrets
  log: Log
  emit(event: EngineEvent): void
  /** Shows notifications for new articles. */
  announce(announcements: Announcement[]): void
}

export interface Engine {
  handlers: Handlers<EngineCallName>
  /** Begins polling, downloads and upkeep. */
  start(): void
  /** Looks for overdue work now, as after sleep. */
  wake(): void
  /** Resolves when no call and no background work is under way. */
  settled(): Promise<void>
  /** A stored picture, fetched first if an article shows it and it is missing. */
  picture(webUrl: string): Promise<Picture | null>
  /** Reads an article without fetching anything. */
  storedArticle(id: ArticleId): Promise<Article>
  /** The path of a saved enclosure. */
  mediaFile(fileName: string): Promise<{ path: string; type: string } | null>
  /** The `Authorization` header for `url`, if the enclosure that leads there is behind its feed's password. */
  mediaAuthorization(enclosureUrl: string, url: string): Promise<string | null>
  /** Writes the whole library to one file. */
  backUp(path: string, progress?: Progress): Promise<void>
  /** Takes the bytes of another app's export, or of Homing's own. */
  importFile(bytes: Uint8Array, progress: Progress, wanted?: 'all' | 'articles'): Promise<FileImportReport>
  exportKept(path: string, form: KeptForm, progress: Progress): Promise<KeptExport>
  /** Returns the number of articles exported. */
  exportStarred(path: string, progress: Progress): Promise<number>
  /** Keeps a Markdown file there for each highlighted article, from now on. */
  setNotesFolder(path: string): Promise<void>
  /** Returns the number of highlights exported. */
  exportReadwise(path: string, progress: Progress): Promise<number>
  close(): Promise<void>
}

export interface Workers extends TextStoreWorkers, ArticlesWorkers {
  reading: Remote<ReadingJobs>
  /** Rejects queued and running reading jobs, so that closing need not wait for them. */
  abandonReading(): void
}
