import { create } from 'zustand'

export type Panel = 'outline' | 'appearance'

/** The popover that is open under the article's header, if any. */
export const usePanel = create<{ open: Panel | null }>(() => ({ open: null }))

export const togglePanel = (panel: Panel): void =>
  usePanel.setState(({ open }) => ({ open: open === panel ? null : panel }))
export const closePanel = (): void => usePanel.setState({ open: null })
