import type { WebDocument } from '../../text/web-document'
import { BLOG_NAME, isBlogLabel } from '../discovery/blog-words'
import { languageInAddress } from '../discovery/languages'
import { readPage } from '../discovery/read-page'
import {
  ARCHIVE_NAME,
  dateInAddress,
  foldersOf,
  isSameSite,
  isStaticPage,
  isTaxonomy,
  lastPart,
  mayBePost,
  pageKey,
  pageNumber,
  periodOf,
} from './addresses'
import { linkGroups } from './link-groups'
import { listedPosts } from './listed-posts'
import type { Listing } from './model'
import { labelOf, nextPage } from './pager'
import { SiteDocument, type SiteLink } from './site-document'
import { siteNameOf } from './site-name'
import { lineOf } from '../../markup/full-text/dom'

const ALL_POSTS = /\b(?:all|more|older|other|past) (?:blog )?(?:posts|articles|entries|writing)\b|\barchives?\b/i
const LOADING = /\bloading(?: \w+){0,2}(?:\.\.\.|…)|enable javascript|加载中|読み込み中|로딩/i
const MAX_INDEXES = 4
const MAX_PERIODS = 400
/** A page with scripts and fewer letters than this has nothing to show without them. */
const MIN_LETTERS_WITHOUT_SCRIPTS = 300

/** How likely a link is to lead to a list of all posts; 0 if it does not. */
function indexRank({ anchor, url }: SiteLink): number {
  const label = labelOf(anchor)
  const names = [lastPart(url), label]
  if (pageNumber(url) !== null || dateInAddress(url) || isTaxonomy(url)) return 0
  if (names.some((name) => ARCHIVE_NAME.test(name))) return 4
  if (label.length < 30 && ALL_POSTS.test(label)) return 3
  return names.some((name) => BLOG_NAME.test(name)) ? 2 : Number(isBlogLabel(label))
}

function indexPages(links: SiteLink[], listed: Set<string>): Pick<Listing, 'indexes' | 'blog'> {
  const ranked = links
    .filter(({ url }) => !listed.has(pageKey(url)))
    .map((link) => ({ url: link.url, rank: indexRank(link), label: labelOf(link.anchor) }))
    .filter(({ rank }) => rank > 0)
    .toSorted((a, b) => b.rank - a.rank)
  // "Blog" is likelier than "Notes" or "Archive", and each of them than a section such as `/blog/journal`.
  const distance = ({ url, label }: (typeof ranked)[number]): number => {
    // "Ada's Blog", linked to the front page, is only the site's name.
    if (pageKey(url) === '' && !BLOG_NAME.test(label)) return 4.5
    return foldersOf(url).length * 5 + (/blog/i.test(lastPart(url) + label) ? 0 : BLOG_NAME.test(lastPart(url)) ? 2 : 4)
  }
  const blog = ranked.toSorted((a, b) => distance(a) - distance(b))[0]?.url ?? null
  return { indexes: distinct(ranked.map(({ url }) => url)).slice(0, MAX_INDEXES), blog }
}

function periodPages(links: SiteLink[]): string[] {
  const urls = distinct(links.map(({ url }) => url).filter((url) => periodOf(url) !== null && !mayBePost(url)))
  const years = new Set(urls.map(periodOf))
  // A year's page lists what its months' pages do.
  const isCovered = (period: number): boolean => period % 100 > 0 && years.has(period - (period % 100))
  return urls
    .filter((url) => !isCovered(periodOf(url) ?? 0))
    .toSorted((a, b) => (periodOf(a) ?? 0) - (periodOf(b) ?? 0))
    .slice(0, MAX_PERIODS)
}

const distinct = (urls: string[]): string[] => [...Map.groupBy(urls, pageKey).values()].map(([url]) => url as string)

/** The result matters only for a page on which no posts are found. */
function needsScripts({ document, url, hasScripts }: SiteDocument): boolean {
  const content = document.querySelector('main') ?? document.body
  return (
    hasScripts &&
    (lineOf(content).length < MIN_LETTERS_WITHOUT_SCRIPTS ||
      BLOG_NAME.test(lastPart(url)) ||
      LOADING.test(lineOf(content)))
  )
}

/** Reads a page that may list a blog's posts. Anything else gives a listing with nothing in it. */
export function readListing(document: WebDocument): Listing {
  const { feeds, icon, refresh, sitemaps, blogLinks } = readPage(document, null)
  // A link that names the blog may lead to a subdomain.
  const movedTo = blogLinks.find(({ url, trusted }) => trusted && !isSameSite(url, document.url))?.url ?? null
  const declared = feeds.filter(({ via, comments }) => via === 'link' && !comments).map(({ url }) => url)
  const known = { url: document.url, feeds: declared, icon, refresh, sitemaps, movedTo }
  const page = SiteDocument.parse(document)
  if (!page) {
    return {
      ...known,
      siteTitle: '',
      groups: [],
      next: null,
      indexes: [],
      blog: null,
      menu: [],
      periods: [],
      isPost: false,
      needsScripts: false,
    }
  }
  const links = page.links()
  const groups = linkGroups(page, links)
  const listed = new Set(groups[0]?.posts.map(({ url }) => pageKey(url)))
  const posts = listedPosts({ groups })
  // A list of posts links to the same list in the site's other languages.
  const isList = posts.length > 0 && pageKey(page.url) !== ''
  const isTranslation = (url: string): boolean => isList && languageInAddress(url) !== languageInAddress(page.url)
  const saysPost = page.linkedData !== null || page.meta('article:published_time') !== ''
  return {
    ...known,
    siteTitle: siteNameOf(page),
    groups,
    next: nextPage(page, links, listed),
    ...indexPages(
      links.filter(({ url }) => !isTranslation(url)),
      posts.length > 0 ? listed : new Set(),
    ),
    menu: distinct(
      page
        .links('nav a[href]')
        .map(({ url }) => url)
        .filter((url) => mayBePost(url) && !isStaticPage(url)),
    ).slice(0, MAX_INDEXES),
    periods: periodPages(links),
    isPost: mayBePost(page.url) && (saysPost || dateInAddress(page.url) !== null),
    needsScripts: needsScripts(page),
  }
}
