import {
  Bookmark,
  BookOpen,
  Clock,
  CheckCheck,
  CloudOff,
  EyeOff,
  Folder,
  RefreshCw,
  Rss,
  Search,
  Star,
  Sun,
  Tag,
  TriangleAlert,
} from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useCallback, useEffect } from 'react'
import type { Scope } from '../../../shared/contract'
import type { Status } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { showView } from '../../state/articles/paging'
import { showsOnlyUnread } from '../../state/articles/query'
import { useTimeline } from '../../state/articles/timeline'
import { focusPane, restoreFocus } from '../../state/navigation/focus'
import { useNavigation } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { changeSettings } from '../../state/settings'
import { useStatus } from '../../state/status'
import { useReply } from '../../state/use-reply'
import { EmptyState } from '../../ui/controls/EmptyState'
import { logicalKey } from '../../ui/controls/window-direction'

const icons = {
  today: Sun,
  unread: CheckCheck,
  starred: Star,
  halfRead: BookOpen,
  later: Clock,
  saved: Bookmark,
  search: Search,
  tag: Tag,
  folder: Folder,
  feed: Rss,
  hidden: EyeOff,
  checking: RefreshCw,
  offline: CloudOff,
}

function whyEmpty(scope: Scope, { online, refresh }: Status, hasHadPosts: boolean): keyof typeof icons {
  if (scope.search) return 'search'
  if (scope.tagId !== undefined || scope.anyTagIds) return 'tag'
  if (scope.view === 'starred' || scope.view === 'halfRead') return scope.view
  if (scope.view === 'later' || scope.view === 'saved') return scope.view
  if (!online) return 'offline'
  if (refresh) return 'checking'
  if (showsOnlyUnread(scope)) return 'unread'
  if (scope.view === 'today') return 'today'
  if (hasHadPosts) return 'hidden'
  return scope.folderId === undefined ? 'feed' : 'folder'
}

function handleKey(event: KeyboardEvent): void {
  const key = logicalKey(event)
  if (key === 'Back') focusPane('sidebar')
  else if (key === 'Escape') useNavigation.setState({ search: '' })
}

/** Shown instead of an empty list. It handles the list's keys for leaving the pane and clearing the search. */
export function EmptyTimeline(): ReactNode {
  const scope = useTimeline(({ query }) => query?.scope)
  const failure = useTimeline((timeline) => timeline.failure)
  const feedId = scope?.feedId
  const feed = useReply(
    useCallback(async () => (feedId === undefined ? null : reader.getFeed({ feedId })), [feedId]),
  ).value
  const hasHadPosts = feed?.id === feedId && typeof feed?.newestPostAt === 'number'
  const reason = useStatus((status) => scope && whyEmpty(scope, status, hasHadPosts))
  useEffect(() => {
    restoreFocus()
    return restoreFocus
  }, [])
  return (
    <div className="list-frame" role="presentation" tabIndex={-1} data-focus-target="timeline" onKeyDown={handleKey}>
      {failure !== null && (
        <EmptyState icon={TriangleAlert} title={t('timeline.failed')} text={failure} role="alert">
          <button className="button" onClick={() => showView()}>
            {t('common.tryAgain')}
          </button>
        </EmptyState>
      )}
      {failure === null && reason && (
        <EmptyState
          icon={icons[reason]}
          title={t(`timeline.empty.${reason}.title`)}
          text={t(`timeline.empty.${reason}.text`)}
        >
          {scope?.unreadOnly && (
            <button className="button" onClick={() => changeSettings({ unreadOnly: false })}>
              {t('timeline.showRead')}
            </button>
          )}
        </EmptyState>
      )}
    </div>
  )
}
