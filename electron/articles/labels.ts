import { ADDED } from '../../shared/text-rules'
import { t, withoutIsolates } from '../../shared/translate'
import type { Label } from '../markup/model'

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

const wordsFor = (label: Label): string =>
  label.kind === 'embed' ? withoutIsolates(t('prose.embedOn', { site: label.site })) : t('prose.hiddenPart')

/**
 * Inserts Homing's own labels into a stored text, in the current language. They do not count as part of its plain text.
 */
export function withLabels({ html, labels }: { html: string; labels: Label[] }): string {
  const parts = labels.map(
    (label, index) =>
      `${html.slice(labels[index - 1]?.at ?? 0, label.at)}<span ${ADDED}>${escaped(wordsFor(label))}</span>`,
  )
  return parts.join('') + html.slice(labels.at(-1)?.at ?? 0)
}
