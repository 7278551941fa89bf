import { decodeHTML } from 'entities'
import { boundedItem } from '../../feed/bounds'
import type { ParsedItem } from '../../feed/model'
import { openingHash } from '../../feed/opening'
import { firstWords } from '../../feed/plain-text'
import { textHash } from '../../feed/text-hash'
import { comparableTitle } from '../../text/comparable'
import { webAddress } from '../../text/web-address'
import type { WebDocument } from '../../text/web-document'
import { withHash } from '../../articles/batch'
import { readPage } from '../discovery/read-page'
import { bareNumber, dateInAddress, isSameSite, mayBePost, pageKey } from './addresses'
import { SUBTITLE } from './card-title'
import { linkGroups } from './link-groups'
import { isDated } from './list-order'
import { listedPosts } from './listed-posts'
import type { ListedPost, PostPage } from './model'
import { barePagerLinks } from './pager'
import { dateOf } from './post-date'
import { SiteDocument } from './site-document'
import { extractArticle, withLinkToRest } from '../../markup/full-text/extract-article'
import { lineOf } from '../../markup/full-text/dom'

const SITE_NAME = /^(.*) [|–—·-] .*$/
const NEIGHBOURS = ':is(a, link):is([rel~="prev"], [rel~="next"]), a:is([class*="prev"], [class*="next"])'

/** Its text is a notice, such as the one that stands in for a post's comments. */
const NOSCRIPT = /<noscript\b.*?<\/noscript>/gs

const SECTION_POSTS = 3
/** A paragraph shorter than this, such as "Page 1 of 4" or a tag, does not count as a page's own text. */
const LONGEST_CAPTION = 40
const LONGEST_STUB = 500

const text = (value: unknown): string => (typeof value === 'string' ? decodeHTML(value).trim() : '')

/** The post's own heading is the one that the page's title, or the list that led here, repeats. */
function headingOf(page: SiteDocument, listedTitle: string): Element | undefined {
  const names = [listedTitle, text(page.linkedData?.headline), page.meta('og:title'), page.title].map(comparableTitle)
  const headings = [...page.document.querySelectorAll('h1, h2, h3, .p-name, .entry-title, .post-title')]
    .filter((heading) => !heading.closest('nav, aside, footer') && !heading.matches(SUBTITLE))
    .map((heading) => ({ heading, words: comparableTitle(lineOf(heading)) }))
    .filter(
      ({ heading, words }) =>
        words && !leadsHome(page, heading) && words !== comparableTitle(page.meta('og:site_name')),
    )
  const same = headings.find(({ words }) => words === names[0])
  const within = headings.filter(({ words }) => names.some((name) => name.includes(words)))
  const named = headings.filter(
    ({ heading }) => heading.matches('h1, .p-name, .entry-title, .post-title') && comesBeforeText(heading),
  )
  const longest = within.toSorted((a, b) => b.words.length - a.words.length)[0]
  const found = (same ?? longest ?? (named.length === 1 ? named[0] : undefined))?.heading
  // A lesser heading just below the page's main one is its subtitle.
  const above = within.find(({ heading }) => heading.matches('h1') && heading.nextElementSibling === found)
  return above?.heading ?? found
}

function comesBeforeText(heading: Element): boolean {
  const blocks = [...heading.ownerDocument.querySelectorAll(`${heading.tagName}, p`)]
  const after = blocks.slice(blocks.indexOf(heading) + 1)
  const lengthOf = (some: Element[]): number => some.reduce((sum, block) => sum + lineOf(block).length, 0)
  return lengthOf(after) * 2 >= lengthOf(blocks) - lengthOf([heading])
}

function leadsHome(page: SiteDocument, heading: Element): boolean {
  const href = (heading.querySelector('a[href]') ?? heading.closest('a[href]'))?.getAttribute('href')
  const url = webAddress(href, page.base)
  return url !== null && !mayBePost(url)
}

function titleOf(page: SiteDocument, heading: Element | undefined, listedTitle: string): string {
  const declared = text(page.linkedData?.headline) || page.meta('og:title')
  const isConfirmed = listedTitle && comparableTitle(`${declared} ${page.title}`).includes(comparableTitle(listedTitle))
  // A list may give a post's subtitle, its category or a shortened title.
  const shown = heading ? comparableTitle(lineOf(heading)) : ''
  const isOverruled =
    shown !== '' &&
    shown !== comparableTitle(listedTitle) &&
    comparableTitle(`${declared} ${page.title}`).includes(shown)
  if (isConfirmed && !isOverruled && !/(?:…|\.\.\.)$/.test(listedTitle)) return listedTitle
  return (
    (heading && lineOf(heading).replace(/\s?[#¶]$/, '')) ||
    declared ||
    listedTitle ||
    page.title.replace(SITE_NAME, '$1')
  )
}

/** Where themes name the author, most exact first. */
const BYLINES = [
  '.p-author, .author .fn, [rel~="author"]:not(link)',
  '[itemprop~="author"] [itemprop~="name"], [class*="author-name"], [class*="author__name"]',
  'a[href*="/author/"], a[href*="/authors/"], [class*="byline"] a, a[class*="author"], .author',
]
const LONGEST_NAME = 60

function authorOf(page: SiteDocument): string {
  const [author] = [page.linkedData?.author].flat() as ({ name?: unknown } | undefined)[]
  const declared = text(author?.name) || text(author) || page.meta('author')
  if (declared) return declared.slice(0, 200)
  const names = BYLINES.values()
    .flatMap((selector) => page.document.querySelectorAll(selector))
    .filter((card) => !card.closest('nav, aside, [class*="comments"], #comments, [class*="related"]'))
    .map((card) => lineOf(card).replace(/^(?:(?:written|posted) )?by:? /i, ''))
  return names.find((name) => name && name.length <= LONGEST_NAME) ?? ''
}

/** A sitemap lists `/blog/2` among the posts. */
function isPageOfPager(page: SiteDocument): boolean {
  if (bareNumber(page.url) === null || page.linkedData || page.meta('article:published_time')) return false
  const links = page.links()
  const hasNumbers = barePagerLinks(links).some(({ anchor }) => /^\d+$/.test(lineOf(anchor)))
  return hasNumbers && (linkGroups(page, links)[0]?.posts.length ?? 0) > 1
}

/** A section such as `/blog/travel` has an address like a post's, but little on it besides a list of dated posts. */
function isSection(page: SiteDocument, listed: ListedPost): boolean {
  if (listed.date !== null || page.linkedData || page.meta('article:published_time') || dateInAddress(page.url))
    return false
  const links = page.links('a[href]:not(nav *, aside *, footer *)')
  const posts = listedPosts({ groups: linkGroups(page, links) })
  if (posts.length < SECTION_POSTS || !isDated(posts)) return false
  const keys = new Set(posts.map(({ url }) => pageKey(url)))
  const toPosts = links.filter(({ url }) => keys.has(pageKey(url)))
  const cards = new Set(toPosts.map(({ anchor }) => anchor.closest('li') ?? anchor))
  const isInCard = (element: Element | null): boolean =>
    element !== null && (cards.has(element) || isInCard(element.parentElement))
  const main = page.document.querySelector('main') ?? page.document.body
  return [...main.querySelectorAll('p, pre, img, video, iframe, time')].every(
    (part) => isInCard(part) || (part.matches('p') && lineOf(part).length < LONGEST_CAPTION),
  )
}

/** On a page with a text of its own, a script that sets `location` belongs to a button. */
const isStub = ({ document }: SiteDocument): boolean =>
  document.querySelector('meta[http-equiv="refresh" i]') !== null || lineOf(document.body).length < LONGEST_STUB

export type PageItem = Pick<ParsedItem, 'title' | 'author' | 'date' | 'categories' | 'language' | 'html' | 'baseUrl'>

/**
 * Reads a page's article and its metadata. `listed` is the list entry that led to it, if any. Modifies the document.
 */
export function articleOf(page: SiteDocument, listed?: ListedPost): PageItem {
  const listedTitle = listed?.title ?? ''
  const heading = headingOf(page, listedTitle)
  const title = titleOf(page, heading, listedTitle)
  const tags = [...page.document.querySelectorAll('article a[rel~="tag"], .p-category')].map(lineOf)
  const facts = {
    date: dateOf(page, heading, listed?.date ?? null),
    author: authorOf(page),
    categories: [...new Set(tags)].filter(Boolean).slice(0, 20),
    language: page.document.documentElement.getAttribute('lang') || null,
  }
  const { html, starter } = bodyOf(page, heading)
  return {
    ...facts,
    author: starter || facts.author,
    title: title || firstWords(html.replace(NOSCRIPT, '')),
    html,
    baseUrl: page.base,
  }
}

/** Reads the page of one post. `listed` is the list entry that led to it. */
export function readPost(document: WebDocument, listed: ListedPost): PostPage {
  const page = SiteDocument.parse(document)
  if (!page) return { kind: 'other' }
  const { refresh } = readPage(document, null)
  if (refresh && pageKey(refresh) !== pageKey(page.url) && isStub(page)) return { kind: 'moved', url: refresh }
  if (!mayBePost(page.url) || isPageOfPager(page) || isSection(page, listed)) return { kind: 'other' }

  const named = page.canonical
  const neighbours = page.links(NEIGHBOURS).map(({ url }) => url)
  const article = articleOf(page, listed)
  const { html, date } = article
  const item = { ...article, guid: null, url: page.url }
  return {
    kind: 'post',
    post: withHash(
      boundedItem({ ...item, textHash: textHash(html), opening: openingHash(html), enclosures: [], image: null }),
    ),
    dated: date !== null,
    canonical: named && isSameSite(named, page.url) && mayBePost(named) ? named : null,
    neighbours: [...new Set(neighbours)].filter(mayBePost).slice(0, 4),
  }
}

/** Modifies the document. A post of several pages is marked as cut short, so that its full text is fetched later. */
function bodyOf({ document, url }: SiteDocument, heading: Element | undefined): { html: string; starter: string } {
  const { html, kind, nextPage, starter = '' } = extractArticle(document, url, { heading })
  return { html: withLinkToRest(html, kind === 'list' ? null : nextPage), starter }
}
