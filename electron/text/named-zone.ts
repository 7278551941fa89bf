import { MINUTE } from '../../shared/time'
import { zoneOffset } from './zone-abbreviations'

/** Zone names that do not say whether daylight saving time applies. */
const REGIONS: [name: RegExp, zone: string][] = [
  [/\b(?:et|eastern time)\b/, 'America/New_York'],
  [/\b(?:ct|central time)\b/, 'America/Chicago'],
  [/\b(?:mt|mountain time)\b/, 'America/Denver'],
  [/\b(?:pt|pacific time)\b/, 'America/Los_Angeles'],
]
const IANA_ZONE = /\b[a-z]{2,}(?:\/[a-z_-]{3,}){1,2}/
const SPELLED_OUT = /(?<![a-z])(?:[a-z]+ ){2,3}time\b/

/** Making a formatter is slow, and a feed names the same zone in every post. */
let cachedFormat: { zone: string; format: Intl.DateTimeFormat | null } | undefined

/** Minutes east of GMT in the zone that lower-case `text` names, when its clocks show `wallTime`; 0 if it names none. */
export function namedOffset(text: string, wallTime: number): number {
  const initials = SPELLED_OUT.exec(text)?.[0].replace(/(\w)\w* ?/g, '$1') ?? ''
  const words = [...(text.replaceAll('.', '').match(/\p{L}+/gu) ?? []), initials]
  const fixed = words.map(zoneOffset).find((minutes) => minutes !== undefined)
  if (fixed !== undefined) return fixed
  const zone = IANA_ZONE.exec(text)?.[0] ?? REGIONS.find(([name]) => name.test(text))?.[1]
  return zone ? offsetAt(zone, wallTime - offsetAt(zone, wallTime) * MINUTE) : 0
}

function offsetAt(zone: string, time: number): number {
  if (cachedFormat?.zone !== zone) cachedFormat = { zone, format: formatIn(zone) }
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(cachedFormat.format?.format(time) ?? '') ?? []
  return (Number(hours) * 60 + Number(minutes)) * (sign === '-' ? -1 : 1)
}

function formatIn(timeZone: string): Intl.DateTimeFormat | null {
  try {
    return new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  } catch {
    return null
  }
}
