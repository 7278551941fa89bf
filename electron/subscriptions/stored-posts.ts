import type { FeedId } from '../../shared/model'
import { KnownPosts } from '../sources/page/known-posts'
import type { Stores } from '../storage/stores'

/** A feed's stored posts, hidden ones included. Each has the date by which it is sorted. */
export async function storedPosts({ articles }: Pick<Stores, 'articles'>, feedId: FeedId): Promise<KnownPosts> {
  const headers = (await articles.reads.headersOf(feedId)).filter(({ disowned }) => !disowned)
  return new KnownPosts(
    headers.map(({ guid, url, title, opening, publishedAt }) => ({ guid, url, title, opening, date: publishedAt })),
  )
}
