import { comparableLink } from '../../text/comparable'
import { siteHostOf } from '../../text/post-address'
import { BLOG_NAME } from '../discovery/blog-words'

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`

const ARCHIVE = anyOf(`archives? archiv archivos? archivio arquivos? archief arkiv arkisto archiwum arsiv arhiv
  all-?posts all-?articles blog-?archives? архив 归档 歸檔 彙整 存档 アーカイブ 記事一覧 보관함`)
const TAXONOMY = anyOf(`tags? categor(?:y|ies|ia|ias|ie) kategorien? etiquetas? labels? topics? authors? series
  keywords? search`)
const STATIC_PAGE = anyOf(`about(?:-?(?:me|us))? contacts?(?:-?(?:me|us))? privacy(?:-policy)? terms imprint impressum
  datenschutz legal colophon cv resume now uses links friends projects portfolio subscribe newsletter login sitemap
  404 acerca(?:-de)? a-propos sobre sample-page feed rss atom index`)

export const ARCHIVE_NAME = new RegExp(`^${ARCHIVE}$`, 'iu')
const TAXONOMY_PATH = new RegExp(`/${TAXONOMY}(?:/[^/]+){0,2}$|/(?:tag|category)-[^/]+$|[?&](?:tag|cat|author|s)=`, 'i')
const FILTER = new RegExp(`^(?:${TAXONOMY}|cat|filter|sort|order|lang|q|view|type|year)$`, 'i')
const STATIC_PAGE_NAME = new RegExp(`^${STATIC_PAGE}$`, 'i')
const FILE =
  /\.(?:jpe?g|png|gif|webp|avif|svg|ico|pdf|zip|gz|tgz|bz2|xz|mp[34]|ogg|webm|css|xml|rss|atom|json|txt|ipynb|rst|exe|dmg)$/i
const PAGE_NUMBER =
  /(?:\/(?:pages?|pagina|seite)[/_-]?|\/index[_-]?|[?&](?:page|paged|pg)=)(\d{1,5})(?:\.html?)?(?=$|&)/i
const PERIOD = /(?:\/|[?&]m=)((?:19|20)\d\d)(?:[/_-]?(0?[1-9]|1[0-2]))?(?:[/_-]\d\d?)?(?:_archive)?(?:\.html?)?$/
const DAY_IN_PATH = /(?<!\d)((?:19|20)\d\d)[/_-](\d\d?)[/_-](\d\d?)(?![\da-z])/i
const MONTH_IN_PATH = /\/((?:19|20)\d\d)\/(\d\d?)\/./

/** A key that is the same for every spelling of a page's address within its site. */
export const pageKey = (url: string): string =>
  comparableLink(url.replace(/#.*/s, ''))
    .replace(/\/{2,}/g, '/')
    .replace(/\.html?$/, '')

export const isSameSite = (a: string, b: string): boolean => siteHostOf(a) === siteHostOf(b)

export const lastPart = (url: string): string => pageKey(url).split('/').at(-1) ?? ''

export const foldersOf = (url: string): string[] => pageKey(url).split('/').slice(1, -1)

export const isUnderBlog = (url: string): boolean => foldersOf(url).some((folder) => BLOG_NAME.test(folder))

const PORTFOLIO_FOLDER = /^(?:projects?|portfolio|works?|talks|publications|gallery|teaching|products?|shop)$/i

/**
 * Whether an address is in a folder such as `/projects/`. Sites often list these pages in the same markup as their
 * posts.
 */
export const isInPortfolio = (url: string): boolean => PORTFOLIO_FOLDER.test(foldersOf(url)[0] ?? '')

export const pageNumber = (url: string): number | null => Number(PAGE_NUMBER.exec(pageKey(url))?.[1]) || null

/** The small number that ends an address such as `/blog/2`. It may number either a page of the list or a post. */
export const bareNumber = (url: string): number | null =>
  periodOf(url) === null ? Number(/^[^?]*\/([1-9]\d{0,2})$/.exec(pageKey(url))?.[1]) || null : null

/** An address without a query that only filters a list, such as `?category=boats`. */
export function withoutFilter(url: string): string {
  const query = [...new URL(url).searchParams]
  // Drupal's `?q=node/12` is a path.
  const filters = ([name, value]: [string, string]): boolean =>
    FILTER.test(name) && !(name === 'q' && value.includes('/'))
  return query.length > 0 && query.every(filters) ? url.replace(/\?.*/s, '') : url
}

/** The address of another page of the same list, or null if `url` has no page number. */
export function withPageNumber(url: string, number: number): string | null {
  const present = pageNumber(url)
  return present === null ? null : url.replace(new RegExp(`(?<!\\d)${present}(?=\\D*$)`), String(number))
}

/** The period of a yearly or monthly archive page, such as 202406, or 202400 for the whole year. */
export function periodOf(url: string): number | null {
  const [, year, month] = PERIOD.exec(pageKey(url)) ?? []
  return year ? Number(year) * 100 + Number(month ?? 0) : null
}

/** The date in an address. If it has only a year and month, the first of the month is returned as inexact. */
export function dateInAddress(url: string): { date: number; exact: boolean } | null {
  const key = pageKey(url)
  const [, year, month, day] = DAY_IN_PATH.exec(key) ?? MONTH_IN_PATH.exec(key) ?? []
  if (!year || Number(month) < 1 || Number(month) > 12 || Number(day ?? 1) > 31) return null
  return { date: Date.UTC(Number(year), Number(month) - 1, Number(day ?? 1)), exact: day !== undefined }
}

/** Whether it is a page such as About or Contact. */
export const isStaticPage = (url: string): boolean => STATIC_PAGE_NAME.test(lastPart(url)) && !dateInAddress(url)

/** Whether it is the page, or the feed, of a tag, a category or an author. */
export const isTaxonomy = (url: string): boolean => TAXONOMY_PATH.test(pageKey(url))

/** False if the address alone shows that it is a file, a front page or a list. */
export function mayBePost(url: string): boolean {
  const key = pageKey(url)
  if (key === '' || FILE.test(URL.parse(url)?.pathname ?? '') || pageNumber(url) !== null) return false
  // A daily log has nothing but the date in its posts' addresses.
  if (periodOf(url) !== null) return DAY_IN_PATH.test(key) || /\/\d+\/\d+\/\d{4}$/.test(key)
  if (dateInAddress(url)) return true
  return !isTaxonomy(url) && !ARCHIVE_NAME.test(lastPart(url)) && !BLOG_NAME.test(lastPart(url))
}

/** An address with what varies from post to post taken out: `/blog/2024/06/tides` gives `/blog/#/#/*`. */
function shapeOf(url: string): string {
  const [path = '', query = ''] = pageKey(url).split('?')
  const parts = path.split('/').map((part) => part.replace(/\d+/g, '#'))
  if (query) return `${parts.join('/')}?${query.replace(/=[^&]*/g, '')}`
  const last = /^\d{4}-\d\d-\d\d/.test(path.split('/').at(-1) ?? '') ? '#-*' : '*'
  return [...parts.slice(0, -1), last].join('/')
}

const withoutFolderNames = (shape: string): string =>
  shape.replace(/(?<=\/)[^/*?]+(?=\/)/g, (folder) => (/\p{L}/u.test(folder) ? '~' : folder))

/** Returns a test of whether an address has the same pattern as those of a blog's known posts. */
export function shapeMatcher(known: string[]): (url: string) => boolean {
  const shapes = new Set(known.map(shapeOf))
  // If the known posts differ only in a folder's name, that folder is a category, and any name matches.
  const families = Map.groupBy(shapes, withoutFolderNames)
  // Unless the posts are numbered, an address that ends in a small number is a page of the list.
  const areNumbered = known.some((url) => /^\d+$/.test(lastPart(url)))
  return (url) => {
    if (bareNumber(url) !== null && !areNumbered) return false
    const shape = shapeOf(url)
    return shapes.has(shape) || (families.get(withoutFolderNames(shape))?.length ?? 0) > 1
  }
}
