import type { Enclosure } from '../../shared/model'
import type { Message } from '../../shared/translate'
import { pageTitle } from '../http/signs'
import { PLAYABLE_FILE } from '../../shared/file-addresses'
import { pictureType } from '../text/picture-type'

export const SNIFFED_BYTES = 4096

// oxlint-disable-next-line no-control-regex -- text has none of these, and the header of every audio format has some
const BINARY = /[\x00-\x08\x0e-\x1a]/
/** No format of audio or video starts as markup or JSON does, whatever bytes follow. */
const DOCUMENT = /^\s*(?:<[!?]?[a-z-]{1,20}[\s>]|\{\s*"|\[\s*[{"])/i
/** Signs that a text is a document: a tag after a server's warnings, any JSON, or a playlist that only names the parts of a stream. */
const STRUCTURE = /<\/?[a-z][^<>]*>|^\s*(?:[<{["]|#EXTM3U)/i
const MEDIA_TYPE = /^(?:audio|video)\//
const TEXT_TYPE = /^text\/|xml|json/
const UNKNOWN_TYPE = /^$|octet-stream/

/** A file's first bytes as characters, without a byte order mark. Only those of ASCII matter. */
function startOf(head: Uint8Array): string {
  const start = Buffer.from(head).toString('latin1')
  // An MPEG frame may start with the same two bytes as UTF-16, but is not followed by ASCII and zeros in turn.
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff\0)(?:[\t-~]\0){4}/.test(start)
  return isUtf16 ? start.slice(2).replaceAll('\0', '') : start.replace(/^\xef\xbb\xbf/, '')
}

/**
 * Why a downloaded file is not the enclosure, or null. Hosts send errors with status 200, and label real recordings as
 * anything, so the file's first bytes decide.
 */
export function wrongContent(
  { url, type }: Pick<Enclosure, 'url' | 'type'>,
  head: Uint8Array,
  servedAs: string,
): Message | null {
  const start = startOf(head)
  const isText = !BINARY.test(start)
  const isPage = isText && pageTitle(head) !== null && /^[^{]*</.test(start)
  if (isPage && !TEXT_TYPE.test(type)) return { id: 'library.enclosureIsPage' }

  const isDocument = DOCUMENT.test(start) || (isText && STRUCTURE.test(start))
  const isPlainText = isText && servedAs !== '' && !MEDIA_TYPE.test(servedAs)
  const isOtherFile = pictureType(head) !== null || start.startsWith('%PDF')
  // With no type and no extension, a feed's file is most often an episode behind a download script.
  const mayBeEpisode = UNKNOWN_TYPE.test(type) && !/\.(?!php|aspx?)\w{2,5}$/i.test(URL.parse(url)?.pathname ?? '')
  const isWrong =
    MEDIA_TYPE.test(type) || PLAYABLE_FILE.test(url)
      ? start === '' || isDocument || isPlainText || isOtherFile
      : mayBeEpisode && isDocument
  return isWrong ? { id: 'library.enclosureIsNotMedia' } : null
}
