import type { Page } from '../testing/fake-web'
import type { Rig } from '../testing/rig'
import { opml, posts, rss } from '../testing/samples'

/** A feed of posts 1 to `last`, whose homepage is the root of its host. */
export const feedAt = (url: string, last = 2): Page =>
  rss(posts(1, last, { home: url }), { home: new URL('/', url).href })

/** Serves and imports `count` feeds of two posts, by default each on its own host. Returns their addresses. */
export async function importFeeds(rig: Rig, count: number, urlOf = (n: number) => `https://site${n}.example/feed`) {
  const urls = Array.from({ length: count }, (_, n) => urlOf(n))
  for (const url of urls) rig.web.serve({ [url]: feedAt(url) })
  await rig.reader.importOpml(opml(...urls.map((url) => ({ url }))))
  await rig.settle()
  return urls
}
