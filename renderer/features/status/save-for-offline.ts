import type { FeedId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { changeSettings, useSettings } from '../../state/settings'
import { useStatus } from '../../state/status'
import { showToast } from '../../state/toasts'

export async function saveForOffline(feedIds?: FeedId[]): Promise<void> {
  if (useSettings.getState().downloadsPaused) changeSettings({ downloadsPaused: false })
  const { count } = await reader.saveForOffline({ feedIds })
  if (count === 0 && useStatus.getState().episodes.length === 0) showToast(t('offline.nothingMissing'))
}
