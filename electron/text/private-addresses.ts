import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

const LOCAL_NAME = /^[^.]+$|\.(localhost|local|internal|lan|home\.arpa)$/

export function isPrivateIp(ip: string): boolean {
  if (!isIP(ip)) return false
  const address = ipaddr.process(ip)
  // On an IPv6-only network, NAT64 gives each IPv4 host an IPv6 address that ends in its IPv4 address.
  const effective = address.range() === 'rfc6052' ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address
  return effective.range() !== 'unicast'
}

/** Whether an address is loopback, private or link-local by its spelling alone. */
export function looksPrivate(url: string): boolean {
  const host = URL.parse(url)?.hostname.replace(/^\[|\]$|\.$/g, '')
  if (!host) return false
  return isIP(host) ? isPrivateIp(host) : LOCAL_NAME.test(host)
}

/** Whether a document from the public address `source` names a `target` that looks private. */
export const leadsIntoPrivate = (source: string, target: string): boolean =>
  looksPrivate(target) && !looksPrivate(source)
