import { pictureName, pixels } from '../pictures'
import { countWords } from '../plain-text'
import {
  classPattern,
  classWordsOf,
  commonAncestor,
  isElement,
  lineOf,
  linksToOtherPage,
  nodesBeside,
  paragraphOf,
  selfAndAncestors,
} from './dom'
import { readsAsCredit } from './edges'
import type { Boilerplate } from './boilerplate'
import { metaOf } from './page-titles'

const SUBTITLE = classPattern(
  'sub ?title|sub ?head(?:ing|line)?|standfirst|dek|deck|lede|lead|excerpt|description|summary|intro|chapo',
)
const LEAD_PICTURE = classPattern(
  'hero|featured?|cover|lead|post (?:image|thumbnail)|(?:main|header|article) (?:image|media)',
)
const PORTRAIT = classPattern('avatar|rounded full|author|logo|icon|profile|byline')
/** The names of preview images that site generators make from the title. */
const SOCIAL_CARD = /(?:^|[\W_])(?:og|opengraph|twitter|social|share|card|index|preview)(?:[\W_]|image|$)/i
const LONGEST_SUBTITLE = 500
const NARROWEST_LEAD = 400

const addressOf = (picture: Element): string => picture.getAttribute('data-src') ?? picture.getAttribute('src') ?? ''

const containsPicture = (root: Element, address: string): boolean =>
  [...root.querySelectorAll('img')].some((each) => pictureName(addressOf(each)) === pictureName(address))

/** The elements above an article's text, inside the nearest ancestor that it shares with its title. */
function headerOf(root: Element, title: Element, boilerplate: Boilerplate): Element[] {
  const shared = commonAncestor(root, title)
  const parts = root.contains(title)
    ? nodesBeside(title, 'previousSibling', root)
    : nodesBeside(root, 'previousSibling', shared)
  const inOrder = parts.filter(isElement).reverse()
  // If that ancestor is the body, everything above the title is the site's own header.
  const titlePlace = inOrder.findIndex((part) => part.contains(title))
  const own = inOrder.slice(shared.localName === 'body' ? Math.max(0, titlePlace) : 0)
  return own.filter((part) => part.contains(title) || !boilerplate.reasonFor(part))
}

const allIn = (parts: Element[], selector: string): Element[] =>
  parts.flatMap((part) => [...(part.matches(selector) ? [part] : []), ...part.querySelectorAll(selector)])

function subtitleIn(header: Element[], title: Element, root: Element): Element | undefined {
  const summaries = ['description', 'og:description'].map((name) => metaOf(title.ownerDocument, name))
  const all = allIn(header, 'p, div, h2, h3, h4, span, h1')
  const subtitle = all.slice(all.indexOf(title) + 1).find((each) => {
    if (each.contains(title) || title.contains(each) || each.querySelector('img, time, ul')) return false
    const text = lineOf(each)
    if (!text || text.length > LONGEST_SUBTITLE || each.closest('figure, nav, aside')) return false
    const boxes = selfAndAncestors(each).filter((box, height) => height < 3 && !box.contains(title))
    if (boxes.some((box) => PORTRAIT.test(classWordsOf(box))) || readsAsCredit(text)) return false
    const isBelowTitle = each === title.nextElementSibling && each.matches('p, h2, h3') && !each.querySelector('a')
    return SUBTITLE.test(classWordsOf(each)) || summaries.includes(text) || (isBelowTitle && countWords(text) > 3)
  })
  // Many themes repeat the post's first words as its subtitle.
  return subtitle && !lineOf(root).includes(lineOf(subtitle).slice(0, 40)) ? subtitle : undefined
}

function pictureIn(header: Element[], title: Element, root: Element): Element | undefined {
  const declared = pictureName(metaOf(title.ownerDocument, 'og:image'))
  const picture = allIn(header, 'img').find((each) => {
    const around = selfAndAncestors(each).filter((part, height) => height < 4 && !part.contains(root))
    const names = around.map(classWordsOf).join('')
    const width = pixels(each.getAttribute('width') ?? undefined)
    if (PORTRAIT.test(names) || (width ?? Infinity) < NARROWEST_LEAD || each.closest('nav, aside')) return false
    if (each.closest('figure') || (declared && pictureName(addressOf(each)) === declared)) return true
    // An author's portrait has a name beside it.
    const block = around.findLast((part) => lineOf(part) === '')
    const standsAlone =
      block?.parentElement?.contains(title) === true &&
      title.closest('article, main')?.contains(each) === true &&
      !/\.svg\b/.test(addressOf(each))
    return !linksToOtherPage(each) && (width !== null || LEAD_PICTURE.test(names) || standsAlone)
  })
  const isRepeated = picture && !root.contains(title) && containsPicture(root, addressOf(picture))
  return isRepeated ? undefined : (picture?.closest('figure') ?? picture?.closest('picture') ?? picture)
}

/** A banner above the article may be the site's own, so it counts only if it is also the page's `og:image`. */
function bannerOf(root: Element): Element | undefined {
  const { body } = root.ownerDocument
  const declared = metaOf(root.ownerDocument, 'og:image')
  if (!declared || containsPicture(root, declared)) return undefined
  return allIn(nodesBeside(root, 'previousSibling', body).filter(isElement), 'img').find((each) => {
    if (pictureName(addressOf(each)) !== pictureName(declared) || linksToOtherPage(each)) return false
    const names = selfAndAncestors(each).slice(0, 4).map(classWordsOf).join('')
    return LEAD_PICTURE.test(names) && !PORTRAIT.test(names)
  })
}

/**
 * The page's `og:image`, if it is in the post's own folder. It was then chosen for this post, and is not a site-wide
 * logo.
 */
function coverOf(root: Element, url: string): Element | undefined {
  const document = root.ownerDocument
  const [cover, page] = [URL.parse(metaOf(document, 'og:image'), url), URL.parse(url)]
  const folder = page?.pathname.replace(/[^/]*$/, '') ?? ''
  // The folder must be named after the post, and not be one for all posts or for a month.
  const isOwnFolder =
    /\/[^/]*\p{L}[^/]*\/(?:index\.html?)?$/u.test(page?.pathname ?? '') || /\/\d{4}-\d\d[^/]+\/$/.test(folder)
  const file = isOwnFolder && cover?.pathname.startsWith(folder) ? cover.pathname.slice(folder.length) : ''
  if (!cover || !file || SOCIAL_CARD.test(file) || containsPicture(root, cover.href)) return undefined
  const picture = document.createElement('img')
  picture.setAttribute('src', cover.href)
  return picture
}

/** The subtitle and the lead picture, which pages set beside the title and apart from the text. */
export function leadOf(root: Element, title: Element, boilerplate: Boilerplate, url: string): Element[] {
  const header = headerOf(root, title, boilerplate)
  const subtitle = root.contains(title) ? undefined : subtitleIn(header, title, root)
  const picture = pictureIn(header, title, root) ?? bannerOf(root) ?? coverOf(root, url)
  return [
    ...(subtitle ? [paragraphOf(root.ownerDocument, 'em', lineOf(subtitle))] : []),
    ...(picture && !picture.contains(title) ? [picture] : []),
  ]
}
