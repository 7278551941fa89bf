import type { ReactNode } from 'react'
import { common } from '../../shared/strings/window'
import { DeferredOverlays } from '../dialogs/DeferredOverlays'
import { useLibrary } from '../library/store'
import { DropZone } from '../opml/DropZone'
import { Panes } from '../panes/Panes'
import { Player } from '../player/Player'
import { Banners } from '../status/Banners'
import { FirstRun } from '../subscribe/FirstRun'
import { Toasts } from '../toasts/Toasts'

export function App(): ReactNode {
  const isEmpty = useLibrary(({ feeds, folders, counts }) => feeds.size + folders.length + counts.starred === 0)
  return (
    <>
      <main className="window">
        <h1 className="visually-hidden">{common.appName}</h1>
        <Banners />
        {isEmpty ? <FirstRun /> : <Panes />}
        <Player />
        <DropZone />
      </main>
      <Toasts />
      <DeferredOverlays />
    </>
  )
}
