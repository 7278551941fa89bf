import type { DayOrder } from '../../text/read-date'
import { BLOG_NAME } from '../discovery/blog-words'
import { dateInAddress, isStaticPage, isUnderBlog, lastPart, mayBePost, pageKey, withoutFilter } from './addresses'
import { cardTitles, markedTitle, SUBTITLE } from './card-title'
import { dateIn, dateInText, isDayWithoutYear } from './dates'
import type { LinkGroup, ListedPost } from './model'
import { barePagerLinks } from './pager'
import type { SiteDocument, SiteLink } from './site-document'
import { HEADINGS, lineOf } from '../../markup/full-text/dom'

interface Entry extends SiteLink {
  /** The markup that belongs to this link, and to no other of its group. */
  item: Element[]
  post: ListedPost
  /** The link is empty or says "Read more", and the title is a heading beside it. */
  coversCard: boolean
}

const ENTRY = 'article, .h-entry, .hentry, [itemtype*="Posting"], [itemtype*="Article"]'
const TITLE_CLASS = /(?<!sub-?)title|headline|p-name|post-?link/i
const BOILERPLATE_CLASS =
  /(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|footer|widget|related|breadcrumbs?|tags?|pagination|pager)(?:$|[\s_-])/i
const MAX_GROUPS = 8
const LONGEST_TITLE = 300

/** What each trait adds to a group's score, if all of its links have it. */
const WEIGHTS = {
  titled: 3,
  dated: 2,
  partlyDated: 2,
  card: 1,
  datedAddress: 1.5,
  longSlug: 1,
  inEntry: 1,
  underBlog: 2,
  longTitle: 1,
  boilerplate: -3,
  prose: -4,
  staticPage: -4,
}
/** Added to the score if the links' texts repeat, as "Read more" does. */
const REPEATED_LABEL = -4
/** Added to the score on a page such as `/blog`, where a plain list of titles is evidence enough. */
const ON_BLOG_PAGE = 1

function ancestorsOf(element: Element): Element[] {
  const ancestors: Element[] = []
  for (let at = element.parentElement; at && at.tagName !== 'BODY'; at = at.parentElement) ancestors.push(at)
  return ancestors
}

/**
 * The tag names from a link up to the body. Only the link's own class is included, since an ancestor's may name the
 * post or its category.
 */
function templatePathOf(anchor: Element): string {
  const firstClass = (element: Element): string => element.classList[0]?.replace(/\d+/g, '') ?? ''
  const path = [anchor, ...ancestorsOf(anchor)]
  return path.map((element, up) => element.tagName + (up === 0 ? firstClass(element) : '')).join('<')
}

/** For a list with no wrapper around each post, assigns the elements between two titles to one post or the other. */
function withSiblings(tops: Element[]): Element[][] {
  const all = new Set(tops)
  const isFlat = (top: Element): boolean => top.matches(`${HEADINGS}, a, dd, dt, header`)
  const before = tops[0]?.previousElementSibling
  const dateLeads = Boolean(before && dateInText(lineOf(before)) !== null)
  return tops.map((top) => {
    if (!isFlat(top)) return [top]
    const item = dateLeads && top.previousElementSibling ? [top.previousElementSibling, top] : [top]
    for (let next = top.nextElementSibling; next && !all.has(next); next = next.nextElementSibling) {
      if (dateLeads && next.nextElementSibling && all.has(next.nextElementSibling)) break
      item.push(next)
    }
    return item
  })
}

function itemsOf(links: SiteLink[]): Element[][] {
  const linkCounts = new Map<Element, number>()
  for (const { anchor } of links)
    for (const up of ancestorsOf(anchor)) linkCounts.set(up, (linkCounts.get(up) ?? 0) + 1)
  const tops = links.map(({ anchor }) => {
    let top = anchor
    for (const [height, up] of ancestorsOf(anchor).entries()) {
      // Without a limit, a group's only link would take the whole page as its item.
      const isTooFar = links.length === 1 && height > 2 && !up.closest(ENTRY)
      if (linkCounts.get(up) !== 1 || top.matches(ENTRY) || up.tagName === 'MAIN' || isTooFar) break
      top = up
    }
    return top
  })
  return withSiblings(tops)
}

function entriesOf(links: SiteLink[], order: DayOrder | undefined): Entry[] {
  const titles = cardTitles(links.map(({ anchor }) => anchor))
  const uses = Map.groupBy(titles, (title) => title)
  return itemsOf(links).map((item, index) => {
    const { anchor, url } = links[index] as SiteLink
    const inAddress = dateInAddress(url)
    const date = dateIn(item, order) ?? (inAddress?.exact ? inAddress.date : null)
    const own = titles[index] ?? ''
    const heading = item[0]?.querySelector(HEADINGS)
    const isLabel = own === '' || (uses.get(own)?.length ?? 0) > 1
    const title =
      (isLabel && heading && lineOf(heading)) ||
      own ||
      anchor.getAttribute('title') ||
      anchor.getAttribute('aria-label') ||
      ''
    const coversCard =
      isLabel && heading != null && !(own === '' ? anchor.querySelector('img') : heading.querySelector('a'))
    return { anchor, url, item, coversCard, post: { url, title: title.slice(0, LONGEST_TITLE), date } }
  })
}

function isProse(anchor: Element): boolean {
  const block = anchor.closest('p, blockquote, figcaption')
  if (!block || anchor.closest(HEADINGS)) return false
  const loose = [...block.childNodes].filter((node) => node.nodeType === node.TEXT_NODE).map(lineOf)
  return !block.querySelector('br, time') && loose.join('').length > 25 && dateInText(loose[0] ?? '') === null
}

function isBoilerplate(anchor: Element): boolean {
  // Themes name their outermost wrappers after the layout: "has-sidebar".
  const near = ancestorsOf(anchor).slice(0, 5)
  const isNamed = (element: Element): boolean =>
    !element.matches(ENTRY) &&
    BOILERPLATE_CLASS.test(`${element.id} ${element.classList[0] ?? ''}`) &&
    !element.querySelector('main, article')
  return anchor.closest('nav, aside, footer') !== null || near.some(isNamed)
}

/** Whether a link lies in the text of a post whose own title links elsewhere. */
function isInOtherPost({ anchor, url }: SiteLink, addresses: Map<Element, string>): boolean {
  const titleLink = anchor.closest(ENTRY)?.querySelector(HEADINGS)?.querySelector('a[href]')
  const owner = titleLink && addresses.get(titleLink)
  return Boolean(owner && owner !== url && !anchor.closest(HEADINGS))
}

const isPartOfDate = (element: Element): boolean => isDayWithoutYear(element) || /^(?:19|20)\d\d$/.test(lineOf(element))

function traitsOf(
  { anchor, url, item, post, coversCard }: Entry,
  addresses: Map<Element, string>,
  groupSize: number,
): Record<keyof typeof WEIGHTS, boolean> {
  const classes = `${anchor.getAttribute('class')} ${anchor.parentElement?.getAttribute('class')}`
  const isHeading = anchor.closest(HEADINGS)?.matches(SUBTITLE) === false || markedTitle(anchor) !== undefined
  return {
    titled: isHeading || coversCard || TITLE_CLASS.test(classes),
    dated: post.date !== null,
    // A title that is marked as one has been counted already.
    card: !isHeading && anchor.children.length > 1 && lineOf(anchor).length > post.title.length,
    partlyDated:
      post.date === null && item.some((part) => [...part.querySelectorAll('*')].slice(0, 20).some(isPartOfDate)),
    datedAddress: dateInAddress(url) !== null,
    // In a short list, long slugs are as likely to be the author's projects.
    longSlug: groupSize > 5 && lastPart(url).split(/[-_]/).length > 2,
    inEntry: anchor.closest(ENTRY) !== null || anchor.matches('[rel~="bookmark"], .u-url'),
    underBlog: isUnderBlog(url),
    longTitle: Buffer.byteLength(post.title) > 14 && dateInText(post.title.length < 24 ? post.title : '') === null,
    boilerplate: isBoilerplate(anchor),
    prose: isProse(anchor) || isInOtherPost({ anchor, url }, addresses),
    staticPage: isStaticPage(url),
  }
}

function scoreOf(entries: Entry[], addresses: Map<Element, string>): number {
  const sample = entries.slice(0, 30)
  const traits = sample.map((entry) => traitsOf(entry, addresses, entries.length))
  const weighed = Object.entries(WEIGHTS).map(
    ([name, weight]) => (weight * traits.filter((one) => one[name as keyof typeof WEIGHTS]).length) / sample.length,
  )
  const repeated =
    1 -
    new Set(sample.map(({ anchor, post, coversCard }) => (coversCard ? post.title : lineOf(anchor) || post.title)))
      .size /
      sample.length
  const size = Math.min(Math.log2(entries.length), 3) * 0.7
  return weighed.reduce((sum, part) => sum + part, size + repeated * REPEATED_LABEL)
}

/**
 * Links to one list with different filters. A post's link may have a category parameter too, but always the same one.
 */
function filterLinks(links: SiteLink[]): SiteLink[] {
  const filtered = links.filter(({ url }) => withoutFilter(url) !== url)
  const byList = [...Map.groupBy(filtered, ({ url }) => withoutFilter(url)).values()]
  return byList.filter((same) => new Set(same.map(({ url }) => url)).size > 1).flat()
}

/** The page's lists of links, most like a list of posts first. */
export function linkGroups(page: SiteDocument, links: SiteLink[]): LinkGroup[] {
  const isPageNumber = (anchor: Element): boolean => /^\d{1,3}$/.test(lineOf(anchor)) && !anchor.closest(HEADINGS)
  const notPosts = new Set(
    [page, ...barePagerLinks(links), ...filterLinks(links)].map(({ url }) => pageKey(withoutFilter(url))),
  )
  const candidates = links
    .map(({ anchor, url }) => ({ anchor, url: withoutFilter(url) }))
    .filter(({ anchor, url }) => mayBePost(url) && !notPosts.has(pageKey(url)) && !isPageNumber(anchor))
  const addresses = new Map(candidates.map(({ anchor, url }) => [anchor, url]))
  const byTemplatePath = Map.groupBy(candidates, ({ anchor }) => templatePathOf(anchor))
  const scored = [...byTemplatePath.values()].map((all) => {
    const firstWithText = (same: SiteLink[]): SiteLink =>
      same.find(({ anchor }) => lineOf(anchor)) ?? (same[0] as SiteLink)
    const entries = entriesOf(
      [...Map.groupBy(all, ({ url }) => pageKey(url)).values()].map(firstWithText),
      page.dayOrder,
    )
    const bonus = entries.length > 2 && BLOG_NAME.test(lastPart(page.url)) ? ON_BLOG_PAGE : 0
    return { entries, score: scoreOf(entries, addresses) + bonus }
  })

  // Links inside a listed post, such as its tags, do not form a group of their own.
  const taken = new Set<Element>()
  const groups: LinkGroup[] = []
  for (const { entries, score } of scored.toSorted((a, b) => b.score - a.score)) {
    if (score <= 0 || groups.length === MAX_GROUPS) break
    const free = entries.filter(({ anchor }) => ![anchor, ...ancestorsOf(anchor)].some((up) => taken.has(up)))
    if (free.length * 2 <= entries.length) continue
    if (entries.length > 1 || groups.length === 0) for (const { item } of free) for (const part of item) taken.add(part)
    groups.push({ score, posts: free.map(({ post }) => post) })
  }
  return groups
}
