import { type RefObject, useEffectEvent, useLayoutEffect, useRef } from 'react'
import type { Article } from '../../../../shared/model'
import { placeIn, savePlace, savePlaceNow } from '../../../state/articles/reading-place'
import { setPositionSource, clearScrollTarget, useHistory } from '../../../state/navigation/history'
import { notesStart } from '../prose/footnotes'
import { showAnchor } from '../prose/links'
import { revealSpan } from '../text/reveal'
import { useShownText } from '../text/shown-text'
import { PlaceKeeper } from './place-keeper'
import { updateProgress } from './progress'

/** People read footnotes as they go, so for progress the text ends where the footnotes begin. */
function textEnd(article: HTMLElement): number {
  const prose = useShownText.getState().map?.root
  return (prose && notesStart(prose)?.getBoundingClientRect().top) ?? (prose ?? article).getBoundingClientRect().bottom
}

/** Opens an article at the right place, and records where the user leaves it. */
export function usePlace(article: Article, view: RefObject<HTMLElement | null>): void {
  const { id, html, hits } = article
  const keeper = useRef<PlaceKeeper>(null)
  const savedPlace = useEffectEvent(() => placeIn(article))
  const scrollTarget = useHistory((history) => history.scrollTarget)

  useLayoutEffect(() => {
    const element = view.current
    const scroller = element?.parentElement
    if (!element || !scroller) return undefined
    const shown = new AbortController()
    const own = new PlaceKeeper(
      {
        scroller,
        article: element,
        textEnd: () => textEnd(element),
        onMove: (place) => savePlace(id, place),
        onChange: () => updateProgress(scroller, textEnd(element)),
      },
      shown.signal,
    )
    own.place = savedPlace()
    keeper.current = own
    setPositionSource(() => ({ articleId: id, place: own.place }))
    window.addEventListener('pagehide', savePlaceNow, { signal: shown.signal })
    return () => {
      shown.abort()
      savePlaceNow()
    }
  }, [id, view])

  // oxlint-disable-next-line react/exhaustive-deps -- a changed text moves the place
  useLayoutEffect(() => keeper.current?.hold(), [html])

  const showFirstHit = useEffectEvent(() => {
    if (!hits?.spans[0]) return
    keeper.current?.goTo(null)
    revealSpan(hits.spans[0])
    keeper.current?.adopt()
  })
  // oxlint-disable-next-line react/exhaustive-deps -- once for each search, however often the article is read again
  useLayoutEffect(() => showFirstHit(), [hits?.search])

  useLayoutEffect(() => {
    if (scrollTarget?.articleId !== id) return
    clearScrollTarget()
    if ('place' in scrollTarget) {
      keeper.current?.goTo(scrollTarget.place)
      if (!hits?.spans.length) savePlace(id, scrollTarget.place)
    } else if (showAnchor(scrollTarget.fragment)) keeper.current?.adopt()
  }, [id, scrollTarget, hits])
}
