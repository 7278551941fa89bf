import { hostOf } from './addresses'
import { isPrivateIp, leadsIntoPrivate, looksPrivate } from '../text/private-addresses'
import type { Transport } from './transport'

/** Whether something fetched from `source` may send the app to `target`. A public address may not lead to a private one. */
export async function mayFollow(transport: Transport, source: string, target: string): Promise<boolean> {
  if (hostOf(source) === hostOf(target) || looksPrivate(source)) return true
  if (leadsIntoPrivate(source, target)) return false
  const resolve = (url: string): Promise<string[]> => transport.resolve(hostOf(url)).catch(() => [])
  if (!(await resolve(target)).some(isPrivateIp)) return true
  const own = await resolve(source)
  return own.length > 0 && own.every(isPrivateIp)
}
