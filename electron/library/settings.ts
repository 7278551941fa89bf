import type { Request } from '../../shared/contract'
import type { Settings } from '../../shared/settings'
import { libraryWords } from '../../shared/strings/library'
import type { Context } from '../context'
import { webAddress } from '../http/addresses'
import { reschedule } from '../polling/record-check'
import { Refusal } from '../refusal'
import { subscriptions } from './feeds'

function listAddress(typed: string | null): string | null {
  if (!typed?.trim()) return null
  const url = webAddress(typed)
  if (!url) throw new Refusal(libraryWords.badListAddress)
  return url
}

function proxyAddress(typed: string | null): string | null {
  const text = typed?.trim()
  if (!text) return null
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  if (!url?.hostname || url.username || !/^(https?|socks[45]?):$/.test(url.protocol))
    throw new Refusal(libraryWords.badProxy)
  return text
}

export async function updateSettings(
  { catalogue, emit }: Context,
  request: Request<'updateSettings'>,
): Promise<Settings> {
  const { changes, proxy, intervalMinutes } = request
  await catalogue.change(() => {
    const before = catalogue.settings()
    catalogue.saveSettings({
      ...request,
      ...(changes && {
        changes: { shortUrl: listAddress(changes.shortUrl), hourlyUrl: listAddress(changes.hourlyUrl) },
      }),
      ...(proxy !== undefined && { proxy: proxyAddress(proxy) }),
    })
    if (intervalMinutes && intervalMinutes !== before.intervalMinutes) {
      for (const { id } of subscriptions(catalogue)) reschedule(catalogue, id)
    }
    emit({ type: 'settings', settings: catalogue.settings() })
  })
  return catalogue.settings()
}
