import type { Article, ArticleId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { storedArticle } from '../../articles/list-articles'
import type { Progress } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'
import { UNKNOWN_SITE } from '../../storage/articles/standalone'
import { replaceFile } from '../../storage/durable-files'
import type { Stores } from '../../storage/stores'
import { type StarredArticle, writeStarredList } from './write-starred'

type ArticleWithOrigin = Article & Pick<StarredArticle, 'guid' | 'labels' | 'origin'> & { isSummary: boolean }

/** Each article with its fullest text, the names of its tags and its site. */
export async function* articlesWithOrigins(
  needs: Stores,
  ids: ArticleId[],
  progress: Progress,
): AsyncGenerator<ArticleWithOrigin> {
  const { feeds, tags } = needs.catalogue
  for (const [index, id] of ids.entries()) {
    progress.signal.throwIfAborted()
    progress.report(index, ids.length)
    const article = await storedArticle(needs, id)
    const [header] = await needs.articles.reads.headersByIds([id])
    const feed = feeds.get(article.feedId)
    const site = feed && { feedUrl: feed.url, homepage: feed.homepage, title: article.feedTitle }
    yield {
      ...article,
      guid: header?.guid ?? null,
      isSummary: Boolean(header?.excerpt) && !article.hasFullText,
      labels: article.tagIds.flatMap((tagId) => tags.get(tagId)?.name ?? []),
      origin: site ?? (await needs.articles.reads.siteOfArticle(id)) ?? UNKNOWN_SITE,
    }
  }
}

/** Writes every starred or tagged article with its fullest text, and returns how many there were. */
export async function exportStarred(needs: Stores, path: string, progress: Progress): Promise<number> {
  const ids = await needs.articles.reads.starredOrTagged()
  if (ids.length === 0) throw new Refusal(t('export.nothingStarred'))
  await replaceFile(path, (write) => writeStarredList(write, articlesWithOrigins(needs, ids, progress)))
  return ids.length
}
