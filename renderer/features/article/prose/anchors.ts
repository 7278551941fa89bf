import { localId } from '../../../../shared/local-addresses'
import { percentDecoded } from '../../../../shared/percent-decode'

const withId = (prose: HTMLElement, ids: string[]): HTMLElement | null =>
  prose.querySelector(ids.map((id) => `[id="${CSS.escape(id)}"]`).join())

/** The element that a link within an article leads to. */
export const anchorIn = (prose: HTMLElement, fragment: string): HTMLElement | null =>
  withId(prose, [fragment, percentDecoded(fragment)])

/** The element that a link from another post leads to. Its fragment is the id that the element has on the web. */
export const anchorFromWeb = (prose: HTMLElement, fragment: string): HTMLElement | null =>
  withId(prose, [fragment, percentDecoded(fragment)].map(localId))
