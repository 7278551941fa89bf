import type { Enclosure } from '../../shared/model'
import { tidyChapters } from '../text/chapter-list'
import { webAddress } from '../text/web-address'
import { attribute, child, childrenNamed, type XmlElement } from './xml/element'

const PLAY_TIME = /^\d{1,9}(?::\d{1,2}){0,2}(?:\.\d+)?$/

const secondsOf = (time: string): number =>
  PLAY_TIME.test(time) ? time.split(':').reduce((total, part) => total * 60 + Number(part), 0) : NaN

/** Podlove's chapters stand in the item. Those of Podcasting 2.0 are in a file that it names. */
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
