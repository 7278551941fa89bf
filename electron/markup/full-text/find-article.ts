import { wordsOf } from '../../text/words'
import { commonAncestor, isBlock, isElement, nodesBeside, outermost, selfAndAncestors, templateKeyOf } from './dom'
import { Boilerplate, isComments } from './boilerplate'
import { type MainText, mainTextOf } from './main-text'
import { linkShare, SHORTEST_SENTENCE, Sizes } from './sizes'
import { shareContained } from './word-overlap'

/** The markup for an article's body in microformats, microdata and common themes, most reliable first. */
const NAMED_BODIES = ['.e-content', '[itemprop~="articleBody"]', '.entry-content', '.post-content', '.post-body']
/**
 * The blocks that make up an article. One of them is never taken for the whole article, however much of its text it
 * has.
 */
const CONTENT_BLOCK = /^(?:p|ul|ol|li|dl|dd|pre|code|blockquote|figure|details|h[2-6])$/
const MISLEADING_NAME =
  /sidebar|comment|header|extra|menu|banner|social|related|community|scroll|media|meta|widget|share/i
const MAIN = 'main, [role="main"]'
const STORY = 'article, .story, .post, .entry, .hentry, .h-entry, .article'
const OPENING_WORDS = 20
const MIN_OPENING_WORDS = 6
const SHORTEST_POST = 150
/**
 * Page builders give each section different markup. Their common ancestor is the article if it adds this share of
 * prose.
 */
const LEAST_PROSE_GAIN = 0.5

/** The paragraph that has the first words of the feed's text. */
function paragraphWith(body: Element, feedText: string): Element | undefined {
  const opening = wordsOf(feedText.slice(0, 1000)).slice(0, OPENING_WORDS)
  if (opening.length < MIN_OPENING_WORDS) return undefined
  return [...body.querySelectorAll('p')].find(
    ({ textContent }) => shareContained(opening, wordsOf(textContent.slice(0, 1000))) >= 0.5,
  )
}

/** Old sites lay out the whole page in a table, with the article in one cell. */
function isContentBlock(element: Element, main: MainText): boolean {
  if (element.localName !== 'table')
    return CONTENT_BLOCK.test(element.localName) && !element.querySelector('h1, article')
  const cells = [...element.querySelectorAll('td')]
  return !cells.some(
    (cell) => (main.get(cell) ?? 0) > (main.get(element) ?? 0) * 0.8 && !cell.querySelector('pre:only-child'),
  )
}

/** The smallest element that contains nearly all the text that Readability kept. */
function smallestContainer(scope: Element, main: MainText): Element {
  const whole = main.get(scope) ?? 0
  const inner = [...scope.children].find((child) => whole > 0 && (main.get(child) ?? 0) >= whole * 0.98)
  return inner && !isContentBlock(inner, main) ? smallestContainer(inner, main) : scope
}

class ArticleFinder {
  private readonly sizes = new Sizes()
  private main: MainText = new Map()

  constructor(
    private readonly body: Element,
    private readonly title: Element | undefined,
    private readonly opening: Element | undefined,
  ) {}

  find(): FoundArticle {
    this.main = this.askReadability(this.body)
    let core = smallestContainer(this.body, this.main)
    const own = this.partWithPost(core)
    if (own) {
      this.main = this.askReadability(own)
      core = smallestContainer(own, this.main)
    }
    return { root: this.namedBody(core) ?? this.containerWithoutProse(core) ?? this.widened(core), main: this.main }
  }

  /**
   * Runs Readability on `scope`. An element whose class says "sidebar" or "header" but which holds much of the page's
   * prose is only a layout wrapper, so its class is hidden from Readability.
   */
  private askReadability(scope: Element): MainText {
    const { sizes, title } = this
    const whole = sizes.of(scope).prose
    const titleAncestors = new Set(title && selfAndAncestors(title))
    const isInComments = (element: Element): boolean =>
      selfAndAncestors(element).some((each) => !titleAncestors.has(each) && isComments(each, sizes))
    const isLayoutWrapper = (element: Element): boolean =>
      sizes.of(element).prose > whole * (titleAncestors.has(element) ? 0.3 : 0.6) &&
      MISLEADING_NAME.test(`${element.className} ${element.id}`) &&
      !isInComments(element)
    return mainTextOf(scope, isLayoutWrapper)
  }

  /** The part of the page that holds the post, if Readability chose a longer text elsewhere or included too much. */
  private partWithPost(core: Element): Element | undefined {
    const named = this.onlyNamedBody()
    if (named && !named.contains(core) && !core.contains(named) && this.followsTitle(named, core)) return named
    const anchor = this.title ?? this.opening
    return (anchor ? selfAndAncestors(anchor) : []).find((part) => {
      if (!part.matches(`${STORY}, ${MAIN}`) || part.contains(core)) return false
      const { prose, media } = this.sizes.of(part)
      // Some sites mark only the title and the standfirst as the article, so a short one needs more evidence.
      const isMost = core.contains(part) && prose > this.sizes.of(core).prose / 2
      return isMost || (prose + media > 0 && this.isAnotherText(core, part))
    })
  }

  /** Whether `core` is or contains a text unrelated to `part`: comments, a sidebar or another story. */
  private isAnotherText(core: Element, part: Element): boolean {
    const shared = commonAncestor(core, part)
    const branch = selfAndAncestors(core).filter((each) => each !== shared && shared.contains(each))
    if (branch.some((each) => isComments(each, this.sizes) || each.matches('aside, footer'))) return true
    if (this.sizes.of(part).prose < SHORTEST_POST) return false
    const landmark = part.closest(MAIN)
    if (landmark && !landmark.contains(core) && this.sizes.of(part).prose >= this.sizes.of(landmark).prose / 2)
      return true
    const stories = [...branch, ...(shared === core ? core.querySelectorAll(STORY) : [])].filter(
      (each) => !each.contains(part) && !part.contains(each),
    )
    return (
      stories.some((each) => each.matches(STORY) && each.querySelector('h1, h2') !== null) ||
      (this.sizes.of(part).prose >= SHORTEST_POST * 3 && !core.contains(part))
    )
  }

  private followsTitle(named: Element, core: Element): boolean {
    const { title } = this
    if (!title || commonAncestor(title, named).contains(core)) return false
    return this.sizes.of(named).prose >= SHORTEST_POST || this.sizes.of(named).media > 0
  }

  private onlyNamedBody(): Element | undefined {
    const named = NAMED_BODIES.map((selector) => this.body.querySelectorAll(selector)).find(
      (all) => all.length === 1,
    )?.[0]
    return named && this.sizes.of(named).text + this.sizes.of(named).media > 0 ? named : undefined
  }

  /** The element that the page marks as its article's body, if Readability agrees. */
  private namedBody(core: Element): Element | undefined {
    const whole = this.main.get(core) ?? 0
    for (const selector of NAMED_BODIES) {
      const all = [...this.body.querySelectorAll(selector)]
      const named = all.findLast((each) => (this.main.get(each) ?? 0) >= whole * 0.8)
      if (named && whole > 0) return named
    }
    const only = this.onlyNamedBody()
    return only && whole < SHORTEST_POST * 2 ? only : undefined
  }

  /**
   * Readability looks for sentences, and misses a photograph, a comic or a poem. Those are looked for around the title.
   */
  private containerWithoutProse(core: Element): Element | undefined {
    const { title, sizes } = this
    if (!title || sizes.of(core).prose > 0) return undefined
    const { text, media } = sizes.of(title)
    const holders = selfAndAncestors(title).filter((each) => !each.matches('header, hgroup'))
    return (
      holders.find(
        (each) =>
          sizes.of(each).media > media || sizes.of(each).text - sizes.of(each).linked > text + SHORTEST_SENTENCE,
      ) ??
      title.closest(`${STORY}, main`) ??
      undefined
    )
  }

  /**
   * Readability may pick just the longest section of an article, so this climbs to the ancestor that has the other
   * sections too.
   */
  private widened(core: Element): Element {
    const boilerplate = new Boilerplate(this.main, this.sizes)
    const isInMain = core.closest(`article, ${MAIN}`) !== null
    let root = core
    for (let at = core; at.parentElement && at !== this.body; at = at.parentElement) {
      const hasTitle = this.title !== undefined && at.contains(this.title)
      if (at.matches(MAIN) || (hasTitle && at.matches(STORY) && this.sizes.of(at).prose > 0)) break
      const parent = at.parentElement
      const beside = (side: 'previousSibling' | 'nextSibling'): Element[] =>
        nodesBeside(at, side, parent)
          .filter(isElement)
          .filter((each) => !boilerplate.reasonFor(each))
      const [before, after] = [beside('previousSibling'), beside('nextSibling')]
      const continues = (part: Element): boolean => this.isMoreOfArticle(part, at, boilerplate)
      const opens = (part: Element): boolean => this.isIntroduction(part, boilerplate)
      if (!hasTitle && (before.some(opens) || [...before, ...after].some(continues))) root = parent
      else if (hasTitle && after.some(continues)) root = parent
      else if (
        isInMain &&
        !hasTitle &&
        this.proseAround(at, boilerplate) > this.sizes.of(root).prose * LEAST_PROSE_GAIN
      )
        root = parent
      else if (hasTitle && after.length > 0) break
    }
    return root
  }

  private proseOf(part: Element, boilerplate: Boilerplate): number {
    const extras = outermost(part, (each) => boilerplate.reasonFor(each) !== null)
    return extras.reduce((rest, extra) => rest - this.sizes.of(extra).prose, this.sizes.of(part).prose)
  }

  private proseAround(known: Element, boilerplate: Boilerplate): number {
    const others = [...(known.parentElement?.children ?? [])].filter(
      (each) =>
        each !== known && !boilerplate.reasonFor(each) && !each.matches(STORY) && !each.querySelector('article'),
    )
    return others.reduce((sum, each) => sum + this.proseOf(each, boilerplate), 0)
  }

  private isIntroduction(part: Element, boilerplate: Boilerplate): boolean {
    if (this.opening && part.contains(this.opening) && !part.contains(this.title ?? null)) return true
    const isBelowTitle = this.title !== undefined && (part.parentElement?.contains(this.title) ?? false)
    return isBelowTitle && this.proseOf(part, boilerplate) >= SHORTEST_POST * 3 && linkShare(this.sizes.of(part)) < 0.3
  }

  /** Whether `part` is a paragraph beside `known`, or another section made from the same template. */
  private isMoreOfArticle(part: Element, known: Element, boilerplate: Boilerplate): boolean {
    const size = this.sizes.of(part)
    if (!isBlock(part) || linkShare(size) > 0.5) return false
    if (/^(?:p|pre|blockquote|dl)$/.test(part.localName)) return size.prose > 0 && !known.contains(this.title ?? null)
    if (
      templateKeyOf(part) !== templateKeyOf(known) ||
      part.localName === 'article' ||
      part.querySelector('h1, article')
    )
      return false
    return this.proseOf(part, boilerplate) >= (templateKeyOf(part) === 'div.' ? SHORTEST_POST * 3 : SHORTEST_POST / 2)
  }
}

export interface FoundArticle {
  root: Element
  main: MainText
}

/**
 * Finds the element that holds a page's article. `title` is its heading, and `feedText` is the feed's version of it.
 */
export const findArticle = (body: Element, title: Element | undefined, feedText: string): FoundArticle =>
  new ArticleFinder(body, title, paragraphWith(body, feedText)).find()
