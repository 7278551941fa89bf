import { HEADINGS, lineOf, paragraphOf } from './dom'
import { Sizes } from './sizes'

const INVISIBLE =
  'script:not([type^="math/tex"], [src*="//gist."]), style, template, dialog, [role="dialog"], [role="alertdialog"], select, body link'
const SHORTEST_TEXT = 500

/** React streams parts of a page after the rest, and a script moves each to the place of its template. */
function placeStreamedParts(document: Document): void {
  const places = new Map([...document.querySelectorAll('template[id]')].map((place) => [place.id.slice(2), place]))
  for (const part of document.querySelectorAll('div[hidden][id^="S:"]')) {
    const place = places.get(part.id.slice(2))
    if (place && !part.contains(place)) place.replaceWith(...part.childNodes)
    else part.removeAttribute('hidden')
  }
}

/** Forums and other applications serve their text in `noscript`. */
function revealFallback({ body }: Document): void {
  const sizes = new Sizes()
  for (const fallback of body.querySelectorAll('noscript')) {
    const { prose } = sizes.of(fallback)
    if (prose > Math.min(SHORTEST_TEXT, sizes.of(body).prose / 2) && fallback.querySelector('h1, article, main'))
      fallback.replaceWith(...fallback.childNodes)
  }
}

/** Longer forms are kept, because some sites put the whole page in one. */
const LONGEST_FORM = 1000

function removeForms({ body }: Document): void {
  const sizes = new Sizes()
  for (const form of body.querySelectorAll('form')) {
    const { text, fields, prose } = sizes.of(form)
    if (text < LONGEST_FORM && (fields > 0 || prose === 0) && !form.querySelector('h1, article, pre')) form.remove()
  }
}

/** A page may have a block once for each size of screen, and a style sheet that shows one. */
function removeResponsiveCopies({ body }: Document): void {
  const sizes = new Sizes()
  for (const block of body.querySelectorAll('div[class]')) {
    const previous = block.previousElementSibling
    const { prose, text } = sizes.of(block)
    if (
      previous?.localName !== 'div' ||
      prose === 0 ||
      sizes.of(previous).text !== text ||
      previous.className === block.className
    )
      continue
    if (lineOf(previous) === lineOf(block) && !previous.matches('[hidden], [style*="none"]')) block.remove()
  }
}

/** Tabs need a script, so each panel is shown, under its tab's label. */
function labelTabs(document: Document): void {
  const panels = new Map([...document.querySelectorAll('[role="tabpanel"][id]')].map((panel) => [panel.id, panel]))
  for (const tab of document.querySelectorAll('[role="tab"][aria-controls]')) {
    const panel = panels.get(tab.getAttribute('aria-controls') ?? '')
    if (!panel || !lineOf(tab) || tab.contains(panel) || tab.closest(HEADINGS) || tab.querySelector(HEADINGS)) continue
    panel.removeAttribute('hidden')
    panel.prepend(paragraphOf(document, 'b', lineOf(tab)))
    tab.remove()
  }
}

/** Reduces a page to what a visitor would see in a browser. */
export function tidyPage(document: Document): void {
  placeStreamedParts(document)
  for (const invisible of document.querySelectorAll(INVISIBLE)) if (!invisible.querySelector('main')) invisible.remove()
  revealFallback(document)
  removeForms(document)
  removeResponsiveCopies(document)
  labelTabs(document)
}
