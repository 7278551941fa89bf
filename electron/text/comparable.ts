import { foldCaseAndAccents } from '../../shared/fold'

/** Query parameters that track the reader, and do not choose the page. */
const TRACKING_PARAMETER =
  /^(?:(?:utm|mtm|pk|mc|at|ns|wt|hsa|itm|oly|vero)[_.].*|_hs.*|_ga|_gl|(?:fb|g|d|ms|y|tw)clid|igshid|mkt_tok|cmpid|ncid|ocid|mbid|smid|xtor|cmp|ito|ref|ref_src|referrer|source|src|from|via|campaign|rss|feed|partner|emc|(?:php|j|asp)?sess(?:ion)?_?id.*|session|cfid|cftoken|oscsid|zenid)$/i
/** Some sites use `sid` for a story's number, so it counts as a session id only if it is long. */
const SESSION_PARAMETER = /^s(?:id)?=[\da-f]{24,}$/i
const TRACKING_FRAGMENT = /^(?:utm_|xtor=|ref=|\.\w+$|$)/i

/** A link without its scheme, host, tracking parameters or final slash. A site's front page gives ''. */
export function comparableLink(url: string): string {
  const parts = /^(?:(?:[a-z][a-z\d+.-]*:)?\/\/[^/?#]*)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is.exec(url.trim())
  const [, path = '', query = '', fragment = ''] = parts ?? []
  const parameters = !query
    ? []
    : query
        .split(/&(?:amp;)?/)
        .filter(
          (pair) => pair && !TRACKING_PARAMETER.test(pair.split('=', 1)[0] ?? '') && !SESSION_PARAMETER.test(pair),
        )
        .toSorted()
  return (
    unescaped(path.replace(/;jsessionid=.*/i, '').replace(/\/(?:index\.(?:html?|php))?$/, '')) +
    (parameters.length > 0 ? `?${unescaped(parameters.join('&'))}` : '') +
    // Some blogs keep a day's posts on one page, so a fragment can be all that tells them apart.
    (TRACKING_FRAGMENT.test(fragment) ? '' : `#${fragment}`)
  )
}

/** The last part of a comparable link, without its date, extension or punctuation; '' unless it has a letter. */
export function comparableSlug(link: string): string {
  if (/[?#]/.test(link)) return ''
  const name = link.slice(link.lastIndexOf('/') + 1).replace(/^\d{4}-\d\d-\d\d-|\.(?:s?html?|php|aspx?|md)$/gi, '')
  return /\p{L}/u.test(name) ? foldCaseAndAccents(name).replace(/[^\p{L}\p{N}]+/gu, '') : ''
}

/** An id without the parts that change when a site moves. Only a blank id gives ''. */
export function comparableId(guid: string): string {
  const id = guid.trim()
  if (/^(?:https?:)?\/\//i.test(id)) return comparableLink(id) || id.replace(/^(?:https?:)?\/\/(?:www\.)?|\/$/gi, '')
  const uuid = /^(?:urn:uuid:)?([\da-f]{8}-[\da-f-]{27})$/i.exec(id)?.[1]
  // Drupal writes "12 at https://example.com".
  return uuid?.toLowerCase() ?? id.replace(/ at https?:\/\/\S*$/, ' at').replace(/^tag:[^,:]+,/i, 'tag:')
}

/** A title without regard to case, spacing or punctuation. */
export function comparableTitle(title: string): string {
  const folded = title.normalize('NFKC').toLowerCase()
  return (
    folded
      .replace(/['’‘]/g, '')
      .replace(/[^\p{L}\p{M}\p{N}\p{So}+#]+/gu, ' ')
      .trim() || folded.trim()
  )
}

const TYPO_LENGTH = 2
const SHORTEST_EDITED_TITLE = 6

/** Whether one comparable title is the other with a typo mended or words added. "Part 2" is no edit of "Part 1". */
export function isEditOf(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a]
  if (short.length < SHORTEST_EDITED_TITLE || numbersIn(short) !== numbersIn(long)) return false
  if (` ${long} `.includes(` ${short} `) || lacksOneWord(short, long)) return true
  let head = 0
  while (head < short.length && short[head] === long[head]) head++
  let tail = 0
  while (head + tail < short.length && short.at(-1 - tail) === long.at(-1 - tail)) tail++
  const changedWord = long.slice(long.lastIndexOf(' ', head) + 1).split(' ', 1)[0] ?? ''
  // A change in a short word marks a different post, as in "Plan B" or "Part II".
  return long.length - head - tail <= TYPO_LENGTH && changedWord.length > 3
}

/** Whether two comparable titles share half their words. Titles that both have numbers must have the same ones. */
export function isRewordingOf(a: string, b: string): boolean {
  if (numbersIn(a) && numbersIn(b) && numbersIn(a) !== numbersIn(b)) return false
  const [one, other] = [new Set(a.split(' ')), new Set(b.split(' '))]
  const shared = one.intersection(other).size
  return shared >= 2 && shared * 2 >= Math.min(one.size, other.size)
}

/** Some blog engines mistake a word such as `<details>` in a title for markup, and drop it. */
function lacksOneWord(short: string, long: string): boolean {
  const [few, many] = [short.split(' '), long.split(' ')]
  if (many.length !== few.length + 1) return false
  const dropped = many.findIndex((word, place) => word !== few[place])
  return many.toSpliced(dropped, 1).join(' ') === short
}

const numbersIn = (text: string): string => text.match(/\d+/g)?.join(' ') ?? ''

function unescaped(text: string): string {
  if (!text.includes('%')) return text
  try {
    return decodeURI(text)
  } catch {
    return text
  }
}
