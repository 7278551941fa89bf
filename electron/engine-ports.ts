import type { EngineCallName, Handlers } from '../shared/contract'
import type { EngineEvent } from '../shared/events'
import type { ArticleId, FeedId } from '../shared/model'
import type { Clock } from './clock'
import type { Transport } from './http/transport'
import type { Picture } from './storage/archive/model'
import type { Workers } from './workers/workers'

export interface Secrets {
  seal(plain: string): string
  /** `null` when the system can no longer decrypt it. */
  unseal(sealed: string): string | null
}

/** Takes credentials out of what it is given. */
export interface Log {
  info(message: string): void
  error(message: string, cause?: unknown): void
}

export interface Arrival {
  feedId: FeedId
  feedTitle: string
  articleId: ArticleId
  title: string
}

/** All that the engine takes from outside. */
export interface EnginePorts {
  /** The folder that holds the library, and nothing else. */
  directory: string
  version: string
  clock: Clock
  transport: Transport
  workers: Workers
  secrets: Secrets
  log: Log
  emit(event: EngineEvent): void
  /** New articles that the user asked to be told of. */
  announce(arrivals: Arrival[]): void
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
  /** The path of a saved enclosure. */
  mediaFile(fileName: string): { path: string; type: string } | null
  /** Writes the whole library to one file. */
  backUp(path: string): Promise<void>
  close(): Promise<void>
}
