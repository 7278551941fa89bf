import './prose.css'
import './prose-blocks.css'
import './pictures.css'
import './technical.css'
import { lazy, type ReactNode, Suspense, useLayoutEffect, useRef, useState } from 'react'
import { readableAddress } from '../../../../shared/readable-host'
import { t } from '../../../../shared/translate'
import { useArticle } from '../../../state/articles/open-article'
import { useStatus } from '../../../state/status'
import { attempt } from '../../../state/toasts'
import { recoverPictures } from '../../../state/web-archive/look-ups'
import { WebArchiveButton } from '../../../state/web-archive/WebArchiveButton'
import { deferred } from '../../../ui/controls/deferred'
import { directionOf } from '../../../ui/format/direction'
import { shareText } from '../text/shown-text'
import { toneDownPictures } from './dark-pictures'
import { type Footnote, footnoteOf } from './footnotes'
import { typesetFormulas } from './formulas'
import { followLink, markStoredLinks } from './links'
import { enhanceCodeBlocks } from './code-blocks'
import { canEnlarge, offerEnlarging, replaceMissingPictures, showHoverTexts } from './pictures'

const EnlargedPicture = lazy(async () => ({ default: (await import('./EnlargedPicture')).EnlargedPicture }))
const FootnotePopover = deferred(async () => (await import('./FootnotePopover')).FootnotePopover)

function prepare(prose: HTMLElement): void {
  // Each paragraph takes its own direction, unless the author gave one.
  prose.dir = directionOf(prose.textContent) ?? 'auto'
  const blocks = [
    ...prose.querySelectorAll<HTMLElement>('p, li, h1, h2, h3, h4, h5, h6, figcaption, blockquote, dt, dd'),
  ]
  for (const block of blocks.filter((each) => each.closest('[dir]') === prose)) {
    const direction = directionOf(block.textContent)
    if (direction) block.dir = direction
  }
  // Blocks that can scroll sideways must be reachable by keyboard.
  for (const block of prose.querySelectorAll<HTMLElement>('pre, table')) block.tabIndex = 0
  for (const link of prose.querySelectorAll<HTMLAnchorElement>('a[href]:not([href^="#"], [title])'))
    link.title = readableAddress(link.href)
}

/** `html` has been sanitised by the engine. It is the only markup that the window takes from a feed. */
export function Prose({ html }: { html: string }): ReactNode {
  const container = useRef<HTMLDivElement>(null)
  const [enlarged, setEnlarged] = useState<HTMLImageElement | null>(null)
  const [note, setNote] = useState<Footnote | null>(null)
  const [missingPictures, setMissingPictures] = useState(0)
  const online = useStatus((status) => status.online)
  const url = useArticle(({ article }) => article?.url ?? null)
  useLayoutEffect(() => {
    const prose = container.current
    if (!prose) return undefined
    const listening = new AbortController()
    const { signal } = listening
    replaceMissingPictures(prose, signal, setMissingPictures)
    prose.addEventListener('load', offerEnlarging, { capture: true, signal })
    const enlarges = (event: Event): boolean => {
      if (!canEnlarge(event.target)) return false
      event.preventDefault()
      setEnlarged(event.target)
      return true
    }
    const follow = (event: MouseEvent): void => {
      const link = event.target instanceof Element ? event.target.closest('a') : null
      const href = link?.getAttribute('href')
      if (!link || !href || event.button > 1) return
      event.preventDefault()
      const footnote = footnoteOf(link, prose)
      if (footnote) setNote((open) => (open?.marker === link ? null : footnote))
      else attempt(followLink(href, event, prose))
    }
    prose.addEventListener('click', (event) => enlarges(event) || follow(event), { signal })
    prose.addEventListener('keydown', (event) => event.key === 'Enter' && enlarges(event), { signal })
    prose.addEventListener('auxclick', follow, { signal })
    prose.innerHTML = html
    toneDownPictures(prose, signal)
    prepare(prose)
    showHoverTexts(prose)
    enhanceCodeBlocks(prose, signal)
    attempt(typesetFormulas(prose, signal))
    attempt(markStoredLinks(prose))
    shareText(prose, signal)
    return () => {
      listening.abort()
      setNote(null)
      setMissingPictures(0)
    }
  }, [html])
  return (
    <>
      <div ref={container} className="prose" />
      {missingPictures > 0 && online && (
        <p className="article-note missing-text">
          {t('webArchive.picturesMissing')}{' '}
          <WebArchiveButton className="link-button" subject={{ url }} lookUp={recoverPictures} />
        </p>
      )}
      {note && <FootnotePopover note={note} onClose={() => setNote(null)} />}
      <Suspense>{enlarged && <EnlargedPicture picture={enlarged} onClose={() => setEnlarged(null)} />}</Suspense>
    </>
  )
}
