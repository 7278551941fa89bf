import { isAscii, isUtf8 } from 'node:buffer'
import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { detect } from 'chardet'
import { getEncoding } from 'encoding-sniffer'
import type { WebDocument } from './web-document'

/**
 * How far to look for a declared encoding. A feed's is on its first line; further on, a post's `<meta charset>` would
 * be mistaken for it.
 */
const SNIFFED_BYTES = { xml: 128, html: 4096 }
const SAMPLE_BYTES = 65_536
const LEAD_BYTES = 100

/** chardet is too slow for the whole of a large document, and learns nothing from the ASCII at its start. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - LEAD_BYTES)
  return bytes.subarray(start, start + SAMPLE_BYTES)
}

/** In UTF-8 with a stray byte the other accents still decode. In a legacy encoding only a few do, by chance. */
function isMostlyUndecoded(text: string): boolean {
  const beyondAscii = text.replace(/[^\u0080-\uffff]+/g, '')
  return beyondAscii.replaceAll('\ufffd', '').length * 3 < beyondAscii.length
}

/**
 * Decodes a document by its label, unless its bytes prove the label wrong. For a feed, the declaration overrides the
 * HTTP header, which is often just the server's default. For a page the header comes first, as in a browser.
 */
export function decodeDocument({ bytes, contentType }: WebDocument, kind: 'xml' | 'html'): string {
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1]
  const isValidUtf8 = isUtf8(bytes)
  const sniff = (from: Uint8Array, label: string | undefined, defaultEncoding: string | undefined): string =>
    getEncoding(from, { maxBytes: SNIFFED_BYTES[kind], transportLayerEncodingLabel: label, defaultEncoding })
  const guess = (): string | undefined => detect(sampleOf(bytes)) ?? undefined
  // chardet mistakes UTF-8 with few accents for Latin-1.
  const encoding = sniff(bytes, kind === 'html' ? charset : undefined, isValidUtf8 ? 'utf-8' : (charset ?? guess()))
  // Text in a legacy encoding is almost never valid UTF-8 by chance.
  if (isValidUtf8) return legacyHookDecode(bytes, isAscii(bytes) || encoding.startsWith('UTF-16') ? encoding : 'utf-8')
  const text = legacyHookDecode(bytes, encoding)
  if (encoding !== 'UTF-8' || !isMostlyUndecoded(text)) return text
  return legacyHookDecode(bytes, sniff(new Uint8Array(), /utf/i.test(charset ?? '') ? undefined : charset, guess()))
}
