import { type BlogEngine, feedPathsOf } from './engines'

const USUAL_NAMES = ['feed', 'feed.xml', 'rss.xml', 'atom.xml', 'index.xml', 'rss', 'feed.json', 'blog/feed']
const NAMES_BESIDE_PAGE = 5

/** How many of the usual paths are tried beside a page that the homepage links to. */
export const GUESSES_BY_LINK = 5
/** Tried last: Pelican's, a Hugo section's, Blogger's and SPIP's. */
const RARER_NAMES = ['feeds/all.atom.xml', 'posts/index.xml', 'feeds/posts/default', 'spip.php?page=backend']

/** Where blog software tends to put a feed: its engine's own paths first, and beside the page before the root. */
export function usualFeeds(pageUrl: string, engine: BlogEngine | null = null): string[] {
  const page = URL.parse(pageUrl)
  if (!page) return []
  const folder = page.pathname.replace(/\/[^/]*\.(?:s?html?|php|aspx?)$|\/$/i, '')
  const atRoot = (names: string[]): string[] => names.map((name) => `${page.origin}/${name}`)
  const beside = (names: string[]): string[] => names.map((name) => `${page.origin}${folder}/${name}`)
  const common = [...new Set([...beside(USUAL_NAMES.slice(0, NAMES_BESIDE_PAGE)), ...atRoot(USUAL_NAMES)])]
  const own = engine ? feedPathsOf(engine) : []
  // Quarto names a feed after the page that lists the posts.
  const namedAfterPage =
    engine === 'quarto' && page.pathname.endsWith('.html') ? [page.origin + page.pathname.replace(/html$/, 'xml')] : []
  const urls = [
    ...namedAfterPage,
    ...beside(own),
    ...atRoot(own),
    ...common.slice(0, USUAL_NAMES.length),
    ...atRoot(RARER_NAMES),
  ]
  return [...new Set(urls)].slice(0, USUAL_NAMES.length + RARER_NAMES.length)
}

/** Folders that organise a blog's posts, and are never its front page. */
const ARCHIVE_FOLDER = /^(?:\d{1,4}|p|archives?|entry|category|tags?|page)$/i
const MAX_PARENTS = 3

/** The pages above a post that may be its blog's front page, nearest first and the root last. */
export function parentPages(pageUrl: string): string[] {
  const page = URL.parse(pageUrl)
  if (!page) return []
  const segments = page.pathname.split('/').filter(Boolean)
  if (segments.length === 0 && !page.search) return []
  const above = page.search && page.pathname.endsWith('/') ? segments : segments.slice(0, -1)
  const archiveAt = above.findIndex((segment) => ARCHIVE_FOLDER.test(segment))
  const folders = archiveAt < 0 ? above : above.slice(0, archiveAt)
  const parents = folders.map((_, index) => `${page.origin}/${folders.slice(0, index + 1).join('/')}/`)
  return [...parents.slice(0, MAX_PARENTS - 1).toReversed(), `${page.origin}/`]
}
