import { mkdirSync } from 'node:fs'
import { prepareText } from '../../../electron/markup/prepare-text'
import { openTextStore } from '../../../electron/storage/text-store/text-store'
import { openArticles } from '../../../electron/storage/articles/articles-file'
import type { NewArticle, StoredDelivery } from '../../../electron/storage/articles/deliveries'
import { openCatalogue } from '../../../electron/storage/catalogue/catalogue'
import { textStorePath } from '../../../electron/storage/library-files'
import { newFeed } from '../../../electron/subscriptions/new-feed'
import { type BigWeb, feedUrl } from './big-web'

/**
 * Writes a library whose feeds each hold `count` unread posts, older than those that the web serves. They go straight
 * into the stores, which is quicker than loading them.
 */
export async function writeBackCatalogue(directory: string, web: BigWeb, feeds: number, count: number): Promise<void> {
  mkdirSync(directory, { recursive: true })
  const { catalogue } = await openCatalogue(directory, Date.now(), () => {})
  const [textStore, articles] = [openTextStore(textStorePath(directory)), openArticles(directory)]
  articles.prepare(false)
  const prepared = new Map<string, ReturnType<typeof prepareText>>()
  const prepare = (html: string, source: string) =>
    prepared.get(html) ?? prepared.set(html, prepareText({ html, baseUrl: source, postUrl: null, source })).get(html)!

  for (let feed = 0; feed < feeds; feed++) {
    const source = feedUrl(feed)
    const record = newFeed(feed + 1, source, Date.now(), { title: `Blog ${feed}` })
    await catalogue.change((tx) => tx.feeds.put({ ...record, id: tx.feeds.nextId() }))
    const posts = Array.from({ length: count }, (_, place) => web.post(feed, place + 1 - count))
    const contents = posts.map(({ title, paragraphs }) => {
      const parts = paragraphs.map((html) => prepare(html, source))
      const text = {
        ...parts[0]!,
        html: parts.map(({ html }) => html).join(''),
        text: parts.map((part) => part.text).join(' '),
        markup: undefined,
      }
      return { title, author: '', categories: [], language: null, enclosures: [], image: null, source, text }
    })
    const ids = textStore.addArticles(contents, 0)
    const added = posts.map(({ title, url, date }, place): NewArticle => {
      const hashes = { textHash: `${feed}.${place}`, opening: `${feed}.${place}`, contentHash: 'x'.repeat(11) }
      const state = {
        isHistory: false,
        byRules: { read: false, starred: false, hiddenBy: [], tagIds: [], awaiting: [] },
      }
      return {
        id: ids[place]!,
        guid: url,
        url,
        title,
        date,
        ...hashes,
        words: 480,
        excerpt: false,
        withdrawn: false,
        ...state,
      }
    })
    const delivery: StoredDelivery = { feedId: record.id, added, revised: [], adopted: [], downloads: [] }
    articles.write('addDelivery', [delivery], Date.now())
  }
  for (const file of [textStore, articles]) file.close()
  await catalogue.database.close()
}
