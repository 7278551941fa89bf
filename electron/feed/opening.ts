import { crc32 } from 'node:zlib'
import { foldCaseAndAccents } from '../../shared/fold'
import { decodeEntities } from './xml/element'

/** Enough to differ between posts, and few enough for the shortest summary to hold. */
const LETTERS = 40
/** How much markup to look at: a little first, and more if that is mostly tags. */
const MARKUP_LENGTHS = [400, 6000]

/** A short hash of a text's first letters, which a summary shares with its full text; '' if it has too few. */
export function openingHash(html: string): string {
  for (const length of MARKUP_LENGTHS) {
    const text = decodeEntities(html.slice(0, length).replace(/<[a-z/!][^<>]*(?:>|$)|&#?\w*$/gi, ''))
    const letters = foldCaseAndAccents(text).replace(/[^\p{L}\p{N}]+/gu, '')
    if (letters.length >= LETTERS) return crc32(letters.slice(0, LETTERS)).toString(36)
    if (html.length <= length) break
  }
  return ''
}
