import { type ReactNode, useCallback } from 'react'
import type { UnsavedArticle } from '../../../shared/housekeeping'
import { sentences, t } from '../../../shared/translate'
import { openLinkedArticle } from '../../state/articles/marking'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog } from '../../state/dialogs/store'
import { reader } from '../../state/reader'
import { useStatus } from '../../state/status'
import { attempt } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { Problem } from '../../ui/controls/Form'
import { saveForOffline } from './save-for-offline'

function open(article: UnsavedArticle): void {
  closeDialog()
  openLinkedArticle(article)
}

function saveAll(): void {
  closeDialog()
  attempt(saveForOffline())
}

export function UnsavedDialog(): ReactNode {
  const count = useStatus((status) => status.incomplete) ?? 0
  const { value: articles, problem } = useReply(
    useCallback(async () => (count > 0 ? reader.listUnsaved() : []), [count]),
  )
  return (
    <DialogFrame title={t('unsaved.title')} size="medium">
      <div className="stack">
        <div className="unsaved-summary">
          <p>{count > 0 ? t('offline.incompleteDetail', { count }) : t('offline.nothingMissing')}</p>
          <button className="button primary" disabled={count === 0} onClick={saveAll}>
            {t('offline.saveAll')}
          </button>
        </div>
        <Problem>{problem}</Problem>
        <ul className="plain-list stack">
          {articles?.map((article) => (
            <li key={article.id}>
              <button className="link-button unsaved-title" onClick={() => open(article)}>
                <bdi>{article.title || t('common.untitled')}</bdi>
              </button>
              <p className="hint">
                <bdi>{article.feedTitle}</bdi> ·{' '}
                {sentences(t(`unsaved.lacks.${article.lacks}`), ...(article.wasRefused ? [t('unsaved.refused')] : []))}
              </p>
            </li>
          ))}
        </ul>
        {articles && count > articles.length && (
          <p className="hint">{t('importing.more', { count: count - articles.length })}</p>
        )}
      </div>
    </DialogFrame>
  )
}
