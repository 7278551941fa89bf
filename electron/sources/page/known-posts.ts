import { DAY } from '../../../shared/time'
import type { PostKey } from '../../feed/model'
import { comparableId, comparableTitle } from '../../text/comparable'
import { isSameSite, lastPart, pageKey, shapeMatcher } from './addresses'

export type PostReference = Pick<PostKey, 'url' | 'title' | 'date'> & { guid?: string | null; opening?: string }

const SAMPLE = 300
const SAME_DAY = 2 * DAY
/** Two blogs seldom have the same slug of this many words. */
const DISTINCTIVE_SLUG_WORDS = 3

/** Recognises a feed's stored posts in a list, so that their pages need not be fetched. */
export class KnownPosts<Post extends PostReference = PostReference> {
  private readonly byId = new Map<string, Post>()
  private readonly byAddress = new Map<string, Post>()
  private readonly byTitle = new Map<string, Post[]>()
  /** The addresses of the newest posts, which show the blog's address pattern. */
  readonly sample: string[] = []
  readonly dates: number[] = []

  constructor(posts: Post[]) {
    for (const post of posts.toSorted((a, b) => (b.date ?? 0) - (a.date ?? 0))) this.add(post)
  }

  add(post: Post): void {
    const title = comparableTitle(post.title)
    if (post.date !== null) this.dates.push(post.date)
    if (post.guid) this.byId.set(comparableId(post.guid), post)
    if (post.url) this.byAddress.set(pageKey(post.url), post)
    if (post.url && this.sample.length < SAMPLE) this.sample.push(post.url)
    if (title) this.byTitle.set(title, [...(this.byTitle.get(title) ?? []), post])
  }

  at(url: string): Post | undefined {
    return this.byAddress.get(pageKey(url))
  }

  /** One post for each address. */
  linked(): Post[] {
    return [...this.byAddress.values()]
  }

  hasTitle(title: string): boolean {
    return this.byTitle.has(comparableTitle(title))
  }

  /**
   * Whether a post is evidence that its list belongs to this blog. A matching path is not enough on another site, which
   * may have its own `/hello-world` or `/post/7`.
   */
  recognises(post: PostReference): boolean {
    const stored = this.find(post)
    if (!stored?.url || !post.url || isSameSite(stored.url, post.url)) return stored !== undefined
    const isSameDay = Math.abs((stored.date ?? Infinity) - (post.date ?? 0)) < SAME_DAY
    const words = lastPart(post.url).match(/\p{L}+/gu) ?? []
    return isSameDay || this.hasTitle(post.title) || words.length >= DISTINCTIVE_SLUG_WORDS
  }

  /**
   * Matches by id, by address, or by title and day. The last is needed because a feed's links may go through a click
   * counter, and a redesign changes them.
   */
  find({ guid, url, title, date }: PostReference): Post | undefined {
    if (guid && this.byId.has(comparableId(guid))) return this.byId.get(comparableId(guid))
    // Some feeds give all their posts one link, and tell them apart by id.
    const atAddress = url ? this.at(url) : undefined
    if (atAddress && !(guid && atAddress.guid && atAddress.title !== title)) return atAddress
    const sameTitle = date === null ? [] : (this.byTitle.get(comparableTitle(title)) ?? [])
    const within = sameTitle.length === 1 ? SAME_DAY : DAY / 2
    // Two addresses with the same pattern on one site are different posts, even with the same title, as in a daily
    // column.
    const isSeparatePost = (post: Post): boolean =>
      url !== null && post.url !== null && isSameSite(url, post.url) && shapeMatcher([post.url])(url)
    return sameTitle.find((post) => Math.abs((post.date ?? Infinity) - (date ?? 0)) < within && !isSeparatePost(post))
  }
}
