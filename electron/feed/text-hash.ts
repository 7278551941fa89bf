import { decodeEntities } from './xml/element'

const SPACE = 0x20
const AMPERSAND = 0x26
const LESS_THAN = 0x3c
const NO_BREAK_SPACE = 0xa0
const TAG = /<[a-z/!][^<>]*>/iy
const ENTITY = /&#?\w{1,32};/y

/**
 * Tells texts apart whatever markup, escaping and spacing they come in. A post of pictures alone is hashed
 * with its markup, and one with no content at all gives '', which is no evidence of identity.
 */
export function textHash(html: string): string {
  return hashVisible(html) || hashVisible(html.replaceAll('<', '('))
}

/** Every byte of every poll comes through here, so it makes one pass and builds no strings. */
function hashVisible(html: string): string {
  // Two lanes of FNV-1a, with different multipliers.
  let low = 0x811c9dc5 | 0
  let high = low
  let length = 0
  const units = codeUnits(html)
  for (let at = 0; at < units.length; at++) {
    let code = units[at] ?? 0
    if (code === LESS_THAN) {
      TAG.lastIndex = at
      if (TAG.test(html)) {
        at = TAG.lastIndex - 1
        continue
      }
    } else if (code === AMPERSAND) {
      ENTITY.lastIndex = at
      const decoded = ENTITY.test(html) ? decodeEntities(html.slice(at, ENTITY.lastIndex)) : ''
      if (decoded.length === 1) {
        code = decoded.charCodeAt(0)
        at = ENTITY.lastIndex - 1
      }
    }
    if (code <= SPACE || code === NO_BREAK_SPACE) continue
    low = Math.imul(low ^ code, 0x01000193)
    high = Math.imul(high ^ code, 0x5bd1e995)
    length++
  }
  return length === 0 ? '' : [low, high].map((lane) => (lane >>> 0).toString(36).padStart(7, '0')).join('')
}

const scratch = Buffer.alloc(256 * 1024)

/** `charCodeAt` is slower than a typed array on a slice of a large document. */
function codeUnits(text: string): Uint16Array {
  const buffer = text.length * 2 <= scratch.length ? scratch : Buffer.alloc(text.length * 2)
  buffer.write(text, 'utf16le')
  return new Uint16Array(buffer.buffer, buffer.byteOffset, text.length)
}
