import { Popover } from 'radix-ui'
import { type ReactNode, useCallback, useMemo, useRef } from 'react'
import { t } from '../../../../shared/translate'
import { attempt } from '../../../state/toasts'
import { directionOf } from '../../../ui/format/direction'
import { articleScroller } from '../scrolling'
import type { Footnote } from './footnotes'
import { followLink, jumpTo } from './links'

interface Props {
  note: Footnote
  onClose: () => void
}

export function FootnotePopover({ note: { prose, marker, target, content }, onClose }: Props): ReactNode {
  const anchor = useMemo(() => ({ current: marker }), [marker])
  const frame = useRef<HTMLDivElement>(null)
  const fill = useCallback(
    (holder: HTMLElement | null) => {
      if (!holder) return
      holder.replaceChildren(content)
      holder.onclick = holder.onauxclick = (event) => {
        const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href')
        if (!href || event.button > 1) return
        event.preventDefault()
        onClose()
        attempt(followLink(href, event, prose))
      }
    },
    [content, prose, onClose],
  )
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal container={document.querySelector('main')}>
        <Popover.Content
          ref={frame}
          className="popover footnote"
          aria-label={t('article.footnote')}
          sideOffset={10}
          collisionPadding={12}
          collisionBoundary={articleScroller()}
          hideWhenDetached
          onKeyDown={(event) => event.key === 'Escape' && event.stopPropagation()}
          // Clicks on the marker are left to `Prose`, which toggles the popover.
          onInteractOutside={(event) =>
            event.target instanceof Node && marker.contains(event.target) && event.preventDefault()
          }
          onOpenAutoFocus={(event) => {
            event.preventDefault()
            frame.current?.focus({ preventScroll: true })
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            if (document.activeElement === document.body) marker.focus({ preventScroll: true })
          }}
        >
          <div
            ref={fill}
            className="prose"
            dir={directionOf(content.textContent)}
            lang={prose.closest('[lang]')?.getAttribute('lang') ?? ''}
          />
          <button
            className="link-button"
            onClick={() => {
              onClose()
              jumpTo(target)
            }}
          >
            {t('article.goToNote')}
          </button>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
