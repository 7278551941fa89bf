import { oneLine } from '../../feed/plain-text'
import { addressKey, isWithinSite } from '../../http/addresses'
import { webAddress } from '../../text/web-address'
import { BLOG_NAME, isBlogLabel, SAYS_MOVED } from './blog-words'
import type { BlogLink } from './model'
import type { PageTag } from './page-tags'

const MAX_LINKS = 3
/** A page with this few links may exist only to point elsewhere, so all its links are candidates. */
const FEW_LINKS = 3

/** On a page with more links than this, words such as "has moved" are more likely part of a post. */
const MAX_LINKS_IN_MOVE_NOTICE = 15

/** `blog.example.com`, `/blog/`, `/fr/blog` or `/blog.fr.html`. */
function isBlogAddress(url: string): boolean {
  const { hostname, pathname } = new URL(url)
  const folders = pathname
    .replace(/(?:\/index)?\.html?$/, '')
    .split('/')
    .filter(Boolean)
  const [name = '', ...deeper] = /^[a-z]{2}(?:-[a-z]+)?$/i.test(folders[0] ?? '') ? folders.slice(1) : folders
  return name === '' ? hostname.startsWith('blog.') : deeper.length === 0 && BLOG_NAME.test(name)
}

/** The links of a page that may lead to its blog: those that announce a move, and those named "Blog" or "Posts". */
export function blogLinks(tags: PageTag[], pageUrl: string, base: string): BlogLink[] {
  const here = addressKey(pageUrl)
  const anchors = tags.flatMap((tag) => {
    const url = tag.name === 'a' ? webAddress(tag.attributes.get('href'), base)?.replace(/#.*/, '') : undefined
    const key = url ? addressKey(url) : here
    return url && key !== here ? [{ url, key, label: oneLine(tag.text).slice(0, 100), before: tag.before }] : []
  })
  const ranked = anchors.flatMap(({ url, key, label, before }) => {
    const saysMoved = SAYS_MOVED.test(oneLine(`${before} ${label}`))
    const isNotice = saysMoved && anchors.length <= MAX_LINKS_IN_MOVE_NOTICE
    const namesBlog = isBlogLabel(label) || isBlogAddress(url)
    const rank = [
      isNotice,
      namesBlog && /blog/i.test(label + key),
      namesBlog,
      saysMoved,
      anchors.length <= FEW_LINKS,
    ].indexOf(true)
    return rank < 0
      ? []
      : [{ url, key, rank, saysMoved, trusted: isNotice || (namesBlog && isWithinSite(pageUrl, url)) }]
  })
  const seen = new Set<string>()
  return ranked
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ key }) => !seen.has(key) && seen.add(key))
    .slice(0, MAX_LINKS)
    .map(({ url, trusted, saysMoved }) => ({ url, trusted, ...(saysMoved && { saysMoved }) }))
}
