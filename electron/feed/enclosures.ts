import type { Enclosure } from '../../shared/model'
import { PLAYABLE_FILE } from '../../shared/file-addresses'
import { webAddress } from '../text/web-address'
import { type AttachedPicture, uniquePictures, widestOf } from './attachments'
import { chaptersOf, secondsOf } from './chapters'
import { lineOf } from './text-construct'
import { attribute, child, childrenNamed, firstOf, textOf, type XmlElement } from './xml/element'

const PICTURE_FILE = /\.(?:jpe?g|png|gif|webp|avif|svg)(?:$|[?#])/i
/** An extension that is not a script's, or a video site's page. */
const OTHER_FILE =
  /^https?:\/\/(?:[^/]+\/[^?#]*\.(?!php|as[hp]x)[a-z][a-z\d]{1,4}(?:$|[?#])|(?:www\.|player\.)?(?:youtube\.com|youtu\.be|vimeo\.com)\/)/i

export interface Media {
  enclosures: Enclosure[]
  image: string | null
  pictures: AttachedPicture[]
}

export function readMedia(item: XmlElement): Media {
  const holders = mediaHolders(item)
  const attached = item.children
    .filter(isEnclosure)
    .map(toEnclosure)
    .filter((file) => file !== null)
  // FeedBurner sends the first enclosure through its click counter.
  if (attached[0])
    attached[0].url =
      firstOf(item, ['feedburner:origenclosurelink'], (link) => webAddress(textOf(link))) ?? attached[0].url
  const pictures: string[] = attached.filter(isPicture).map((file) => file.url)
  const offered: Enclosure[] = []
  for (const holder of holders) {
    let hasVersion = false
    for (const element of childrenNamed(holder, 'media:content')) {
      const file = toEnclosure(element)
      const medium = attribute(element, 'medium')
      if (!file || isAvatar(file.url)) continue
      if (showsPicture(element, file)) pictures.push(file.url)
      else if (!hasVersion && isPlayable(file, medium)) {
        offered.push(file)
        // A group lists versions of one recording.
        hasVersion = holder !== item
      }
    }
  }

  // Beside an enclosure, Media RSS nearly always repeats it at another address.
  const files = attached.some((file) => !isPicture(file)) ? attached : [...attached, ...offered]
  const enclosures = [...new Map(files.map((file) => [file.url, file])).values()]
  const recording = enclosures.find((file) => !isPicture(file))
  if (recording)
    recording.seconds ??= readDuration(textOf(child(item, 'itunes:duration'))) ?? offered[0]?.seconds ?? null
  if (recording) Object.assign(recording, chaptersOf(item))

  const thumbnails = holders.map((holder) => firstOf(holder, ['media:thumbnail', 'itunes:image'], addressOf))
  return {
    enclosures,
    image: thumbnails.find((url) => url !== null) ?? pictures[0] ?? null,
    pictures: pictures.length > 0 ? readPictures(item) : [],
  }
}

/** Each picture once, in the widest of its sizes. A group lists the sizes of one. */
function readPictures(item: XmlElement): AttachedPicture[] {
  const grouped = childrenNamed(item, 'media:group').flatMap((group) =>
    withSharedDescription(group, widestOf(picturesIn(group))),
  )
  return withSharedDescription(item, uniquePictures([...picturesIn(item), ...grouped]))
}

const picturesIn = (holder: XmlElement): AttachedPicture[] =>
  holder.children.flatMap((element) => {
    const file = isEnclosure(element) || element.name === 'media:content' ? toEnclosure(element) : null
    if (!file || isAvatar(file.url) || !showsPicture(element, file)) return []
    const width = Number(attribute(element, 'width')) || undefined
    return { url: file.url, description: descriptionOf(element) ?? '', width }
  })

/** The description of an item or a group is given to its picture only if it has just one. */
function withSharedDescription(holder: XmlElement, pictures: AttachedPicture[]): AttachedPicture[] {
  const [only, other] = pictures
  return only && !other ? [{ ...only, description: only.description || (descriptionOf(holder) ?? '') }] : pictures
}

function showsPicture(element: XmlElement, file: Enclosure): boolean {
  const medium = attribute(element, 'medium')
  if (medium === 'image' || isPicture(file)) return true
  // Picture services give addresses with no extension. A recording has a duration, a player or a thumbnail.
  const hasUnknownType = element.name === 'media:content' && !medium && !file.type && !OTHER_FILE.test(file.url)
  const isRecording =
    firstAttribute(element, ['duration', 'bitrate', 'framerate', 'samplingrate']) !== '' ||
    element.children.some(({ name }) => name === 'media:player' || name === 'media:thumbnail')
  return hasUnknownType && !isRecording
}

const descriptionOf = (holder: XmlElement): string | null =>
  firstOf(holder, ['media:description'], lineOf) ??
  (holder.name === 'atom:link' ? attribute(holder, 'title') || null : null)

/** Media RSS lets a title, description or thumbnail sit on the item, a group or a file. */
export function mediaHolders(item: XmlElement): XmlElement[] {
  const outer = [item, ...childrenNamed(item, 'media:group')]
  return [...outer, ...outer.flatMap((holder) => childrenNamed(holder, 'media:content'))]
}

/** In whole seconds; `null` for zero too, which feeds give when they do not know. */
export function readDuration(text: string): number | null {
  return Math.round(secondsOf(text)) || null
}

export const readSize = (text: string): number | null => (/^\d{1,15}$/.test(text) ? Number(text) || null : null)

function isEnclosure(element: XmlElement): boolean {
  if (element.name === 'atom:link') return attribute(element, 'rel').toLowerCase() === 'enclosure'
  if (element.name === 'atom:content') return /^(?:audio|video|image)\//.test(attribute(element, 'type'))
  return element.name === 'enclosure' || element.name === 'enc:enclosure' || element.name === 'atom:enclosure'
}

const firstAttribute = (element: XmlElement, names: string[]): string =>
  names.map((name) => attribute(element, name)).find(Boolean) ?? ''

const addressOf = (element: XmlElement): string | null =>
  webAddress(firstAttribute(element, ['url', 'href', 'src', 'rdf:resource', 'resource', 'enc:url']), element.base)

function toEnclosure(element: XmlElement): Enclosure | null {
  const url = addressOf(element)
  if (!url) return null
  return {
    url,
    type: firstAttribute(element, ['type', 'enc:type']).toLowerCase(),
    bytes: readSize(firstAttribute(element, ['length', 'filesize', 'enc:length'])),
    seconds: readDuration(attribute(element, 'duration')),
  }
}

export const isPicture = ({ url, type }: Enclosure): boolean =>
  type && !type.endsWith('/octet-stream') ? type.startsWith('image') : PICTURE_FILE.test(url)

const isPlayable = ({ url, type }: Enclosure, medium: string): boolean =>
  type ? /^(?:audio|video)\//.test(type) : /^(?:audio|video)$/.test(medium) || PLAYABLE_FILE.test(url)

/** WordPress.com lists the author's portrait with every post. */
const isAvatar = (url: string): boolean => url.includes('gravatar.com/avatar')
