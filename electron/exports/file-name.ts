import filenamify from 'filenamify'
import { t } from '../../shared/translate'

/** Well under the 255 bytes of most file systems and the 143 of eCryptfs, with room for an extension and `.tmp`. */
const MAX_BYTES = 120

function shorten(name: string): string {
  let kept = ''
  for (const { segment } of new Intl.Segmenter().segment(name)) {
    if (Buffer.byteLength(kept + segment) > MAX_BYTES) break
    kept += segment
  }
  return kept
}

/**
 * A file name that is valid on Windows, macOS and Linux, is not hidden, and cannot be mistaken for a command's option.
 */
export function safeFileName(title: string, extension: string): string {
  // The first pass only replaces characters. The `_` prefix stops the library from applying its rules for whole names
  // yet.
  const plain = filenamify(`_${title.toWellFormed()}`, { replacement: ' ', maxLength: Infinity }).slice(1)
  const stem = shorten(plain.replace(/\s+/g, ' ').replace(/^[\s.~-]+/, '')).replace(/[\s.]+$/, '')
  return filenamify(`${stem || t('export.untitled')}.${extension}`, { replacement: '_', maxLength: Infinity })
}
