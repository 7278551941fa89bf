import { create } from 'zustand'

interface Find {
  /** What the bar finds: typed text, or the hits of the search that opened the article. `null` while it is closed. */
  source: 'typed' | 'search' | null
  typed: string
  /** The index of the current match. */
  chosen: number
  /** The bar reacts each time that one of these is set to a new object. */
  focusRequest: object | null
  stepRequest: { by: 1 | -1 } | null
}

export const useFind = create<Find>(() => ({
  source: null,
  typed: '',
  chosen: 0,
  focusRequest: null,
  stepRequest: null,
}))

export function openFind(): void {
  const selected = getSelection()?.anchorNode?.parentElement?.closest('.prose') ? getSelection()?.toString().trim() : ''
  useFind.setState(({ typed }) => ({ source: 'typed', typed: selected || typed, focusRequest: {} }))
}

export const closeFind = (): void =>
  useFind.setState({ source: null, chosen: 0, focusRequest: null, stepRequest: null })

/** With the bar closed, it opens with the words that were last typed. */
export function findAgain(by: 1 | -1): void {
  const { source, typed } = useFind.getState()
  if (source) useFind.setState({ stepRequest: { by } })
  else if (typed) useFind.setState({ source: 'typed' })
  else openFind()
}
