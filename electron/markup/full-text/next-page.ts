import { webAddress } from '../../text/web-address'
import { classPattern, classWordsOf, selfAndAncestors, lineOf } from './dom'

const PAGE_PARAMETER = /^(?:page|pg|p|paged?|pagenum|page_?no|pagina|seite|sida|strona|pn)$/i
/** Joomla's parameter is an offset: 1 means the second page. */
const OFFSET_PARAMETER = /^(?:limit)?start$/
/** A link to one message of a phpBB, vBulletin or MyBB thread opens whichever page it is on. */
const MESSAGE_PARAMETERS = ['p', 'pid']
const PAGE_WORD = '(?:page|p|pagina|seite|sida|strona)'
const ENDING = /(?:\/(?:index\.\w+)?|\.(?:s?html?|php|aspx?))$/
const PAGER = classPattern('pagination|pager|paging|pagenav|page (?:links?|numbers?|nav\\w*)|pages')
const COMMENTS = classPattern('comments?')
const NEXT_PAGE =
  /next page|nächste seite|page suivante|página siguiente|próxima página|pagina successiva|volgende pagina|następna strona|следующая страница|次のページ|下一[页頁]|다음 페이지/i

const pathOf = ({ pathname }: URL): string =>
  pathname.replace(ENDING, '').replace(new RegExp(`[/_-]${PAGE_WORD}[/_-]?1$`), '')
const folderOf = (url: URL): string => pathOf(url).replace(/[^/]*$/, '')

/**
 * The parameters in which `url` differs from the first page's address. Null if they select another post, as WordPress's
 * `?p=2` does, or if `first` is itself a later page, from which page 2 would lead back.
 */
function addedParameters(url: URL, first: URL): [name: string, value: string][] | null {
  const added = [...url.searchParams].filter(([name, value]) => first.searchParams.get(name) !== value)
  const mayChange = (name: string): boolean =>
    !first.searchParams.has(name) ||
    (name !== 'p' && PAGE_PARAMETER.test(name) && Number(first.searchParams.get(name)) <= 1)
  return added.every(([name]) => mayChange(name)) ? added : null
}

/** The page number in an address that differs from the first page's in nothing else. Null for any other address. */
function pageNumberOf(url: URL, first: URL): { number: number; isExplicit: boolean } | null {
  const [path, firstPath, added] = [pathOf(url), pathOf(first), addedParameters(url, first)]
  if (!added) return null
  if (path === firstPath) {
    const [name, value] = added.find(([each]) => PAGE_PARAMETER.test(each) || OFFSET_PARAMETER.test(each)) ?? []
    return name ? { number: Number(value) + Number(OFFSET_PARAMETER.test(name)), isExplicit: true } : null
  }
  if (added.length > 0 || !firstPath || !path.startsWith(firstPath)) return null
  const [, joint, word, number] =
    new RegExp(String.raw`^([/_,-])(${PAGE_WORD}[/_-]?)?(\d{1,2})$`).exec(path.slice(firstPath.length)) ?? []
  return number ? { number: Number(number), isExplicit: word !== undefined || joint === '/' } : null
}

const nearbyClasses = (link: Element): string => selfAndAncestors(link).slice(0, 4).map(classWordsOf).join('')

/**
 * Whether a numbered link is in the article's pager. Its label is then trusted, even if its address has no number or
 * counts from 0, as Drupal's do.
 */
function isNumberedInPager(link: Element, url: URL, first: URL): boolean {
  if (!PAGER.test(nearbyClasses(link))) return false
  if (pathOf(url) === pathOf(first))
    return addedParameters(url, first)?.some(([, value]) => /^\d+$/.test(value)) ?? false
  // The site's list of posts has a pager too, outside the article.
  return link.closest('article') !== null && folderOf(url) === folderOf(first) && !/\/\d+$/.test(pathOf(url))
}

function hasNumberInAddress(link: Element, url: URL, first: URL, number: number): boolean {
  const page = pageNumberOf(url, first)
  if (page?.number !== number) return false
  const [around, label] = [nearbyClasses(link), lineOf(link)]
  if (/^\d+$/.test(label)) return label === String(number)
  // A second post with the same title also gets an address that ends in `-2`, so that form needs evidence of a pager.
  return page.isExplicit || NEXT_PAGE.test(label) || (PAGER.test(around) && !/ post /.test(around) && label.length < 12)
}

/** The address of page `number` of the article that starts at `firstUrl`, if this page links to it. */
export function linkToPage(document: Document, baseUrl: string, firstUrl: string, number: number): string | null {
  const first = new URL(firstUrl)
  const links = [...document.querySelectorAll('link[rel~="next"], a[href]')].flatMap((link) => {
    const href = link.getAttribute('href') ?? ''
    const isNumbered = lineOf(link) === String(number)
    const mayLead = isNumbered || href.includes(String(number)) || href.includes('start=')
    const url = mayLead && !/#comment/.test(href) ? URL.parse(webAddress(href, baseUrl) ?? '') : null
    return url?.host === first.host ? [{ link, url, isNumbered }] : []
  })
  // A link to page 1 at another address shows that `firstUrl` is a later page, from which page 2 would lead back.
  const leadsToStart = (link: Element): boolean => {
    const url =
      lineOf(link) === '1' && PAGER.test(nearbyClasses(link)) && URL.parse(link.getAttribute('href') ?? '', baseUrl)
    if (!url) return false
    if (pathOf(url) !== pathOf(first)) return folderOf(url) === folderOf(first)
    return MESSAGE_PARAMETERS.some((name) => first.searchParams.has(name) && !url.searchParams.has(name))
  }
  if (links.length === 0 || [...document.querySelectorAll('a[href]')].some(leadsToStart)) return null
  const isOwn = (link: Element): boolean => !COMMENTS.test(nearbyClasses(link))
  const found =
    links.find(({ link, url, isNumbered }) => isNumbered && isOwn(link) && isNumberedInPager(link, url, first)) ??
    links.find(({ link, url }) => hasNumberInAddress(link, url, first, number) && isOwn(link))
  return found?.url.href.replace(/#.*/s, '') ?? null
}
