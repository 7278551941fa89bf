import type { ReaderEvent } from '../../shared/events'
import type { Settings } from '../../shared/settings'
import { SECOND } from '../../shared/time'
import { currentLanguage, number, t } from '../../shared/translate'
import { askAboutHandovers } from '../features/subscribe/handovers'
import { useStatus, useSync } from '../state/status'
import { useAppInfo } from '../state/app-info'
import { checkForHighlights } from '../state/articles/highlights'
import { followSelection } from '../state/articles/open-article'
import { followView } from '../state/articles/paging'
import { defineActions } from '../state/commands/run'
import { findKeyring } from '../state/keyring'
import { compareNames } from '../state/library/outline'
import { leaveMissingPlace } from '../state/library/places'
import { changeFeeds, setLibrary, useLibrary } from '../state/library/store'
import { useMoves } from '../state/moves'
import { followFocus } from '../state/navigation/focus'
import { followHistory } from '../state/navigation/history'
import { reader } from '../state/reader'
import { useSettings } from '../state/settings'
import { useStartup } from '../state/startup'
import { attempt } from '../state/toasts'
import { allowDeferred, loadDeferred } from '../ui/controls/deferred'
import { age, startMinuteClock } from '../ui/format/dates'
import { actions } from './actions'
import { handleEvent } from './events'
import { listenForKeys } from './keyboard'
import { adoptLanguage, pageLanguage } from '../state/language'

async function loadLanguage(onLanguage: () => void): Promise<void> {
  await adoptLanguage(pageLanguage())
  onLanguage()
  // The first use of a formatter loads locale data, which is best done while the library is still opening.
  number(0)
  t('sidebar.unread', { count: 0 })
  compareNames('a', 'b')
}

async function loadAppInfo(onLanguage: () => void): Promise<void> {
  const [info] = await Promise.all([reader.getAppInfo(), loadLanguage(onLanguage)])
  useAppInfo.setState(info)
  if (info.language.locale !== currentLanguage().locale) await adoptLanguage(info.language)
}

function applyAppearance({ theme, font, textSize, lineWidth }: Settings): void {
  const { dataset, style } = document.documentElement
  dataset.theme = theme
  dataset.font = font
  style.setProperty('--reading-size', `${textSize}px`)
  style.setProperty('--reading-width', `${lineWidth}em`)
}

function followAppearance(): void {
  document.documentElement.dataset.platform = useAppInfo.getState().platform
  applyAppearance(useSettings.getState())
  useSettings.subscribe(applyAppearance)
}

const afterNextFrame = (act: () => void): void => void requestAnimationFrame(() => setTimeout(act))

async function loadSubscriptions(onLanguage: () => void): Promise<void> {
  const [, feeds, folders, searches, tags] = await Promise.all([
    loadAppInfo(onLanguage),
    reader.listFeeds(),
    reader.listFolders(),
    reader.listSavedSearches(),
    reader.listTags(),
  ])
  setLibrary({ feeds, folders, searches, tags, counts: useLibrary.getState().counts })
  leaveMissingPlace()
}

/** Fills each store as its reply comes, and keeps them in step with the engine from then on. */
export async function start(onLanguage = (): void => {}): Promise<void> {
  // Queue events until all the first replies are in, or an older reply could overwrite a newer event. Upgrade progress
  // is handled at once, because the replies wait for the upgrade.
  const early: ReaderEvent[] = []
  let deliver = (event: ReaderEvent): void => void early.push(event)
  reader.onEvent((event) => (event.type === 'upgrade' ? handleEvent(event) : deliver(event)))

  followFocus()
  const overdue = setTimeout(() => useStartup.setState({ isSlow: true }), SECOND)

  await Promise.all([
    loadSubscriptions(onLanguage),
    reader.getSettings().then((settings) => useSettings.setState(settings)),
    reader.getCounts().then((counts) => changeFeeds({ changed: [], removed: [], counts })),
    reader.listMoves().then((moves) => useMoves.setState({ moves })),
    reader.getStatus().then((status) => useStatus.setState(status)),
  ])
  // Without subscriptions, highlights decide whether this is a first run.
  if (useLibrary.getState().feeds.size === 0) await checkForHighlights()
  else afterNextFrame(() => attempt(checkForHighlights()))
  clearTimeout(overdue)
  useStartup.setState({ isReady: true })

  followAppearance()
  // The first list starts the storage threads, which would delay the first frame.
  afterNextFrame(followView)
  afterNextFrame(allowDeferred)
  afterNextFrame(followSelection)
  // Warm up the date formatter after the first frame: it is slow to create, and the sidebar does not need it.
  afterNextFrame(() => age(0, Date.now()))
  afterNextFrame(() => setTimeout(loadDeferred, SECOND))
  afterNextFrame(() => setTimeout(findKeyring, SECOND))
  followHistory()
  defineActions(actions)
  listenForKeys()
  startMinuteClock()
  deliver = handleEvent
  early.forEach(handleEvent)
  attempt(askAboutHandovers())
  attempt(reader.getSync().then((sync) => useSync.setState({ sync })))
}
