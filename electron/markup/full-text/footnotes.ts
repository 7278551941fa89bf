const NOTE_ID = /fn|note|ftn/i
const LONGEST_NOTE = 10_000

const idOf = (anchor: Element): string => anchor.id || (anchor.getAttribute('name') ?? '')
const anchorsIn = (root: ParentNode): Element[] => [...root.querySelectorAll('[id], a[name]')]

/** The ids that links to footnotes lead to. Such a link is known by that id, or by being raised or in brackets. */
function targetsOf(root: ParentNode): string[] {
  const targets = [...root.querySelectorAll('a[href*="#"]')].flatMap((link) => {
    const id = link.getAttribute('href')?.split('#')[1] ?? ''
    const isRaised = link.parentElement?.localName === 'sup' || link.firstElementChild?.localName === 'sup'
    return NOTE_ID.test(id) || (isRaised ? /^\P{L}{1,5}$/u : /^\[\d+\]$/).test(link.textContent) ? [id] : []
  })
  return [...new Set(targets)].filter(Boolean)
}

/** A note's id is on the note, or on the number that it starts with. A mark in the text has words before it. */
function noteAt(anchor: Element): Element | null {
  if (anchor.matches('li, p, div, aside')) return anchor
  const block = anchor.closest('li, p, div, aside')
  const number = anchor.textContent.trim()
  const isFirst = block?.firstElementChild?.contains(anchor) && block.childNodes.length < 50
  return isFirst && number && block?.textContent.trimStart().startsWith(number) ? block : null
}

/** The markup of a page's footnotes, by id. */
export function footnotesOf(document: Document): Map<string, string> {
  const targets = new Set(targetsOf(document))
  const anchors = anchorsIn(document).filter((anchor) => targets.has(idOf(anchor)))
  const notes = new Map(anchors.map((anchor) => [idOf(anchor), noteAt(anchor)]))
  const numbers = new Map<Element, number>()
  for (const list of new Set(notes.values().map((note) => note?.parentElement)))
    for (const [place, item] of [...(list?.children ?? [])].entries()) numbers.set(item, place + 1)
  return new Map(
    [...notes].flatMap(([id, note]) => {
      if (!note) return []
      const isItem = note.tagName === 'LI'
      const html = isItem ? `<ol start="${numbers.get(note)}">${note.outerHTML}</ol>` : note.outerHTML
      return html.length <= LONGEST_NOTE ? [[id, html] as const] : []
    }),
  )
}

/** The notes that an article refers to but has lost: they may stand outside it, or in its footer. */
export function lostFootnotes(article: Element, notes: Map<string, string>): string {
  const kept = new Set(anchorsIn(article).map(idOf))
  const lost = targetsOf(article).flatMap((id) => (kept.has(id) ? [] : (notes.get(id) ?? [])))
  return lost.length > 0 ? `<hr>${lost.join('')}` : ''
}
