import { wordsOf } from '../../text/words'
import { pixels } from '../pictures'
import {
  classPattern,
  classWordsOf,
  HEADINGS,
  isBlock,
  isHeading,
  isText,
  lineOf,
  linksToOtherPage,
  nameWords,
  walk,
} from './dom'
import type { MainText } from './main-text'
import { linkShare, type Size, Sizes } from './sizes'

const COMMENTS = classPattern(`comments|comment (?:list|area|section|form|respond|wrap\\w*|container|thread|box|body)|
  commentlist|commentform|respond|disqus|giscus|utterances|webmentions?`)

/** Classes of site components that are never part of a post, however much text they have. */
const BOILERPLATE_CLASS =
  classPattern(`sharedaddy|share|shares|sharing|sharethis|addthis|addtoany|related|relatedposts|yarpp|crp|
  newsletter|subscribe|subscription|signup|sign up|optin|mailchimp|breadcrumbs?|pagination|pager|paginator|page links|
  advert\\w*|ads?|adsbygoogle|outbrain|taboola|cookies?|consent|gdpr|popup|modal|paywall|
  author (?:bio|box|info|card|profile|details|section|block|about|wrap\\w*|description|container)|about (?:the )?author|
  authorbox|bio|byline|recirc\\w*|recommended|recommendations|read (?:next|more|also)|more (?:stories|posts|articles)|
  (?:post|entry|article|page) (?:meta\\w*|tags|footer|nav\\w*|categories|actions)|(?:prev|previous) next|next prev|
  (?:next|prev|previous) (?:post|article)|(?:popular|recent|latest) (?:posts|articles)|trending|feedback|
  sr only|screen reader text|visually ?hidden|skip link|editsection|noprint|tooltip content`)

/** Classes that parts of a post may have too. They count only if Readability also dropped the element. */
const LIKELY_BOILERPLATE_CLASS = classPattern(
  'sidebar|footer|authors?|comment|promo\\w*|cta|call to action|sponsor\\w*|disclaimer|disclosure|testimonials?',
)
/** Classes that page builders give to blocks of any kind. They count only if the element also has little prose. */
const POSSIBLE_BOILERPLATE_CLASS = classPattern(`widget|menu|nav|navigation|navbar|toolbar|social|banner|
  meta|metadata|tags|categories|rating|
  toc|table of contents|tableofcontents|contents|actions|follow|donate|sticky|print|edit|copyright|dropdown`)

const LANDMARKS = /^(?:navigation|search|banner|contentinfo|menu|menubar|toolbar|tablist)$/
const NOTES = classPattern('footnotes?|endnotes?|sidenote|marginnote|references|bibliography|citations?')
const CALLOUT = classPattern(
  'admonition|callout|alert|notice|note|warning|caution|tip|hint|important|danger|starlight aside',
)
/** Cards that an author inserts in Ghost's editor. Their parts have misleading classes such as `metadata`. */
const GHOST_CARD = '.kg-card:not(.kg-signup-card, .kg-cta-card)'
/** On a picture's container, these classes only name its click action or its page-builder block. */
const PICTURE_HOLDER = classPattern('share|social|modal|popup|widget|banner')
/** Elements that are kept whole, without a look at what is inside. */
const ATOMIC_ELEMENT = /^(?:pre|code|svg|math|mjx-container|picture|video|audio)$/
const NARROWEST_ILLUSTRATION = 400
const LONGEST_HEADING = 200
/** Prose of this length is more than a label or a prompt. */
const SUBSTANTIAL_PROSE = 150

/** Generators make a section's id from its heading, so "Related work" gets `related-work`. */
export function hasIdOfHeading(element: Element): boolean {
  const heading = element.firstElementChild?.matches(HEADINGS)
    ? element.firstElementChild
    : element.querySelector(HEADINGS)
  const letters = (text: string): string => wordsOf(text).join('').replace(/\d/g, '')
  return heading !== null && letters(element.id) !== '' && letters(element.id).endsWith(letters(lineOf(heading)) || '-')
}

/** Whether an element's id describes its topic, and not its role in the template. */
function hasTopicalId(element: Element, size: Size): boolean {
  if (!isBlock(element) || /^(?:p|li|d[td])$/.test(element.localName)) return true
  if (size.fields > 0 || size.headings === 0 || linkShare(size) >= 0.5) return false
  // A discussion is headed "Comments" too, but has a block for each comment.
  if (COMMENTS.test(nameWords([element.id])) && element.querySelector('[class*="comment"], #disqus_thread'))
    return false
  return hasIdOfHeading(element) || isSectionOfText(element, size)
}

/** An author may give a section any id, such as `sec-related`. It is part of the text if more text follows it. */
const isSectionOfText = (element: Element, size: Size): boolean =>
  element.localName === 'section' &&
  size.prose >= SUBSTANTIAL_PROSE &&
  element.firstElementChild?.matches(HEADINGS) === true &&
  element.nextElementSibling?.matches('p:not([class]), section[id]') === true &&
  !COMMENTS.test(nameWords([element.id]))

const namesOf = (element: Element, size: Size): string =>
  classWordsOf(element) + (element.id && !hasTopicalId(element, size) ? nameWords([element.id]) : '')

export const isComments = (element: Element, sizes: Sizes): boolean =>
  !isHeading(element) && COMMENTS.test(namesOf(element, sizes.of(element)))

export type Reason = 'control' | 'landmark' | 'comments' | 'name' | 'links'

/** Tells a site's boilerplate from the parts of an article. An element is kept unless there is a reason to drop it. */
export class Boilerplate {
  constructor(
    private readonly main: MainText,
    private readonly sizes = new Sizes(),
  ) {}

  /** Why an element is boilerplate, or null if it is not. */
  reasonFor(element: Element): Reason | null {
    const name = element.localName
    if (isHeading(element) || ATOMIC_ELEMENT.test(name) || /^(?:img|t[rdh]|tbody|thead|figcaption)$/.test(name))
      return null
    const size = this.sizes.of(element)
    if (name === 'button')
      return size.media === 0 && !holdsTitle(element, size) && !isInSentence(element) ? 'control' : null
    if (name === 'input') return element.parentElement?.closest('li') && !element.id ? null : 'control'
    const role = element.getAttribute('role') ?? ''
    if (name === 'nav' || LANDMARKS.test(role)) return 'landmark'

    const names = namesOf(element, size)
    if (NOTES.test(names) || role.startsWith('doc-') || (names.includes(' kg ') && element.closest(GHOST_CARD)))
      return null
    if (COMMENTS.test(names)) return 'comments'
    if (size.codeBlocks > 0 || isIllustration(element, size, names) || holdsOnlyHeading(element, size)) return null
    if (BOILERPLATE_CLASS.test(names))
      return (!isBlock(element) && isInSentence(element)) || this.fillsHeadingOrCell(element, size) ? null : 'name'
    if (!isBlock(element) || (this.main.get(element) ?? 0) > size.text / 2) return null

    return reasonForDroppedBlock(element, size, names)
  }

  /**
   * Whether an element is the whole of a heading, or a table cell's value (class `market-share`). Those are kept under
   * any class.
   */
  private fillsHeadingOrCell(element: Element, size: Size): boolean {
    const holder = element.closest(`${HEADINGS}, td, th`)
    if (!holder || size.text === 0 || size.text !== this.sizes.of(holder).text) return false
    return isHeading(holder) || (size.links === 0 && size.prose === 0)
  }

  /** The boilerplate inside `root`. An element that holds much of the article is kept, whatever its class. */
  within(root: Element): Element[] {
    const found: Element[] = []
    const whole = this.main.get(root) ?? 0
    walk(root, (element) => {
      const isCore = (this.main.get(element) ?? 0) > whole * 0.4
      if (!isCore && this.reasonFor(element)) return !found.push(element)
      return !ATOMIC_ELEMENT.test(element.localName)
    })
    return found
  }
}

/**
 * Judges a block that Readability dropped. That alone is no reason, because it drops anything that is short or has
 * links.
 */
function reasonForDroppedBlock(block: Element, size: Size, names: string): Reason | null {
  if (size.fields > 0 && size.prose < 2 * SUBSTANTIAL_PROSE) return 'control'
  if (CALLOUT.test(names) || block.closest('blockquote, figure')) return null
  const isSubstantial = size.prose >= SUBSTANTIAL_PROSE && linkShare(size) < 0.2
  if (
    block.localName === 'footer' ||
    LIKELY_BOILERPLATE_CLASS.test(names) ||
    (!isSubstantial && POSSIBLE_BOILERPLATE_CLASS.test(names))
  )
    return 'name'
  if (block.matches('aside, [role="complementary"]')) {
    const isRemark = linkShare(size) <= 0.3 && (size.prose > 0 || block.querySelector('p') !== null)
    return isRemark ? null : 'landmark'
  }
  return block.matches('div, section') && listsOtherPages(block, size) ? 'links' : null
}

/** The button that expands a collapsed section contains the section's title. */
const holdsTitle = (button: Element, size: Size): boolean =>
  size.headings > 0 ||
  (button.parentElement !== null && isHeading(button.parentElement) && size.text > 0) ||
  (button.hasAttribute('aria-expanded') && size.text > 25)

/** A picture with at most a caption. Advertisements and buttons are links, or small. */
function isIllustration(element: Element, size: Size, names: string): boolean {
  if (size.media === 0 || size.headings > 0) return false
  if (element.localName === 'figure') return true
  const picture = element.querySelector('img')
  const width = pixels(picture?.getAttribute('width') ?? undefined)
  const isHolder = PICTURE_HOLDER.test(names) && !/ (?:ads?|advert\w*|newsletter|subscribe|promo) /.test(names)
  const hasCaption =
    isHolder && element.querySelector('[class*="caption"]') !== null && size.prose < 2 * SUBSTANTIAL_PROSE
  if (!picture || linksToOtherPage(picture) || (size.prose > 0 && !hasCaption)) return false
  return width === null
    ? size.media === 1 && isHolder && !/\.svg|icon/.test(picture.outerHTML)
    : width >= NARROWEST_ILLUSTRATION && !/ author | bio /.test(names)
}

/**
 * Whether an element only wraps a heading. An empty block beside the heading is a placeholder that a script fills, as
 * for comments.
 */
function holdsOnlyHeading(element: Element, size: Size): boolean {
  const heading = size.headings === 1 && size.text < LONGEST_HEADING ? element.querySelector(HEADINGS) : null
  return (
    heading !== null &&
    size.linked <= 1 &&
    lineOf(element).length <= lineOf(heading).length + 2 &&
    element.children.length <= 2 &&
    !element.querySelector('div:empty')
  )
}

/** Whether an element is visible and stands next to a paragraph's text. */
const isInSentence = (element: Element): boolean =>
  element.parentElement?.matches('p, li, td, dd, em, strong') === true &&
  [element.previousSibling, element.nextSibling].some((node) => node && isText(node) && /\p{L}/u.test(node.data)) &&
  !/hidden|sr only|screen reader|tooltip/.test(classWordsOf(element))

/** Cards for other posts have linked titles, or a picture beside each link. An author's list of links has neither. */
function listsOtherPages(element: Element, size: Size): boolean {
  if (size.links < 2 || size.text === 0 || element.querySelector('table')) return false
  const titles = element.querySelectorAll(
    `:is(${HEADINGS}) a[href]:not([href*="#"]), a[href]:not([href*="#"]) :is(${HEADINGS})`,
  )
  if (titles.length >= 2 && titles.length >= size.headings - 1) return true
  return linkShare(size) > 0.6 && size.prose === 0 && (size.media >= 2 || !element.querySelector('p, li, dt'))
}
