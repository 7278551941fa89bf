import type { Request } from '../../shared/contract'
import type { Settings } from '../../shared/settings'
import { t } from '../../shared/translate'
import { delayPictureCap } from '../articles/picture-cap'
import { applyRetention } from '../articles/retention'
import type { Context } from './context'
import { requestAddress } from '../http/addresses'
import { prepareProxy } from './proxy-login'
import { reschedule } from '../polling/record-check'
import { Refusal } from '../runtime/refusal'
import { subscriptions } from '../storage/catalogue/feeds'

function listAddress(typed: string | null): string | null {
  if (!typed?.trim()) return null
  const url = requestAddress(typed)
  if (!url) throw new Refusal(t('library.badListAddress'))
  return url
}

function archiveAddress(typed: string): string {
  const url = requestAddress(typed)
  if (!url) throw new Refusal(t('reading.addressMalformed'))
  return url
}

export async function updateSettings(
  { catalogue, articles, secrets, http, emit }: Context,
  request: Request<'updateSettings'>,
): Promise<Settings> {
  const { changes, proxy, intervalMinutes } = request
  const saveProxy = proxy === undefined ? null : await prepareProxy(secrets, proxy)
  await catalogue.change((tx) => {
    const before = tx.settings()
    if (request.pictureCapMegabytes !== undefined) delayPictureCap(tx, request.pictureCapMegabytes)
    tx.saveSettings({
      ...request,
      ...(changes && {
        changes: { shortUrl: listAddress(changes.shortUrl), hourlyUrl: listAddress(changes.hourlyUrl) },
      }),
      ...(request.webArchiveUrl !== undefined && { webArchiveUrl: archiveAddress(request.webArchiveUrl) }),
      proxy: undefined,
    })
    saveProxy?.(tx)
    if (intervalMinutes && intervalMinutes !== before.intervalMinutes) {
      for (const { id } of subscriptions(tx)) reschedule(tx, id)
    }
  })
  emit({ type: 'settings', settings: catalogue.settings() })
  if (saveProxy) http.proxyChanged()
  // The setting is already saved, so the call must succeed. The store reports a failed write, and upkeep retries.
  if (request.keepReadDays !== undefined) await applyRetention({ catalogue, articles }).catch(() => {})
  return catalogue.settings()
}
