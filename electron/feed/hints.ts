import type { FeedHints } from './model'
import { webAddress } from '../text/web-address'
import { child, firstOf, textOf, type XmlElement } from './xml/element'

const PERIOD_MINUTES = new Map([
  ['hourly', 60],
  ['daily', 24 * 60],
  ['weekly', 7 * 24 * 60],
  ['monthly', 30 * 24 * 60],
  ['yearly', 365 * 24 * 60],
])
const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday']

export function readHints(channel: XmlElement | undefined): FeedHints {
  // RSS's own elements fall into Atom's namespace when an Atom feed borrows them.
  const core = (name: string): XmlElement | undefined => child(channel, name) ?? child(channel, `atom:${name}`)
  const hours = wordsIn(core('skiphours')).map((word) => (/^\d+(?::00)?$/.test(word) ? parseInt(word, 10) : -1))
  const days = wordsIn(core('skipdays')).map((word) => DAYS.findIndex((day) => word.length > 2 && day.startsWith(word)))
  return {
    ttlMinutes: positive(textOf(core('ttl'))),
    updateMinutes: updateMinutes(channel),
    skipHours: ascending(hours.filter((hour) => hour <= 24).map((hour) => hour % 24)),
    skipDays: ascending(days),
    changesUrl: firstOf(channel, ['blogchannel:changes'], (element) => webAddress(textOf(element), element.base)),
  }
}

function updateMinutes(channel: XmlElement | undefined): number | null {
  const period = textOf(child(channel, 'sy:updateperiod')).toLowerCase()
  const written = textOf(child(channel, 'sy:updatefrequency'))
  const frequency = positive(written)
  if (written && !frequency) return null
  // The module's defaults are "daily" and 1, each when the other is given.
  const minutes = PERIOD_MINUTES.get(period || (frequency ? 'daily' : ''))
  return minutes ? minutes / (frequency ?? 1) : null
}

function positive(text: string): number | null {
  return /^\+?\d{1,15}(?:\.\d+)?$/.test(text) && Number(text) > 0 ? Number(text) : null
}

function wordsIn(list: XmlElement | undefined): string[] {
  return list
    ? [list, ...list.children].flatMap((element) =>
        textOf(element)
          .toLowerCase()
          .split(/[\s,]+/),
      )
    : []
}

const ascending = (values: number[]): number[] =>
  [...new Set(values)].filter((value) => value >= 0).toSorted((a, b) => a - b)
