import { comparableLink, comparableTitle } from '../../text/comparable'
import { isGenericTitle, TITLE_SEPARATOR } from '../../text/generic-title'
import { wordsOf } from '../../text/words'

/** A longer heading is seldom a mere label. */
const LONGEST_LABEL = 20

interface Named {
  url: string
  /** The page's `og:title`, or else its `<title>`. */
  declared: string
  siteName: string
}

/**
 * Chooses between a page's heading and its declared title. The heading is usually better, but on a list or a shop's
 * page it may be a label such as "Score". Some blogs declare only their own name, so the declared title wins only if it
 * fits the address better.
 */
export function titleToKeep(heading: string, { url, declared, siteName }: Named): string {
  const parts = declared.split(TITLE_SEPARATOR)
  const label = comparableTitle(heading)
  if (heading.length > LONGEST_LABEL || parts.some((part) => comparableTitle(part) === label)) return heading
  const own = parts.find((part) => !isGenericTitle(part) && comparableTitle(part) !== comparableTitle(siteName))
  const path = new Set(wordsOf(comparableLink(url).replaceAll('_', ' ')))
  if (path.size === 0) return own || declared || heading
  if (!own) return heading
  const inPath = (title: string): number => wordsOf(title).filter((word) => path.has(word)).length
  return inPath(own) > Math.max(1, inPath(heading)) ? own : heading
}
