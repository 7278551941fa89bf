import type { ReadingPlace } from '../../../../shared/reading'
import { useShownText } from '../text/shown-text'
import { lineTop, measurePlace, offsetOf } from './geometry'

interface Options {
  scroller: HTMLElement
  article: HTMLElement
  /** The viewport y coordinate at which the text ends. */
  textEnd: () => number
  /** The user has scrolled. */
  onMove: (place: ReadingPlace | null) => void
  /** What is in view may have changed, for any reason. */
  onChange: () => void
}

/**
 * Tracks the reading place in the open article, and keeps it still when the layout changes: pictures load, formulas are
 * typeset, the font or pane changes size, or the text is edited.
 */
export class PlaceKeeper {
  place: ReadingPlace | null = null
  /** Caches the place's offset, since matching its quote is too slow to repeat for every picture that loads. */
  private found: { place: ReadingPlace; text: string; offset: number | null } | undefined
  /** The last value seen or set, which distinguishes the user's scrolling from this class's own. */
  private scrollTop = 0
  private typography = ''

  constructor(
    private readonly options: Options,
    signal: AbortSignal,
  ) {
    const resizes = new ResizeObserver(() => this.hold())
    resizes.observe(options.article)
    resizes.observe(options.scroller)
    signal.addEventListener('abort', () => resizes.disconnect())
    options.scroller.addEventListener('scroll', () => this.onScroll(), { signal, passive: true })
  }

  goTo(place: ReadingPlace | null): void {
    this.place = place
    this.hold()
  }

  /** Makes the current scroll position the place, without calling `onMove`. */
  adopt(): void {
    const { scroller, textEnd, onChange } = this.options
    const { map } = useShownText.getState()
    const measured = map && measurePlace(scroller, map, textEnd())
    this.place = measured?.place ?? null
    if (map && measured) this.found = { ...measured, text: map.text }
    this.scrollTop = scroller.scrollTop
    onChange()
  }

  hold(): void {
    const { scroller, onChange } = this.options
    const top = this.wantedScrollTop()
    // Even a scroll to the same position would interrupt a smooth scroll.
    if (Math.abs(top - scroller.scrollTop) > 1) scroller.scrollTo({ top, behavior: 'instant' })
    this.scrollTop = scroller.scrollTop
    this.typography = this.currentTypography()
    onChange()
  }

  private wantedScrollTop(): number {
    const { place } = this
    const { scroller } = this.options
    const { map } = useShownText.getState()
    if (!place || !map) return 0
    if (this.found?.place !== place || this.found.text !== map.text)
      this.found = { place, text: map.text, offset: offsetOf(place, map.text) }
    const { offset } = this.found
    // The pane may be shorter than when the place was saved.
    const top = place.top < 0 || offset === 0 ? place.top : Math.min(place.top, scroller.clientHeight)
    const distance = offset === null ? Number.NaN : lineTop(scroller, map, offset) - top
    return Number.isFinite(distance) ? scroller.scrollTop + distance : place.fraction * scroller.scrollHeight
  }

  private currentTypography(): string {
    const { width, fontSize } = getComputedStyle(this.options.article)
    return `${width} ${fontSize} ${document.documentElement.dataset.font}`
  }

  private onScroll(): void {
    // When lines rewrap, the browser scrolls by itself. Put the place back.
    if (this.currentTypography() !== this.typography) return this.hold()
    const { scrollTop } = this.options.scroller
    if (scrollTop === this.scrollTop) return
    // The browser also scrolls to compensate for a picture that has loaded above.
    if (this.place && Math.abs(this.wantedScrollTop() - scrollTop) <= 1) return this.hold()
    this.adopt()
    this.options.onMove(this.place)
  }
}
