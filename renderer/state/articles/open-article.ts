import { create } from 'zustand'
import { messageOf } from '../../../shared/message-of'
import {
  NO_FEED,
  type Article,
  type ArticleId,
  type FeedId,
  type TextId,
  type TextVersion,
} from '../../../shared/model'
import { replaceArticle } from '../navigation/history'
import { useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { type Marks, withMarks } from './timeline'

interface OpenArticle {
  /** The previous article stays until the next has loaded. */
  article: Article | null
  /** The text version that the user chose, if any. */
  chosen: TextVersion | undefined
  /** How many edits back the text is: 0 for the current one. */
  earlier: number
  /** Set while showing the older text that a detached highlight was made on. */
  textId: TextId | undefined
  fetchingFullText: ArticleId | null
  failure: string | null
}

export const useArticle = create<OpenArticle>(() => ({
  article: null,
  chosen: undefined,
  earlier: 0,
  textId: undefined,
  fetchingFullText: null,
  failure: null,
}))

let latestRequest = 0
/** Marks made while the article loads. Its reply may predate them. */
let marksSince: Marks[] = []

export async function loadArticle(): Promise<void> {
  const request = ++latestRequest
  const { articleId: id, foundBy } = useNavigation.getState()
  marksSince = []
  if (id === null) return useArticle.setState({ article: null, failure: null })
  try {
    const { chosen, earlier, textId } = useArticle.getState()
    const article = await reader.getArticle({
      id,
      version: chosen,
      earlier: earlier || undefined,
      textId,
      search: foundBy ?? undefined,
    })
    if (request !== latestRequest) return
    // The saved link was merged into an article that the library already had.
    if (article.id !== id) replaceArticle(article.id)
    else useArticle.setState({ article: marksSince.reduce(withMarks, article), failure: null })
  } catch (error) {
    if (request === latestRequest) useArticle.setState({ article: null, failure: messageOf(error) })
  }
}

export function followSelection(): void {
  useNavigation.subscribe((now, before) => {
    if (now.articleId === before.articleId && now.foundBy === before.foundBy) return
    useArticle.setState({ chosen: undefined, earlier: 0, textId: undefined })
    void loadArticle()
  })
  // The article that was open at the last quit may have been removed since. That is not an error.
  void loadArticle().then(() => useArticle.getState().failure !== null && useNavigation.setState({ articleId: null }))
}

export function markOpenArticle(marks: Marks): void {
  const { articleId } = useNavigation.getState()
  if (articleId === null || !marks.ids.includes(articleId)) return
  marksSince.push(marks)
  useArticle.setState(({ article }) => ({ article: article?.id === articleId ? withMarks(article, marks) : article }))
}

export function reloadArticleIfOpen(ids: ArticleId[]): void {
  const { articleId } = useNavigation.getState()
  if (articleId !== null && ids.includes(articleId)) void loadArticle()
}

async function isKept({ id, starred, saved, later, tagIds, enclosures }: Article): Promise<boolean> {
  if (starred || saved || later || tagIds.length > 0 || enclosures.some((each) => each.saved !== 'no')) return true
  return (await reader.listHighlights({ articleId: id })).length > 0
}

/** Closes the open article if it has left the library with one of these feeds. A kept article outlives its feed. */
export async function closeArticleOf(removed: FeedId[]): Promise<void> {
  const { article } = useArticle.getState()
  if (!article || !removed.includes(article.feedId) || (await isKept(article))) return
  // The user may have opened another article in the meantime.
  if (useNavigation.getState().articleId === article.id) useNavigation.setState({ articleId: null })
}

async function choose(id: ArticleId, chosen: TextVersion): Promise<void> {
  if (useNavigation.getState().articleId !== id) return
  useArticle.setState({ chosen, earlier: 0, textId: undefined })
  await loadArticle()
}

/** Fetches the open article's page, even if that has been done before. */
export async function fetchFullText(from?: 'web-archive'): Promise<void> {
  const { article, fetchingFullText } = useArticle.getState()
  if (!article || fetchingFullText === article.id) return
  useArticle.setState({ fetchingFullText: article.id })
  await reader.fetchFullText({ id: article.id, ...(from && { from }) }).finally(() => {
    if (useArticle.getState().fetchingFullText === article.id) useArticle.setState({ fetchingFullText: null })
  })
  await choose(article.id, 'full')
}

/** A standalone saved page has no feed text to switch back to. */
export const hasOnlyFullText = ({ feedId, saved, hasFullText }: Article): boolean =>
  feedId === NO_FEED && saved && hasFullText

export async function toggleFullText(): Promise<void> {
  const { article } = useArticle.getState()
  if (article && !hasOnlyFullText(article))
    await (article.hasFullText ? choose(article.id, article.version === 'full' ? 'feed' : 'full') : fetchFullText())
}

export function showEarlierText(earlier: number): Promise<void> {
  useArticle.setState({ earlier, textId: undefined })
  return loadArticle()
}

/** `undefined` goes back to the current text. */
export function showText(textId: TextId | undefined): Promise<void> {
  useArticle.setState({ textId, earlier: 0 })
  return loadArticle()
}
