import { create } from 'zustand'
import type { ArticleId } from '../../../shared/model'
import type { ReadingPlace } from '../../../shared/reading'
import { type Place, samePlace } from './place'
import { type Navigation, useNavigation } from './store'

interface Position {
  articleId: ArticleId
  place: ReadingPlace | null
}

/** Where in an article to go, once it is on screen. */
type ScrollTarget = Position | { articleId: ArticleId; fragment: string }

/** What Back and Forward return to. */
interface HistoryEntry {
  navigation: Navigation
  position: Position | null
}

interface History {
  /** In both stacks, the nearest entry is last. */
  back: HistoryEntry[]
  forward: HistoryEntry[]
  scrollTarget: ScrollTarget | null
}

export type Direction = 'back' | 'forward'

const MAX_ENTRIES = 200

export const useHistory = create<History>(() => ({ back: [], forward: [], scrollTarget: null }))

let currentPosition = (): Position | null => null
let skipsHistory = false
/** True if the last change was to the search text. Typing a search makes one history entry. */
let isTyping = false

/** The open article registers a function here that returns its scroll position. */
export function setPositionSource(report: () => Position): void {
  currentPosition = report
}

export const clearScrollTarget = (): void => useHistory.setState({ scrollTarget: null })

function entryFor(navigation: Navigation): HistoryEntry {
  const position = currentPosition()
  return { navigation, position: position?.articleId === navigation.articleId ? position : null }
}

/** Adds a history entry. Call it before jumping within an article. */
export function pushHistory(navigation = useNavigation.getState()): void {
  useHistory.setState(({ back }) => ({ back: [...back, entryFor(navigation)].slice(-MAX_ENTRIES), forward: [] }))
}

function recordChange(now: Navigation, before: Navigation): void {
  const isSameView = samePlace(now.place, before.place)
  const isSameArticle = now.articleId === before.articleId
  const isSameSearch = now.search === before.search
  if (skipsHistory || (isSameView && isSameArticle && isSameSearch)) return
  const wasTyping = isTyping
  isTyping = isSameView && isSameArticle
  clearScrollTarget()
  // A list and the first article opened from it share one entry.
  const isFirstArticle =
    isSameView && isSameSearch && (before.articleId === null || wasTyping) && now.linkedFrom === null
  if (!isFirstArticle && !(isTyping && wasTyping)) pushHistory(before)
}

/** Replaces the open article without a history entry, which would only redirect Back to this article again. */
export function replaceArticle(articleId: ArticleId): void {
  skipsHistory = true
  useNavigation.setState({ articleId })
  skipsHistory = false
}

export const followHistory = (): void => void useNavigation.subscribe(recordChange)

/**
 * Returns a function that goes back or forward one entry, if there is one. Skips entries whose place no longer exists.
 */
export function historyStep(direction: Direction, exists: (place: Place) => boolean): (() => void) | undefined {
  const entries = useHistory.getState()[direction]
  const index = entries.findLastIndex(({ navigation: { place, picked } }) => [place, ...picked].every(exists))
  const entry = entries[index]
  if (!entry) return undefined
  return () => {
    const here = useNavigation.getState()
    const opposite = direction === 'back' ? 'forward' : 'back'
    const passed = [...useHistory.getState()[opposite], entryFor(here)]
    useHistory.setState({ [direction]: entries.slice(0, index), [opposite]: passed, scrollTarget: entry.position })
    const { place, articleId } = entry.navigation
    skipsHistory = true
    isTyping = false
    useNavigation.setState({
      ...entry.navigation,
      // Keep the same object: a new one would reload the list, and drop the rows that have been read.
      place: samePlace(place, here.place) ? here.place : place,
      isArticleAlone: here.isArticleAlone && articleId !== null,
    })
    skipsHistory = false
  }
}
