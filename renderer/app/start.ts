import type { ReaderEvent } from '../../shared/events'
import { setLocale } from '../../shared/strings/window-locale'
import { followSelection } from '../article/store'
import { listenForKeys } from '../commands/keyboard'
import { startMinuteClock } from '../format/now'
import { warmUpFormatters } from '../format/warm-up'
import { leaveMissingPlace } from '../library/places'
import { setLibrary } from '../library/store'
import { useMoves } from '../moves/store'
import { followFocus } from '../panes/focus'
import { reader } from '../reader'
import { followAppearance } from '../settings/appearance'
import { useSettings } from '../settings/store'
import { useStatus } from '../status/store'
import { askAboutHandovers } from '../subscribe/handovers'
import { followView } from '../timeline/paging'
import { attempt } from '../toasts/store'
import { handleEvent } from './events'
import { useAppInfo } from './info'

async function loadAppInfo(): Promise<void> {
  const info = await reader.getAppInfo()
  useAppInfo.setState(info)
  setLocale(info.locale)
  warmUpFormatters()
}

const afterNextFrame = (act: () => void): void => void requestAnimationFrame(() => setTimeout(act))

/** Fills the stores in one round of requests, and keeps them in step with the engine from then on. */
export async function start(): Promise<void> {
  // An event may be newer than a reply that is still waiting for the others, so it is applied after them.
  const early: ReaderEvent[] = []
  let deliver = (event: ReaderEvent): void => void early.push(event)
  reader.onEvent((event) => deliver(event))

  const [, settings, feeds, folders, searches, counts, moves, status] = await Promise.all([
    loadAppInfo(),
    reader.getSettings(),
    reader.listFeeds(),
    reader.listFolders(),
    reader.listSavedSearches(),
    reader.getCounts(),
    reader.listMoves(),
    reader.getStatus(),
  ])

  useSettings.setState(settings)
  useStatus.setState(status)
  useMoves.setState({ moves })
  setLibrary({ feeds, folders, searches, counts })
  leaveMissingPlace()

  followAppearance()
  // The first list starts the archive's threads, which would slow the first frame down.
  afterNextFrame(followView)
  afterNextFrame(followSelection)
  followFocus()
  listenForKeys()
  startMinuteClock()
  deliver = handleEvent
  early.forEach(handleEvent)
  attempt(askAboutHandovers())
}
