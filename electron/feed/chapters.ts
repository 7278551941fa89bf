import type { Enclosure } from '../../shared/model'
import { tidyChapters } from '../text/chapter-list'
import { webAddress } from '../text/web-address'
import { attribute, child, childrenNamed, type XmlElement } from './xml/element'

const PLAY_TIME = /^\d{1,9}(?::\d{1,2}){0,2}(?:\.\d+)?$/

/** Reads `90`, `1:30` or `0:01:30.5`; anything else gives `NaN`. */
export const secondsOf = (time: string): number =>
  PLAY_TIME.test(time) ? time.split(':').reduce((total, part) => total * 60 + Number(part), 0) : NaN

/** Podlove chapters are listed in the item itself. Podcasting 2.0 chapters are in a separate file. */
export function chaptersOf(item: XmlElement): Pick<Enclosure, 'chapters' | 'chaptersUrl'> {
  const chapters = tidyChapters(
    childrenNamed(child(item, 'psc:chapters'), 'psc:chapter').map((chapter) => ({
      start: secondsOf(attribute(chapter, 'start')),
      title: attribute(chapter, 'title'),
    })),
  )
  if (chapters.length > 0) return { chapters }
  const file = child(item, 'podcast:chapters')
  const named = attribute(file, 'url') || attribute(file, 'href')
  const chaptersUrl = file && named && webAddress(named, file.base)
  return chaptersUrl ? { chaptersUrl } : {}
}
