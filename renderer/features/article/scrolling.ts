export const articleScroller = (): HTMLElement | null => document.querySelector('[data-focus-target=article]')

/** Pages overlap by a few lines, so that the user keeps their place. */
const PAGE = 0.88
/** Within this distance of the bottom, the article counts as ended: only its margin is left. */
const MARGIN = 48

export const isArticleVisible = (): boolean => articleScroller()?.closest('[inert]') === null

/** Scrolls by a page. Returns false at the end of the article. */
export function turnPage(direction: 1 | -1): boolean {
  const element = articleScroller()
  if (!element) return false
  const { scrollTop, clientHeight, scrollHeight } = element
  if (direction === 1 && scrollTop + clientHeight >= scrollHeight - MARGIN) return false
  const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth'
  element.scrollBy({ top: direction * clientHeight * PAGE, behavior })
  return true
}
