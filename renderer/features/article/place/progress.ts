import { create } from 'zustand'
import { useShownText } from '../text/shown-text'
import { shareRead } from './geometry'
import { firstIndex } from '../../../ui/first-index'

export interface Heading {
  element: HTMLElement
  text: string
  /** 0 for the highest level that the post uses. */
  depth: number
}

interface Progress {
  /** From 0 to 1; `null` for an article that is too short to need it. */
  share: number | null
  isTitleOutOfView: boolean
  /** The outline. It is empty unless the article is long and has several headings. */
  headings: Heading[]
  /** The index of the current section's heading, or -1. */
  section: number
}

export const useProgress = create<Progress>(() => ({ share: null, isTitleOutOfView: false, headings: [], section: -1 }))

/** The height, in screens, above which an article shows its progress and outline. */
const LONG_ARTICLE = 1.5
const MAX_OUTLINE_DEPTH = 2
const NONE: Heading[] = []
/** The permalink symbols that blog engines put beside a heading. */
const PERMALINK = /^[#¶§🔗]\s+|\s*[¶§🔗]$|\s+#$/gu

function headingsOf(prose: HTMLElement): Heading[] {
  const all = [
    ...prose.querySelectorAll<HTMLElement>(':is(h1, h2, h3, h4, h5, h6):not(blockquote *, table *, details *)'),
  ]
  const levels = [...new Set(all.map(({ tagName }) => tagName))].toSorted()
  const headings = all
    .map((element) => ({ element, text: labelOf(element), depth: levels.indexOf(element.tagName) }))
    .filter(({ text, depth }) => text && depth <= MAX_OUTLINE_DEPTH)
  return headings.length > 1 ? headings : NONE
}

function labelOf(heading: HTMLElement): string {
  const words = [...heading.childNodes].filter((node) => node.nodeName !== 'A' || node.textContent?.trim() !== '#')
  return words
    .map((node) => node.textContent)
    .join('')
    .trim()
    .replace(PERMALINK, '')
}

const outlines = new WeakMap<object, Heading[]>()

function shownHeadings(): Heading[] {
  const { map } = useShownText.getState()
  if (!map) return NONE
  const headings = outlines.get(map) ?? headingsOf(map.root)
  outlines.set(map, headings)
  return headings
}

export function updateProgress(scroller: HTMLElement, textEnd: number): void {
  const { top, height } = scroller.getBoundingClientRect()
  const isLong = scroller.scrollHeight > height * LONG_ARTICLE
  const headings = isLong ? shownHeadings() : NONE
  const isAhead = (at: number): boolean =>
    (headings[at] as Heading).element.getBoundingClientRect().top > top + height / 4
  useProgress.setState({
    share: isLong ? shareRead(scroller, textEnd) : null,
    isTitleOutOfView: (scroller.querySelector('.article-title')?.getBoundingClientRect().bottom ?? top) < top,
    headings,
    section: firstIndex(headings.length, isAhead) - 1,
  })
}
