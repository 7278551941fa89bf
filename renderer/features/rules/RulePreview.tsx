import { type ReactNode, useCallback, useEffect, useState } from 'react'
import type { RuleDraft } from '../../../shared/rules'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { useReply } from '../../state/use-reply'

/** A preview may go through every stored article, so it waits for a pause in the typing. */
const PAUSE_MS = 200
const MAX_SHOWN = 6

const summaryOf = ({ count, spared }: { count: number; spared: number }): string =>
  spared > 0 ? t('rules.matchesSparing', { count, spared }) : t('rules.matches', { count })

export function RulePreview({ rule }: { rule: RuleDraft | null }): ReactNode {
  const [settled, setSettled] = useState(rule)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(rule), PAUSE_MS)
    return () => clearTimeout(timer)
  }, [rule])
  const { value: preview, problem } = useReply(
    useCallback(() => (settled ? reader.previewRule({ rule: settled }) : Promise.resolve(null)), [settled]),
  )
  return (
    <div className="rule-preview preview-card">
      <p className={preview ? 'preview-title' : 'muted'} role="status">
        {problem ?? (preview ? summaryOf(preview) : t('rules.previewHint'))}
      </p>
      <ul className="plain-list">
        {preview?.articles.slice(0, MAX_SHOWN).map(({ id, title, feedTitle }) => (
          <li key={id}>
            <bdi className="one-line">{title}</bdi>
            <span className="one-line">{feedTitle}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}
