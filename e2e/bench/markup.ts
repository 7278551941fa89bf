import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readFeed } from '../../electron/feed/read-feed'
import { prepareItems } from '../../electron/markup/prepare-items'
import { openTextStore } from '../../electron/storage/text-store/text-store'
import type { ArticleContent } from '../../electron/storage/text-store/model'
import { rounded } from './figures'

const SOURCE = 'https://quay.example/feed'
const MAX_ADDED = 0.25
/** So that an empty text store's own pages do not hide the difference. */
const MIN_POSTS = 10_000

function postsIn(folder: string): ArticleContent[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  return files.flatMap(({ parentPath, name }) => {
    const reading = readFeed({ bytes: readFileSync(join(parentPath, name)), url: SOURCE, contentType: null })
    const items = reading.kind === 'feed' ? reading.feed.items : []
    return prepareItems(items, SOURCE).map((text, at) => ({ ...items[at]!, source: SOURCE, text }))
  })
}

function store(posts: ArticleContent[]): { megabytes: number; seconds: number } {
  const folder = mkdtempSync(join(tmpdir(), 'homing-bench-'))
  const path = join(folder, 'archive.sqlite')
  const textStore = openTextStore(path)
  const began = performance.now()
  for (let stored = 0; stored < MIN_POSTS; stored += posts.length) textStore.addArticles(posts, 0)
  const seconds = (performance.now() - began) / 1000
  textStore.close()
  const megabytes = statSync(path).size / 1e6
  rmSync(folder, { recursive: true })
  return { megabytes: rounded(megabytes), seconds: rounded(seconds) }
}

/** What keeping the source's markup costs, for the feeds in a folder. With no pictures, this is the most that it adds. */
export async function run([folder = 'electron/rediscovery/engine-feeds']: string[]): Promise<void> {
  const posts = postsIn(folder)
  if (posts.length === 0) throw new Error(`${folder} holds no feed with posts`)
  const without = store(posts.map((post) => ({ ...post, text: { ...post.text, markup: undefined } })))
  const kept = store(posts)
  const ratio = {
    megabytes: rounded(kept.megabytes / without.megabytes),
    seconds: rounded(kept.seconds / without.seconds),
  }
  console.log(`The text store, with the ${posts.length} posts in ${folder} repeated up to ${MIN_POSTS}:`)
  console.table({ 'safe HTML alone': without, "with the source's markup": kept, ratio })
  if (ratio.megabytes > 1 + MAX_ADDED) throw new Error('The markup adds more than a quarter')
}
