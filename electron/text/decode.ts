import { isAscii, isUtf8 } from 'node:buffer'
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js'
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
function passesForUtf8(bytes: Uint8Array): boolean {
  const beyondAscii = new TextDecoder().decode(bytes).replace(/[^\u0080-\uffff]+/g, '')
  return beyondAscii.replaceAll('\ufffd', '').length * 3 >= beyondAscii.length
}

/**
 * For a feed, the declaration overrides the HTTP header, which is often just the server's default. For a page the
 * header comes first, as in a browser.
 */
function encodingOf({ bytes, contentType }: WebDocument, kind: 'xml' | 'html'): string {
  // Text in a legacy encoding is almost never valid UTF-8 by chance.
  if (isUtf8(bytes) && !isAscii(bytes)) return 'utf-8'
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1]
  const legacyCharset = /^utf/i.test(charset ?? '') ? null : normalizeEncoding(charset ?? '')
  const labelled = getEncoding(bytes, {
    maxBytes: SNIFFED_BYTES[kind],
    transportLayerEncodingLabel: kind === 'html' ? charset : undefined,
    defaultEncoding: legacyCharset ?? 'utf-8',
  })
  if (labelled !== 'UTF-8' || isAscii(bytes) || passesForUtf8(bytes)) return labelled
  return legacyCharset ?? normalizeEncoding(detect(sampleOf(bytes)) ?? '') ?? 'windows-1252'
}

/** Decodes a document by its label, unless its bytes prove the label wrong. A byte order mark overrides both. */
export const decodeDocument = (document: WebDocument, kind: 'xml' | 'html'): string =>
  legacyHookDecode(document.bytes, encodingOf(document, kind))
