import { anchorIn } from './anchors'

/** 1, [12], (a), iv, *, † or "note 3". */
const MARKER = /^[[(（]?(?:\p{L}{0,4} ?\p{N}{1,3}\p{L}?|[a-z]|[ivx]{1,4}|[*†‡§¶]{1,3})[\])）]?$/iu
const HEADING = 'h1, h2, h3, h4, h5, h6'
/** A longer target is a section of the article, and not a footnote. */
const MAX_NOTE_LENGTH = 6000
/** Feeds put a line or two under the notes, such as where the post first appeared. */
const MAX_SIGN_OFF_LENGTH = 600

const precedes = (a: Node, b: Node): boolean => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) > 0

/** The start of the note, if this link is a footnote marker. Back-links point upwards, and so are excluded. */
function noteTarget(link: Element, prose: HTMLElement): HTMLElement | null {
  const href = link.getAttribute('href') ?? ''
  const isMarker = link.closest('sup') ?? link.querySelector('sup') ?? MARKER.test(link.textContent.trim())
  const target = isMarker && href.startsWith('#') ? anchorIn(prose, href.slice(1)) : null
  return target && precedes(link, target) && !target.closest(HEADING) && !target.matches('figure, table')
    ? target
    : null
}

interface Notes {
  /** Every note, in document order. */
  targets: HTMLElement[]
  /** The first note, if the notes are grouped at the end of the text. */
  foot: HTMLElement | undefined
}

const notesFound = new WeakMap<Node, Notes>()

const holderOf = (target: HTMLElement, prose: HTMLElement): Element =>
  target.closest('li, p, dd, td, aside, blockquote, section, div') ?? prose

function lengthAfter(target: HTMLElement, prose: HTMLElement): number {
  const rest = new Range()
  rest.selectNodeContents(prose)
  const holder = holderOf(target, prose)
  rest.setStartAfter(holder === prose ? target : holder)
  return rest.toString().trim().length
}

function findNotes(prose: HTMLElement): Notes {
  const pairs = [...prose.querySelectorAll('a[href^="#"]')].flatMap((link) => {
    const target = noteTarget(link, prose)
    return target ? [{ link, target }] : []
  })
  const targets = pairs.map(({ target }) => target).toSorted((a, b) => (precedes(a, b) ? -1 : 1))
  const [first] = targets
  const isMidText =
    first && pairs.some(({ link }) => precedes(first, link) && !targets.some((note) => note.contains(link)))
  const last = targets.at(-1)
  return { targets, foot: last && !isMidText && lengthAfter(last, prose) < MAX_SIGN_OFF_LENGTH ? first : undefined }
}

function notesOf(prose: HTMLElement): Notes {
  // The `prose` element is reused when the text changes, so the cache is keyed by its first child.
  const key = prose.firstChild ?? prose
  const notes = notesFound.get(key) ?? findNotes(prose)
  notesFound.set(key, notes)
  return notes
}

/** The first of the notes at the foot of an article. Notes between its paragraphs do not count. */
export const notesStart = (prose: HTMLElement): HTMLElement | undefined => notesOf(prose).foot

function rangeOfNote(target: HTMLElement, prose: HTMLElement): Range {
  const holder = holderOf(target, prose)
  const range = new Range()
  range.selectNodeContents(holder)
  // Hand-written pages may separate their notes with only line breaks.
  const others = notesOf(prose).targets.filter((other) => other !== target && holder.contains(other))
  const next = others.find((other) => precedes(target, other))
  if (holder !== target && (others.length > 0 || holder === prose)) range.setStartBefore(target)
  if (next) range.setEndBefore(next)
  return range
}

export interface Footnote {
  prose: HTMLElement
  marker: HTMLElement
  target: HTMLElement
  /** A copy of the note, without its link back to the text. */
  content: HTMLElement
}

export function footnoteOf(marker: HTMLElement, prose: HTMLElement): Footnote | null {
  const target = noteTarget(marker, prose)
  if (!target) return null
  const content = document.createElement('div')
  content.append(rangeOfNote(target, prose).cloneContents())
  for (const link of content.querySelectorAll('a[href^="#"]')) {
    const leadsTo = anchorIn(prose, link.getAttribute('href')?.slice(1) ?? '')
    if (!leadsTo || leadsTo.contains(marker) || link.textContent.includes('↩')) link.remove()
  }
  for (const copy of content.querySelectorAll('.copy-code')) copy.remove()
  for (const named of content.querySelectorAll('[id]')) named.removeAttribute('id')
  const { length } = content.textContent.trim()
  return length > 1 && length <= MAX_NOTE_LENGTH ? { prose, marker, target, content } : null
}
