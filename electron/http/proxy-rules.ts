import { unescape } from 'node:querystring'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'

const SCHEMES = ['http:', 'https:', 'socks4:', 'socks5:']

export interface Proxy {
  /** In Chromium's format. */
  rules: string
  /** As it is stored and shown: with the user's name, and without the password. */
  setting: string
  host: string
  username: string
  password: string
}

/** `null` for the system's proxy. Invalid rules are refused, since Chromium would silently bypass the proxy. */
export function readProxy(setting: string | null): Proxy | null {
  const text = setting?.trim()
  if (!text) return null
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  const isBareHost = url && /^([\w.-]+|\[[\da-f:]+\])$/i.test(url.hostname) && url.pathname.length <= 1
  if (!isBareHost || !SCHEMES.includes(url.protocol)) throw new Refusal(t('network.badProxy'))
  if (url.password && !url.username) throw new Refusal(t('network.badProxy'))
  if (url.username && url.protocol.startsWith('socks')) throw new Refusal(t('network.socksWithPassword'))
  const [username, password] = [unescape(url.username), unescape(url.password)]
  return {
    rules: `${url.protocol}//${url.host}`,
    setting: `${url.protocol}//${username && `${encodeURIComponent(username)}@`}${url.host}`,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    username,
    password,
  }
}

export const proxyRulesFor = (setting: string | null): string | null => readProxy(setting)?.rules ?? null
