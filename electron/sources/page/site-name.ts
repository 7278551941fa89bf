import { clip, LONGEST } from '../../text/clip'
import { comparableTitle } from '../../text/comparable'
import { isGenericTitle, TITLE_SEPARATOR } from '../../text/generic-title'
import { webAddress } from '../../text/web-address'
import { BLOG_NAME } from '../discovery/blog-words'
import { ARCHIVE_NAME, isSameSite, pageKey } from './addresses'
import type { SiteDocument } from './site-document'
import { lineOf } from '../../markup/full-text/dom'

/** The titles that a new project starts with. */
const STARTER_TITLE = /^(?:create next app|react app|(?:astro|gatsby)(?: default| starter)?(?: blog| starter)?)$/i
const LONGEST_BRAND = 60

const isName = (text: string): boolean =>
  !isGenericTitle(text) && ![BLOG_NAME, ARCHIVE_NAME, STARTER_TITLE].some((pattern) => pattern.test(text))

/** The text of the link to the front page, which most sites have at the top. */
function brandOf({ document, base, url }: SiteDocument): string {
  const leadsHome = (anchor: Element): boolean => {
    const target = webAddress(anchor.getAttribute('href'), base)
    return target !== null && !target.includes('#') && isSameSite(target, url) && pageKey(target) === ''
  }
  const first = [...document.querySelectorAll('a[href]')].slice(0, 20).find(leadsHome)
  // In a menu, that link says "Home" in whatever language.
  const words = first && !first.closest('li') ? lineOf(first) : ''
  return words.length <= LONGEST_BRAND ? words : ''
}

/** What a site calls itself, or '' if the page does not say. "Home" and "Blog" name a page, and not the site. */
export function siteNameOf(page: SiteDocument): string {
  const parts = page.title.split(TITLE_SEPARATOR).filter(isName)
  const brand = brandOf(page)
  const confirmed = parts.filter((part) => comparableTitle(part) === comparableTitle(brand))
  const declared = [page.meta('og:site_name'), page.siteName, page.meta('application-name')]
  const isFront = pageKey(page.url) === ''
  // If an inner page's title has only one part, that names the page and not the site.
  const titled = isFront || parts[0] !== page.title ? [...parts, brand] : [brand, ...parts]
  const heading = isFront ? page.document.querySelector('h1') : null
  const name = [...declared, ...confirmed, ...titled, page.meta('author'), heading ? lineOf(heading) : ''].find(isName)
  // A site may really be called "Notes", if its title and its link home both say so.
  const isBrandMeant = page.title !== brand && page.title.endsWith(brand) && !/^home$/i.test(brand)
  return clip(name ?? (isBrandMeant ? brand : ''), LONGEST.name)
}
