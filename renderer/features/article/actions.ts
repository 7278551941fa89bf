import type { CommandId } from '../../../shared/commands'
import type { ArticleSummary } from '../../../shared/model'
import { forgetPlace } from '../../state/articles/reading-place'
import type { Action } from '../../state/commands/target'
import { useLibrary } from '../../state/library/store'
import { focusPane } from '../../state/navigation/focus'
import { columnCount } from '../../state/navigation/panes'
import { useNavigation } from '../../state/navigation/store'
import { findAgain } from './find/store'
import { togglePanel } from './header/panels'
import { useProgress } from './place/progress'
import { isArticleVisible } from './scrolling'

const inArticle =
  (work: () => void): Action =>
  ({ article }) =>
    article && isArticleVisible() && work

function toggleArticleOnly(): void {
  useNavigation.setState(({ isArticleAlone }) => ({ isArticleAlone: !isArticleAlone }))
  focusPane('article')
}

/** Lists the article's feed. If the article is open it stays open, so that Next and Previous reach its neighbours. */
function showFeed({ id, feedId }: ArticleSummary): void {
  useNavigation.setState(({ articleId }) => ({
    place: { kind: 'feed', id: feedId },
    picked: [],
    search: '',
    articleId: articleId === id ? id : null,
    isFromSearch: false,
    linkedFrom: null,
  }))
  focusPane('timeline')
}

export const readingActions = {
  findNext: inArticle(() => findAgain(1)),
  findPrevious: inArticle(() => findAgain(-1)),
  appearance: inArticle(() => togglePanel('appearance')),
  outline: (target) => useProgress.getState().headings.length > 0 && inArticle(() => togglePanel('outline'))(target),
  toggleArticleOnly: ({ article }) =>
    (useNavigation.getState().isArticleAlone || article) && columnCount() > 1 && toggleArticleOnly,
  showFeed: ({ article }) => article && useLibrary.getState().feeds.has(article.feedId) && (() => showFeed(article)),
  forgetPlace: ({ article }) => article && article.progress !== null && (() => forgetPlace(article.id)),
} satisfies Partial<Record<CommandId, Action>>
