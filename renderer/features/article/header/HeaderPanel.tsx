import { DropdownMenu, Popover } from 'radix-ui'
import { type ReactNode, useMemo } from 'react'
import { t } from '../../../../shared/translate'
import { AppearanceSettings } from '../../../state/AppearanceSettings'
import { restoreFocus } from '../../../state/navigation/focus'
import { pushHistory } from '../../../state/navigation/history'
import { useProgress } from '../place/progress'
import { jumpTo } from '../prose/links'
import { articleScroller } from '../scrolling'
import { closePanel, type Panel } from './panels'

const buttonOf = (panel: Panel): HTMLElement | null => document.querySelector(`[data-panel=${panel}]`)

type Frame = Pick<
  Popover.PopoverContentProps,
  'align' | 'sideOffset' | 'collisionPadding' | 'aria-label' | 'onInteractOutside' | 'onCloseAutoFocus'
>

const frame = (panel: Panel): Frame => ({
  align: 'end',
  sideOffset: 6,
  collisionPadding: 8,
  'aria-label': t(`command.${panel}`),
  // Let the panel's button close it. Otherwise this event would close it and the click would reopen it.
  onInteractOutside(event: Event): void {
    if (event.target instanceof Node && buttonOf(panel)?.contains(event.target)) event.preventDefault()
  },
  onCloseAutoFocus(event: Event): void {
    event.preventDefault()
    restoreFocus()
  },
})

function goToTop(): void {
  pushHistory()
  articleScroller()?.scrollTo({ top: 0 })
}

/** Waits a frame, because the menu focuses itself when it opens. */
function focusOnce(item: HTMLElement | null): void {
  if (item) requestAnimationFrame(() => item.focus())
}

function Outline(): ReactNode {
  const { headings, section } = useProgress()
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closePanel}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="outline-anchor" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={document.querySelector('main')}>
        <DropdownMenu.Content
          {...frame('outline')}
          className="popover outline"
          aria-labelledby={undefined}
          // Letters jump to a heading here, and must not run commands.
          onKeyDown={(event) => event.stopPropagation()}
        >
          <DropdownMenu.Item className="muted" onSelect={goToTop}>
            {t('article.toTop')}
          </DropdownMenu.Item>
          {headings.map(({ element, text, depth }, index) => (
            <DropdownMenu.Item
              key={`${index} ${text}`}
              ref={index === section ? focusOnce : undefined}
              dir="auto"
              data-depth={depth}
              aria-current={index === section && 'location'}
              onSelect={() => jumpTo(element)}
            >
              {text}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

function focusChosenTheme(event: Event): void {
  event.preventDefault()
  if (event.target instanceof Element) event.target.querySelector<HTMLElement>(':checked')?.focus()
}

function Appearance(): ReactNode {
  const anchor = useMemo(() => ({ current: buttonOf('appearance') ?? document.body }), [])
  return (
    <Popover.Root open onOpenChange={closePanel}>
      <Popover.Anchor virtualRef={anchor} />
      <Popover.Portal container={document.querySelector('main')}>
        <Popover.Content
          {...frame('appearance')}
          className="popover appearance stack"
          onOpenAutoFocus={focusChosenTheme}
        >
          <AppearanceSettings />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

export const HeaderPanel = ({ panel }: { panel: Panel }): ReactNode =>
  panel === 'outline' ? <Outline /> : <Appearance />
