import { type ReactNode, useEffect } from 'react'
import { t } from '../../shared/translate'
import { Banners } from '../features/status/Banners'
import { Opening } from '../features/status/Opening'
import { Toasts } from '../features/toasts/Toasts'
import { useHighlighting } from '../state/articles/highlights'
import { useContextMenu } from '../state/commands/context-menu'
import { useDialogs } from '../state/dialogs/store'
import { useLibrary } from '../state/library/store'
import { useStartup } from '../state/startup'
import { deferred } from '../ui/controls/deferred'
import { Panes } from './panes/Panes'
import { useLanguage } from '../state/language'

const FirstRun = deferred(async () => (await import('../features/subscribe/FirstRun')).FirstRun)
const Player = deferred(async () => (await import('../features/article/player/Player')).Player)
const DropZone = deferred(async () => (await import('../features/importing/DropZone')).DropZone)
const SyncNotices = deferred(async () => (await import('../features/sync/SyncNotices')).SyncNotices)
const TaskProgress = deferred(async () => (await import('../features/exports/TaskProgress')).TaskProgress)
const Overlays = deferred(async () => (await import('./Overlays')).Overlays)

function Content(): ReactNode {
  const { isReady, isSlow, hadPanes, upgrade } = useStartup()
  const isEmpty = useLibrary(
    ({ feeds, folders, tags, counts }) =>
      feeds.size + folders.length + tags.length + counts.starred + counts.saved + counts.later === 0,
  )
  const hasHighlights = useHighlighting(({ hasAny }) => hasAny)
  const hasPanes = !isEmpty || hasHighlights || (hadPanes && !isReady)
  useEffect(() => void useStartup.setState({ hadPanes: hasPanes }), [hasPanes])
  // Empty panes that stayed would look like a lost library, and their buttons do nothing yet.
  if (!isReady && (isSlow || upgrade)) return <Opening upgrade={upgrade} />
  if (hasPanes) return <Panes />
  return isReady && <FirstRun />
}

export function App(): ReactNode {
  useLanguage()
  const isReady = useStartup((startup) => startup.isReady)
  const hasDialog = useDialogs(({ current }) => current !== null)
  const hasMenu = useContextMenu(({ menu }) => menu !== null)
  return (
    <>
      <main className="window">
        <h1 className="visually-hidden">{t('common.appName')}</h1>
        <Banners />
        <SyncNotices />
        <Content />
        {isReady && <Player />}
        <DropZone />
      </main>
      <Toasts>
        <TaskProgress />
      </Toasts>
      {(hasDialog || hasMenu) && <Overlays />}
    </>
  )
}
