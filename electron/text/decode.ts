import { isUtf8 } from 'node:buffer'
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

/**
 * Decodes a page as a browser would. For a feed, the declaration overrides the HTTP header, which is often just the
 * server's default.
 */
export function decodeDocument({ bytes, contentType }: WebDocument, kind: 'xml' | 'html'): string {
  const charset = /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType ?? '')?.[1]
  const encoding = getEncoding(bytes, {
    maxBytes: SNIFFED_BYTES[kind],
    transportLayerEncodingLabel: kind === 'html' ? charset : undefined,
    // chardet mistakes UTF-8 with few accents for Latin-1.
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : (charset ?? detect(sampleOf(bytes)) ?? undefined),
  })
  return legacyHookDecode(bytes, encoding)
}
