import './exports.css'
import { type ReactNode, useCallback, useState } from 'react'
import type { Request, Scope } from '../../../shared/contract'
import type { ArticleId, ArticleSummary } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { DialogButtons, DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog } from '../../state/dialogs/store'
import { reader } from '../../state/reader'
import { attempt, showToast } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { TextField } from '../../ui/controls/Field'
import { Form, Problem } from '../../ui/controls/Form'
import { Segments } from '../../ui/controls/Segments'
import type { Option } from '../../ui/format/options'

const PAGE = 100
const extents = (): Option<boolean>[] => [
  { value: false, label: t('book.all') },
  { value: true, label: t('book.some') },
]

async function exportBook(request: Request<'exportEpub'>): Promise<void> {
  const report = await reader.exportEpub(request)
  if (!report) return
  const { articles, path, missingPictures } = report
  showToast(
    missingPictures
      ? t('exporting.exportedWithout', { count: articles, path, missing: missingPictures })
      : t('exporting.exported', { count: articles, path }),
  )
}

/** The newest `limit` articles of all the scopes together. */
async function newestIn(scopes: Scope[], limit: number): Promise<{ articles: ArticleSummary[]; hasMore: boolean }> {
  const pages = await Promise.all(scopes.map((scope) => reader.listArticles({ ...scope, limit })))
  const all = [...new Map(pages.flatMap(({ articles }) => articles).map((each) => [each.id, each])).values()]
  return {
    articles: all.toSorted((one, other) => other.publishedAt - one.publishedAt).slice(0, limit),
    hasMore: all.length > limit || pages.some(({ cursor }) => cursor),
  }
}

interface ChoiceProps {
  scopes: Scope[]
  /** The selected articles, each with its publication date. */
  chosen: ReadonlyMap<ArticleId, number>
  onChange: (chosen: Map<ArticleId, number>) => void
}

function ArticleChoice({ scopes, chosen, onChange }: ChoiceProps): ReactNode {
  const [limit, setLimit] = useState(PAGE)
  const { value: page, problem } = useReply(useCallback(() => newestIn(scopes, limit), [scopes, limit]))
  const toggle = (id: ArticleId, publishedAt: number): void => {
    const next = new Map(chosen)
    if (!next.delete(id)) next.set(id, publishedAt)
    onChange(next)
  }
  return (
    <div className="book-choice" role="group" aria-label={t('book.articles')}>
      <Problem>{problem}</Problem>
      {page?.articles.map(({ id, title, feedTitle, publishedAt }) => (
        <label key={id}>
          <input type="checkbox" checked={chosen.has(id)} onChange={() => toggle(id, publishedAt)} />
          <bdi className="one-line">{title}</bdi>
          <span className="one-line muted">{feedTitle}</span>
        </label>
      ))}
      {page?.hasMore && (
        <button type="button" className="link-button" onClick={() => setLimit(limit * 2)}>
          {t('book.more')}
        </button>
      )}
    </div>
  )
}

export function BookDialog({
  request,
}: {
  request: { title: string; scopes: Scope[]; chosen?: ArticleSummary[] }
}): ReactNode {
  const { scopes } = request
  const [title, setTitle] = useState(request.title)
  const [isChoosing, setChoosing] = useState(request.chosen !== undefined)
  const [chosen, setChosen] = useState(() => new Map(request.chosen?.map(({ id, publishedAt }) => [id, publishedAt])))
  const oldestFirst = [...chosen].toSorted(([, one], [, other]) => one - other).map(([id]) => id)
  return (
    <DialogFrame title={t('book.title')} size="medium">
      <Form
        onSubmit={() => {
          closeDialog()
          attempt(exportBook(isChoosing ? { title, ids: oldestFirst } : { title, scopes }))
        }}
      >
        <TextField label={t('book.name')} autoFocus maxLength={500} value={title} onChange={setTitle} />
        <Segments label={t('book.articles')} options={extents()} value={isChoosing} onChange={setChoosing} />
        {isChoosing && <ArticleChoice scopes={scopes} chosen={chosen} onChange={setChosen} />}
        <DialogButtons
          action={isChoosing ? t('book.exportSome', { count: chosen.size }) : t('book.export')}
          disabled={isChoosing && chosen.size === 0}
        />
      </Form>
    </DialogFrame>
  )
}
