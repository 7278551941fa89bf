import type { Request, Scope } from '../../../shared/contract'
import { list, t, withoutIsolates } from '../../../shared/translate'
import { useArticle } from '../../state/articles/open-article'
import { currentQuery, feedsIn, scopeOf, scopesOf } from '../../state/articles/query'
import type { Action, Target } from '../../state/commands/target'
import { showDialog } from '../../state/dialogs/store'
import { isMovable } from '../../state/library/moving'
import { nameOf } from '../../state/library/places'
import type { Place } from '../../state/navigation/place'
import { useNavigation } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'

/** Exports the version of the text that is on screen. */
const onArticle =
  (work: (request: Request<'printArticle'>) => unknown): Action =>
  ({ article }) => {
    const { article: open, textId } = useArticle.getState()
    return (
      article && (() => work({ id: article.id, ...(open?.id === article.id && { version: open.version, textId }) }))
    )
  }

const reportSaved = (file: { path: string } | null): unknown =>
  file && showToast(t('exporting.saved', { path: file.path }))

const MAX_NAMED = 3

const titleOfAll = (places: Place[]): string =>
  places.length > MAX_NAMED && places.every(isMovable)
    ? t('sidebar.selected', { count: feedsIn(places).length })
    : list(
        places.map((each) => nameOf(each) ?? ''),
        { style: 'narrow' },
      )

function scopesFor({ places, fromMenu }: Target, search: string): Scope[] {
  const isEverywhere = search !== '' && useNavigation.getState().searchEverywhere
  if (places.length > 1 && !isEverywhere)
    return scopesOf(places).map((scope) => ({
      ...scope,
      search: [scope.search, search].filter(Boolean).join(' ') || undefined,
    }))
  const shown = currentQuery()
  return fromMenu ? places.map(scopeOf) : shown ? [shown.scope] : []
}

/** A blog is exported whole, even while the list hides what has been read. */
function listOf(target: Target): { title: string; scopes: Scope[] } | null {
  const search = target.fromMenu ? '' : useNavigation.getState().search.trim()
  const scopes = scopesFor(target, search).map((scope) => ({ ...scope, unreadOnly: undefined }))
  const title = search ? withoutIsolates(t('exporting.searchTitle', { search })) : titleOfAll(target.places)
  return scopes.length > 0 ? { title, scopes } : null
}

async function exportKept(request: Request<'exportSavedFile'>): Promise<void> {
  const file = await reader.exportSavedFile(request)
  if (!file) return
  const { path, articles, files, withoutAddress } = file
  showToast(
    files > 1 ? t('exporting.inParts', { path, count: files }) : t('exporting.exported', { count: articles, path }),
  )
  if (withoutAddress > 0) showToast(t('exporting.withoutAddress', { count: withoutAddress }))
}

export const exportActions = {
  exportKept: () => () => exportKept({ form: 'json' }),
  exportBookmarks: () => () => exportKept({ form: 'bookmarks' }),
  exportStarred: () => () =>
    reader
      .exportStarredFile()
      .then((file) => file && showToast(t('exporting.exported', { count: file.articles, path: file.path }))),
  exportEpub: (target) => {
    const shown = listOf(target)
    return shown && (() => showDialog({ kind: 'book', ...shown, chosen: target.chosen }))
  },
  copyMarkdown: onArticle((request) =>
    reader.copyArticleMarkdown(request).then(() => showToast(t('exporting.markdownCopied'))),
  ),
  saveMarkdown: onArticle((request) => reader.saveArticleMarkdown(request).then(reportSaved)),
  savePdf: onArticle((request) => reader.saveArticlePdf(request).then(reportSaved)),
  print: onArticle((request) => reader.printArticle(request)),
} satisfies Record<string, Action>
