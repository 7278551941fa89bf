import { create } from 'zustand'
import { type Pane, useNavigation } from './store'

/** `Panes` moves the focus after rendering, since in a narrow window the pane may have been hidden until then. */
export const useFocusRequest = create<{ request: { target: Pane | 'search' } | null }>(() => ({ request: null }))

export function focusPane(pane: Pane, target: Pane | 'search' = pane): void {
  useNavigation.setState(({ isArticleAlone }) => ({ pane, isArticleAlone: isArticleAlone && pane === 'article' }))
  useFocusRequest.setState({ request: { target } })
}

export function focusTarget(target: Pane | 'search'): void {
  const element = document.querySelector<HTMLElement>(`[data-focus-target='${target}']`)
  element?.focus({ preventScroll: true })
  if (element instanceof HTMLInputElement) element.select()
}

let lastFocused: HTMLElement | undefined

export function followFocus(): void {
  document.addEventListener('focusin', ({ target }) => {
    if (target instanceof HTMLElement && target.matches('main :not([role=menu], [role=menuitem])')) lastFocused = target
  })
}

/** Moves the focus from the sidebar to the list, even if a menu or the palette has the focus for the moment. */
export function leaveSidebar(): void {
  if (lastFocused?.matches('[role=tree]')) focusPane('timeline')
}

const focusIsLost = (): boolean =>
  document.activeElement === document.body || !!document.activeElement?.closest('[inert]')

/** Call this after the focused element has gone, such as a dialog, menu, notice or hidden pane. */
export function restoreFocus(): void {
  if (document.querySelector('[role=dialog], [role=menu]')) return
  if (focusIsLost()) lastFocused?.focus({ preventScroll: true })
  if (focusIsLost()) focusTarget(useNavigation.getState().pane)
}
