import { type IncomingPost, withHash } from '../../articles/batch'
import type { ListedPost } from './model'

/** A post with only a title and a link, for when its page cannot be fetched. */
export function linkOnly({ url, title, date }: ListedPost): IncomingPost {
  const empty = { textHash: '', opening: '', html: '', author: '', categories: [], enclosures: [] }
  return withHash({ ...empty, guid: null, url, title, date, baseUrl: url, language: null, image: null })
}
