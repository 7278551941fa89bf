import { isDeepStrictEqual } from 'node:util'
import type { Chapter } from '../../shared/model'
import { readChaptersFile } from '../text/chapter-list'
import type { EpisodeNeeds, Which } from './episode-downloads'
import { publisherOf } from './publisher'

const LARGEST_FILE = 1024 * 1024

/** Publishers revise a file of chapters, so it is fetched each time. Offline, the last good copy is used. */
export async function listChapters(needs: EpisodeNeeds, { articleId, url }: Which): Promise<Chapter[]> {
  const enclosures = (await needs.textStore.reads.article(articleId, 'feed'))?.enclosures ?? []
  const { chapters = [], chaptersUrl } = enclosures.find((each) => each.url === url) ?? {}
  const feed = await publisherOf(needs, await needs.articles.reads.listed(articleId))
  if (!chaptersUrl || !feed) return chapters
  const fetched = await needs.http.fetch({
    url: chaptersUrl,
    from: feed.url,
    login: feed.credentials,
    accept: 'application/json+chapters, application/json, */*;q=0.5',
    maxBytes: LARGEST_FILE,
    requestOptions: { priority: 'user' },
  })
  const fresh = fetched.kind === 'ok' ? readChaptersFile(fetched.document.bytes) : []
  if (fresh.length === 0 || isDeepStrictEqual(fresh, chapters)) return chapters
  await needs.textStore.writes.putChapters(articleId, chaptersUrl, fresh)
  return fresh
}
