import {
  classPattern,
  classWordsOf,
  HEADINGS,
  isElement,
  lineOf,
  nodesBeside,
  outermost,
  selfAndAncestors,
} from './dom'
import { hasIdOfHeading } from './boilerplate'
import { Sizes } from './sizes'
import { sharedSubject } from './word-overlap'

const NEXT_STORY = classPattern('next (?:story|article|post|up)|(?:up|read) next|infinite (?:scroll|article|post)s?')
const SHORTEST_STORY = 300
const MAX_SHARED_SUBJECT = 0.1

/** Removes the stories that a news site sets below its article, to keep the reader scrolling. */
export function removeOtherStories(body: Element, title: Element): void {
  const sizes = new Sizes()
  const isNamed = (part: Element): boolean => NEXT_STORY.test(classWordsOf(part)) && sizes.of(part).headings > 0
  let prose = 0
  for (const part of nodesBeside(title, 'nextSibling', body).filter(isElement)) {
    // Before the article's text, such a class belongs to the list that contains the article itself.
    if (prose >= SHORTEST_STORY) for (const story of isNamed(part) ? [part] : outermost(part, isNamed)) story.remove()
    prose += sizes.of(part).prose
  }

  const own = selfAndAncestors(title).find((part) => sizes.of(part).prose >= SHORTEST_STORY)
  if (title.localName !== 'h1' || !own?.parentElement || own === body) return
  const opening = lineOf(own).slice(0, 2000)
  for (const part of nodesBeside(own, 'nextSibling', own.parentElement).filter(isElement)) {
    // Some authors head each section with an `h1`, but a section keeps to the subject, or has an anchor.
    const isStory = part.querySelector(HEADINGS)?.localName === 'h1' && !hasIdOfHeading(part)
    if (isStory && sharedSubject(opening, part.textContent) <= MAX_SHARED_SUBJECT) part.remove()
  }
}
