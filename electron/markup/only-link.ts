import { countWords } from './plain-text'
import { findElement, forEachElement, parseMarkup, textOf } from './tree'

/** Such as "Article URL: … Comments URL: … Points: 12 # Comments: 3". */
const MAX_LABEL_WORDS = 12
const MAX_LINK_WORDS = 3
const LONGEST_MARKUP = 4000

/**
 * Whether a post's prepared markup has nothing of its page: it is empty, or a link such as "Comments". A post whose
 * address is on another site may have a few labels too.
 */
export function isOnlyLink(html: string, leadsToOtherSite: boolean): boolean {
  if (html.length > LONGEST_MARKUP) return false
  const root = parseMarkup(html)
  if (findElement(root, ({ name }) => /^(?:img|audio|video)$/.test(name))) return false
  let linked = 0
  forEachElement(root, (each) => (linked += each.name === 'a' ? countWords(textOf(each).trim()) : 0))
  const words = countWords(textOf(root).replace(/\s+/g, ' ').trim())
  return leadsToOtherSite ? words - linked <= MAX_LABEL_WORDS : words <= linked && linked <= MAX_LINK_WORDS
}
