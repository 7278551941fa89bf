import * as v from 'valibot'
import type { EngineEvent } from '../../shared/events'
import type { ArticleId } from '../../shared/model'
import { limits } from '../../shared/limits'
import { isPoster, isPosterLookup } from '../../shared/posters'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import { ACCEPT, isMeantFor } from '../http/headers'
import type { RequestOptions, WebRequest } from '../http/model'
import type { OfflineAudit } from './offline-audit'
import { SharedFetches } from './shared-fetches'
import type { Space } from './space'
import type { Picture } from '../storage/text-store/model'
import { capturedAtOf } from '../text/capture-source'
import { pictureType } from '../text/picture-type'
import { type FetchNeeds, fetchPolitely, type Saving, type Setback } from './fetch-politely'

const FORBIDDEN = 403
/** A logo may be in every post of a feed, and the latest few posts are enough to find its subscription. */
const ARTICLES_ASKED = 20

const OEMBED = v.pipe(v.string(), v.parseJson(), v.object({ thumbnail_url: v.pipe(v.string(), v.url()) }))

const NO_ROOM: Setback = { kind: 'interrupted', message: { id: 'status.diskNearlyFull' } }

/** The feed or page that named a picture, and the login of the subscription that it belongs to. */
type Source = Pick<FeedRecord, 'url' | 'credentials'>

export type PictureFetch = { kind: 'saved'; picture: Picture } | Setback

/** Fetches pictures into the text store. */
export class Pictures {
  private readonly fetches: SharedFetches<string, PictureFetch>

  constructor(
    private readonly needs: FetchNeeds & Stores & { emit(event: EngineEvent): void },
    private readonly space: Space,
    private readonly audit: OfflineAudit,
    private readonly fetchCaptured: (url: string, at: number, options: RequestOptions) => Promise<PictureFetch>,
  ) {
    this.fetches = new SharedFetches(needs.http)
  }

  /** For the window. Only a picture that some article shows is ever fetched. */
  async show(url: string): Promise<Picture | null> {
    const found = await this.needs.textStore.reads.picture(url)
    if (found.kind !== 'wanted') return found.kind === 'stored' ? found.picture : null
    const fetched = await this.fetch(url, await this.sourceFor(url, found.source), { priority: 'user' }, 'article')
    return fetched.kind === 'saved' ? fetched.picture : null
  }

  async save(url: string, requestOptions: RequestOptions): Promise<Saving> {
    const source = await this.needs.textStore.reads.wantedBy(url)
    return source === null
      ? { kind: 'saved' }
      : this.fetch(url, await this.sourceFor(url, source), requestOptions, 'article')
  }

  fetch(url: string, source: Source, requestOptions: RequestOptions, use: 'article' | 'icon'): Promise<PictureFetch> {
    return this.fetches.run(`${use} ${url}`, requestOptions, (own) => this.download(url, source, own, use))
  }

  /** `namedBy` may be a post's page, or an address that the feed has left, so the login is found by the articles. */
  private async sourceFor(url: string, namedBy: string): Promise<Source> {
    const { catalogue, articles, textStore } = this.needs
    const showing = (await textStore.reads.articlesShowing(url)).slice(0, ARTICLES_ASKED)
    const logins = (await articles.reads.headersByIds(showing)).flatMap(
      ({ feedId }) => catalogue.feeds.get(feedId)?.credentials ?? [],
    )
    // A login for another origin is still useful if the picture redirects there.
    return { url: namedBy, credentials: logins.find((login) => isMeantFor(login, url)) ?? logins[0] ?? null }
  }

  private async download(
    url: string,
    source: Source,
    requestOptions: RequestOptions,
    use: 'article' | 'icon',
  ): Promise<PictureFetch> {
    const { needs } = this
    const request = {
      url,
      from: source.url,
      requestOptions,
      login: source.credentials,
      accept: ACCEPT.picture,
      maxBytes: limits.pictureBytes,
    }
    const capturedAt = capturedAtOf(source.url)
    let fetched = await (capturedAt === null ? this.request(request) : this.captured(request, capturedAt))
    const showing =
      use === 'article' && fetched.kind !== 'interrupted' ? await needs.textStore.reads.articlesShowing(url) : []
    const [newest] = showing
    if (fetched.kind !== 'saved' && newest && capturedAt === null)
      fetched = await this.tryAlternatives(request, fetched, newest)
    if (fetched.kind !== 'saved') return fetched
    // The reader still sees a picture that they opened. The queue keeps its place until there is room.
    if (await this.space.isDiskNearlyFull()) return requestOptions.priority === 'user' ? fetched : NO_ROOM
    await needs.textStore.writes.putPicture(url, fetched.picture, use)
    if (use === 'article') this.needs.emit({ type: 'picture', url })
    this.audit.recheck(showing)
    await this.space.noteStored(fetched.picture.bytes.length)
    return fetched
  }

  /** The pictures of a text from the web archive come from there too. If the archive lacks one, its own host is tried. */
  private async captured(request: WebRequest, capturedAt: number): Promise<PictureFetch> {
    const copy = await this.fetchCaptured(request.url, capturedAt, request.requestOptions)
    const live = copy.kind === 'hopeless' ? await this.request(request) : null
    return live?.kind === 'saved' ? live : copy
  }

  private async request(request: WebRequest): Promise<PictureFetch> {
    const fetched = await fetchPolitely(this.needs, request)
    if (fetched.kind !== 'fetched') return fetched
    const { bytes } = fetched.document
    const record = isPosterLookup(request.url) && v.safeParse(OEMBED, new TextDecoder().decode(bytes))
    // It is the video's site that names this address, so the guard judges it by that site and not by the feed.
    if (record && record.success && !isPosterLookup(record.output.thumbnail_url))
      return this.request({ ...request, url: record.output.thumbnail_url, from: request.url })
    const type = pictureType(bytes)
    return type
      ? { kind: 'saved', picture: { bytes, type } }
      : { kind: 'hopeless', message: { id: 'library.notAPicture' } }
  }

  /** Tries the other addresses that the article gives for a picture, and retries a 403 with the blog as referer. */
  private async tryAlternatives(request: WebRequest, first: Setback, id: ArticleId): Promise<PictureFetch> {
    const { textStore, articles, catalogue } = this.needs
    // After `Retry-After` the same address is likely to work, so no other is tried.
    if (first.kind === 'later' && first.notBefore !== null) return first
    const texts = await Promise.all([textStore.reads.article(id, 'feed'), textStore.reads.article(id)])
    const listed = await articles.reads.listed(id)
    const blog = URL.parse(listed?.url ?? catalogue.feeds.get(listed?.feedId ?? 0)?.homepage ?? '')
    const { fallbacksOf } = await import('../markup/read-prepared')
    const others = fallbacksOf(texts.map((text) => text?.html).join(''), request.url)
    for (const url of [request.url, ...others]) {
      let fetched = url === request.url ? first : await this.request({ ...request, url })
      // A post may only link to a video, whose site is not to learn of a blog that may be private.
      if (fetched.kind === 'hopeless' && fetched.status === FORBIDDEN && blog && !isPoster(url)) {
        fetched = await this.request({ ...request, url, referer: `${blog.origin}/` })
      }
      if (fetched.kind === 'saved' || fetched.kind === 'interrupted') return fetched
      if (fetched.kind === 'later' && first.kind === 'hopeless' && url === request.url) return fetched
    }
    return first
  }
}
