import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { mediaAddress } from '../../shared/local-addresses'
import type { ArticleId, Enclosure, PlayableEnclosure } from '../../shared/model'
import { loginToSend } from '../http/credentials'
import type { Secrets } from '../runtime/secrets'
import { authorizationFor } from '../http/headers'
import type { Media } from '../storage/articles/media'
import { namesIn, replaceFile } from '../storage/durable-files'
import { mediaFolder } from '../storage/library-files'
import { removeFile } from '../storage/rename-and-remove'
import { listChapters } from './chapters'
import { EpisodeDownloads, type EpisodeNeeds, type Which } from './episode-downloads'
import { presentAddresses, recordsByAddress } from './media-addresses'

/** Audio, video and other attached files: where playback stopped, and copies for offline. */
export class Enclosures {
  private readonly downloads: EpisodeDownloads
  /** The article of each address that the window has been given to stream. */
  private readonly streams = new Map<string, ArticleId>()
  /** The names of files that are being written, which the sweep must spare. */
  private readonly writing = new Set<string>()

  constructor(private readonly needs: EpisodeNeeds & { secrets: Secrets }) {
    this.downloads = new EpisodeDownloads(needs, {
      find: async (which) => {
        const { enclosure, record } = await this.lookUp(which)
        const isLinked = record && record.url === (await this.linkOf(which.articleId))
        const linked = isLinked ? { url: record.url, type: record.type, bytes: null, seconds: null } : undefined
        return { enclosure: enclosure ?? linked, file: record?.file ?? null }
      },
      keep: async (which, copy) => {
        await this.record(which, copy)
        needs.background.start('Saving chapters', () => listChapters(needs, which))
      },
    })
  }

  /** A saved file stays with its article even when the feed stops naming it. */
  async playable(articleId: ArticleId, enclosures: Enclosure[]): Promise<PlayableEnclosure[]> {
    const records = await this.byAddress(articleId, await this.recordsOf(articleId), enclosures)
    const saving = enclosures.length > 0 ? await this.saving(articleId, enclosures) : undefined
    for (const { url } of enclosures) this.streams.set(url, articleId)
    const unnamed = [...records].filter(([url, { file }]) => file && !enclosures.some((each) => each.url === url))
    return [...enclosures, ...unnamed.map(([url, { type, bytes }]) => ({ url, type, bytes, seconds: null }))].map(
      (enclosure) => {
        const { position = 0, file = null } = records.get(enclosure.url) ?? {}
        const unsaved = saving?.has(enclosure.url) ? 'saving' : 'no'
        return {
          ...enclosure,
          position,
          source: file ? mediaAddress(file) : enclosure.url,
          saved: file ? 'yes' : unsaved,
        }
      },
    )
  }

  setPosition(which: Which, position: number): Promise<void> {
    return this.record(which, { position })
  }

  async save(which: Which): Promise<void> {
    await this.downloads.save(await this.asBegun(which))
  }

  /** Saves the file that an article's own address leads to, which its feed need not list as an enclosure. */
  async saveLinked(which: Which, type: string): Promise<void> {
    await this.record(which, { type })
    await this.save(which)
  }

  /** Stores a file that has been fetched already. */
  async keep(which: Which, bytes: Uint8Array, type: string): Promise<void> {
    const [folder, file] = [mediaFolder(this.needs.directory), `${which.articleId}-${randomUUID()}`]
    this.writing.add(file)
    try {
      await mkdir(folder, { recursive: true })
      await replaceFile(join(folder, file), (write) => write(bytes))
      await this.record(which, { file, type, bytes: bytes.length })
    } finally {
      this.writing.delete(file)
    }
  }

  resume(when: 'if-due' | 'now'): void {
    this.downloads.resume(when)
  }

  /** The `Authorization` header for `url`, which the window asks for in streaming the enclosure at `enclosureUrl`. */
  async authorization(enclosureUrl: string, url: string): Promise<string | null> {
    const { articles, catalogue, secrets } = this.needs
    const id = this.streams.get(enclosureUrl)
    const feed = id && catalogue.feeds.get((await articles.reads.listed(id))?.feedId ?? 0)
    const login = feed ? await loginToSend(secrets, feed.credentials, url) : null
    return login === 'locked-keyring' ? null : authorizationFor(login, url)
  }

  async remove(which: Which): Promise<void> {
    await this.downloads.stop(await this.asBegun(which))
    const { record } = await this.lookUp(which)
    if (!record) return
    const { file } = record
    await this.record(which, { file: null })
    // A file stays for as long as any record names it.
    if (file && !(await this.file(file))) await removeFile(join(mediaFolder(this.needs.directory), file))
    this.needs.emit({ type: 'content', ids: [which.articleId] })
  }

  /** Only a name that the library knows is given a path. */
  async file(name: string): Promise<{ path: string; type: string } | null> {
    const record = await this.needs.articles.reads.mediaInFile(name)
    return record ? { path: join(mediaFolder(this.needs.directory), name), type: record.type } : null
  }

  /** Deletes the files that no article has, such as those that a crash left half written. */
  async sweep(): Promise<void> {
    const folder = mediaFolder(this.needs.directory)
    const names = await namesIn(folder)
    const inProgress = [...this.writing, ...(await this.downloads.list()).map(({ name }) => name)]
    for (const name of names.filter((each) => !inProgress.some((begun) => each.startsWith(begun)))) {
      if (!(await this.file(name))) await removeFile(join(folder, name))
    }
  }

  private async linkOf(articleId: ArticleId): Promise<string | null> {
    return (await this.needs.articles.reads.listed(articleId))?.url ?? null
  }

  private async byAddress<Stored extends { url: string }>(
    articleId: ArticleId,
    records: Stored[],
    enclosures: Enclosure[],
  ): Promise<Map<string, Stored>> {
    return records.length > 0 ? recordsByAddress(records, enclosures, await this.linkOf(articleId)) : new Map()
  }

  /** A file that has gone from the folder does not count as saved. */
  private async recordsOf(articleId: ArticleId): Promise<Media[]> {
    const { articles, directory } = this.needs
    const isThere = ({ file }: Media): boolean => file !== null && existsSync(join(mediaFolder(directory), file))
    return (await articles.reads.mediaOf(articleId)).map((record) =>
      isThere(record) ? record : { ...record, file: null },
    )
  }

  /** `which` may have an address that the enclosure has lost since the window loaded it. */
  private async lookUp({
    articleId,
    url,
  }: Which): Promise<{ enclosure: Enclosure | undefined; record: Media | undefined }> {
    const enclosures = (await this.needs.textStore.reads.article(articleId, 'feed'))?.enclosures ?? []
    const link = await this.linkOf(articleId)
    const records = recordsByAddress(await this.recordsOf(articleId), enclosures, link)
    const renamed = (): string | undefined => presentAddresses([url], enclosures, link).get(url)
    const present =
      records.entries().find(([now, record]) => now === url || record.url === url)?.[0] ?? renamed() ?? url
    return { enclosure: enclosures.find((each) => each.url === present), record: records.get(present) }
  }

  private async record(which: Which, fields: Partial<Media>): Promise<void> {
    const { enclosure, record } = await this.lookUp(which)
    const url = enclosure?.url ?? record?.url ?? which.url
    await this.needs.articles.writes.updateMedia(which.articleId, record?.url ?? url, { ...fields, url })
  }

  /** The address under which each of an article's downloads began, by the enclosure's present one. */
  private async saving(id: ArticleId, enclosures: Enclosure[]): Promise<Map<string, string>> {
    const begun = (await this.downloads.list()).filter(({ articleId }) => articleId === id)
    const downloads = await this.byAddress(id, begun, enclosures)
    return new Map(downloads.entries().map(([now, { url }]) => [now, url]))
  }

  private async asBegun({ articleId, url }: Which): Promise<Which> {
    const enclosures = (await this.needs.textStore.reads.article(articleId, 'feed'))?.enclosures ?? []
    return { articleId, url: (await this.saving(articleId, enclosures)).get(url) ?? url }
  }
}
