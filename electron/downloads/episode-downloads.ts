import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { EngineEvent } from '../../shared/events'
import type { ArticleId, Enclosure } from '../../shared/model'
import { HOUR, SECOND } from '../../shared/time'
import type { Words } from '../../shared/translate'
import type { HttpClient } from '../http/http-client'
import type { BackgroundWork } from '../runtime/background-work'
import type { Clock } from '../runtime/clock'
import { Refusal, wordsOf } from '../runtime/refusal'
import type { StatusBoard } from '../runtime/status-board'
import type { MediaDownload } from '../storage/articles/media'
import { syncDirectory } from '../storage/durable-files'
import { mediaFolder } from '../storage/library-files'
import { removeFile, renamePath } from '../storage/rename-and-remove'
import { StorageFailure } from '../storage/storage-problems'
import { isDiskError } from '../storage/error-codes'
import type { Stores } from '../storage/stores'
import { completeFile } from './partial-file'
import { publisherOf } from './publisher'

export interface Which {
  articleId: ArticleId
  url: string
}

export interface EpisodeNeeds extends Stores {
  directory: string
  http: HttpClient
  clock: Clock
  status: StatusBoard
  background: BackgroundWork
  emit(event: EngineEvent): void
}

/** What a download needs from the library's records. */
export interface SavedFiles {
  /** The enclosure as its feed names it now, and the name of its saved copy. */
  find(which: Which): Promise<{ enclosure: Enclosure | undefined; file: string | null }>
  keep(which: Which, copy: { file: string; type: string; bytes: number }): Promise<void>
}

interface Pending extends MediaDownload {
  received: number
  /** Why it is waiting. */
  problem: Words | null
  /** Attempts in a row that brought nothing. */
  failures: number
  notBefore: number
  attempt: { done: Promise<void>; controller: AbortController } | null
}

const FIRST_RETRY = 20 * SECOND
const LONGEST_WAIT = 6 * HOUR
const PROGRESS_INTERVAL = SECOND / 4

/** The attempt was put off until a given time, and does not count as a failure. */
class Postponed extends Refusal {
  constructor(
    words: Words,
    readonly until: number,
  ) {
    super(words)
  }
}

const NEW = { received: 0, problem: null, failures: 0, notBefore: 0, attempt: null }

/** Saves enclosures. Once bytes have arrived, a download is resumed after failures and restarts until it ends or is stopped. */
export class EpisodeDownloads {
  private readonly pending = new Set<Pending>()
  private loading: Promise<void> | undefined
  private shownAt = 0

  constructor(
    private readonly needs: EpisodeNeeds,
    private readonly files: SavedFiles,
  ) {}

  async list(): Promise<readonly MediaDownload[]> {
    await this.load()
    return [...this.pending]
  }

  /** Resumes the waiting downloads. `now` ignores their backoff. */
  resume(when: 'if-due' | 'now'): void {
    const { background, clock, status } = this.needs
    background.start('Saving episodes', async () => {
      await this.load()
      for (const download of status.current.online ? this.pending : []) {
        const wait = download.notBefore - clock.now()
        if (download.attempt || (when === 'if-due' && wait > 0 && wait <= LONGEST_WAIT)) continue
        // The failure is already shown in the status.
        background.start('Saving an episode', () => this.attempt(download, false).catch(() => {}))
      }
    })
  }

  async save({ articleId, url }: Which): Promise<void> {
    await this.load()
    const begun = this.pending.values().find((each) => each.articleId === articleId && each.url === url)
    if (begun) return begun.attempt?.done ?? this.attempt(begun, false)
    const download = { name: `${articleId}-${randomUUID()}`, articleId, url, validator: null, total: null, ...NEW }
    this.pending.add(download)
    this.needs.emit({ type: 'content', ids: [articleId] })
    return this.attempt(download, true)
  }

  async stop({ articleId, url }: Which): Promise<void> {
    await this.load()
    for (const download of this.pending) {
      if (download.articleId !== articleId || download.url !== url) continue
      download.attempt?.controller.abort()
      await download.attempt?.done.catch(() => {})
      await this.forget(download)
    }
  }

  private load(): Promise<void> {
    const read = async (): Promise<void> => {
      for (const download of await this.needs.articles.reads.mediaDownloads()) this.pending.add({ ...download, ...NEW })
      this.show()
    }
    this.loading ??= read().catch((error: unknown) => {
      this.loading = undefined
      throw error
    })
    return this.loading
  }

  private show(): void {
    this.shownAt = this.needs.clock.now()
    const episodes = [...this.pending].map(({ articleId, url, received, total, problem }) => ({
      articleId,
      url,
      received,
      total,
      problem,
    }))
    this.needs.status.set({ episodes })
  }

  /** Backups leave out `.tmp` files. */
  private partPath({ name }: Pending): string {
    return join(mediaFolder(this.needs.directory), `${name}.tmp`)
  }

  private async forget(download: Pending): Promise<void> {
    await removeFile(this.partPath(download))
    try {
      await this.needs.articles.writes.dropMediaDownload(download.name)
    } finally {
      this.pending.delete(download)
      this.show()
      this.needs.emit({ type: 'content', ids: [download.articleId] })
    }
  }

  private attempt(download: Pending, isFirst: boolean): Promise<void> {
    const controller = new AbortController()
    const before = download.received
    const fail = async (error: unknown): Promise<void> => {
      if (controller.signal.aborted) return
      const failure = isDiskError(error) ? new StorageFailure(error) : error
      const isDiskFull = failure instanceof StorageFailure
      // The reader has only just asked, so report the error and give up. On a full disk, that also frees the space.
      if (isFirst && !this.needs.background.closing && (download.received === 0 || isDiskFull)) {
        await this.forget(download).catch(() => {})
        throw failure
      }
      const isPostponed = failure instanceof Postponed
      if (!isPostponed) download.failures = download.received > before ? 0 : download.failures + 1
      const wait = Math.min(LONGEST_WAIT, FIRST_RETRY * 3 ** download.failures)
      download.notBefore = isPostponed ? failure.until : this.needs.clock.now() + wait
      download.problem = wordsOf(failure)
      this.show()
      throw isPostponed ? failure : new Refusal({ id: 'offline.episodeBrokeOff' })
    }
    download.problem = null
    this.show()
    const done = this.fetch(download, controller.signal)
      .catch(fail)
      .finally(() => (download.attempt = null))
    download.attempt = { done, controller }
    return done
  }

  private async fetch(download: Pending, signal: AbortSignal): Promise<void> {
    const { articles, clock, directory } = this.needs
    const { name, articleId, url, validator, total } = download
    const { enclosure, file } = await this.files.find(download)
    if (file) return this.forget(download)
    const feed = await publisherOf(this.needs, await articles.reads.listed(articleId))
    if (!enclosure || !feed) {
      await this.forget(download)
      throw new Refusal({ id: 'library.noSuchEnclosure' })
    }
    await articles.writes.putMediaDownload({ name, articleId, url, validator, total })
    await mkdir(mediaFolder(directory), { recursive: true })
    const request = { url: enclosure.url, from: feed.url, login: feed.credentials }
    const path = this.partPath(download)
    const result = await completeFile(
      this.needs,
      { ...request, requestOptions: { priority: 'user', signal } },
      { path, type: enclosure.type, validator, total },
      {
        onEdition: async (edition) => {
          await articles.writes.putMediaDownload({ name, articleId, url, ...edition })
          Object.assign(download, edition)
        },
        onProgress: (received) => {
          const isStart = download.received === 0
          download.received = received
          if (isStart || Math.abs(clock.now() - this.shownAt) >= PROGRESS_INTERVAL) this.show()
        },
      },
    )
    if (result.kind === 'later' && result.notBefore !== null) throw new Postponed(result.message, result.notBefore)
    if (result.kind !== 'saved') throw new Refusal(result.message)
    await renamePath(path, join(mediaFolder(directory), name))
    await syncDirectory(mediaFolder(directory))
    await this.files.keep(download, { file: name, type: enclosure.type, bytes: result.bytes })
    await this.forget(download)
  }
}
