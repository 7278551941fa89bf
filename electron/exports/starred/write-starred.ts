import { decodeHTMLAttribute, escapeAttribute, escapeText } from 'entities'
import { pictureUrlOf } from '../../../shared/local-addresses'
import type { Article } from '../../../shared/model'
import { t } from '../../../shared/translate'
import type { NamedSite } from './post-origins'

export interface StarredArticle extends Pick<
  Article,
  'id' | 'title' | 'url' | 'author' | 'publishedAt' | 'html' | 'categories' | 'read' | 'starred'
> {
  guid: string | null
  enclosures: { url: string; type: string; bytes: number | null }[]
  labels: string[]
  origin: NamedSite
}

const STATE = 'user/-/state/com.google/'

/**
 * Replaces the local addresses of pictures with their web addresses. A regular expression is safe here, because
 * sanitised markup quotes every attribute and escapes `<` in text.
 */
export const withWebPictures = (html: string): string =>
  html.replace(/<(?:img|video) [^>]*>/g, (tag) =>
    tag.replace(/(?<= (?:src|poster)=")[^"]*/g, (local) => {
      const url = pictureUrlOf(decodeHTMLAttribute(local))
      return url ? escapeAttribute(url) : local
    }),
  )

/** FreshRSS treats imported titles, names and guids as HTML. */
export const asHtml = (text: string): string => escapeText(text).replaceAll('"', '&quot;')

function itemOf(article: StarredArticle): object {
  const { origin, url, publishedAt } = article
  const id = `tag:google.com,2005:reader/item/${article.id.toString(16).padStart(16, '0')}`
  return {
    id,
    guid: asHtml(article.guid ?? url ?? id),
    crawlTimeMsec: String(publishedAt),
    timestampUsec: `${publishedAt}000`,
    published: Math.floor(publishedAt / 1000),
    title: asHtml(article.title),
    author: asHtml(article.author),
    canonical: url ? [{ href: url }] : [],
    alternate: url ? [{ href: url, type: 'text/html' }] : [],
    categories: [
      `${STATE}reading-list`,
      STATE + (article.read ? 'read' : 'unread'),
      ...(article.starred ? [`${STATE}starred`] : []),
      ...article.labels.map((label) => `user/-/label/${label}`),
      ...article.categories.filter((category) => !category.startsWith('user/')),
    ],
    origin: {
      streamId: origin.feedUrl ? `feed/${origin.feedUrl}` : undefined,
      feedUrl: origin.feedUrl ?? undefined,
      htmlUrl: origin.homepage ?? undefined,
      title: asHtml(origin.title),
    },
    content: { content: withWebPictures(article.html) },
    enclosure: article.enclosures.map(({ url: href, type, bytes }) => ({ href, type, length: bytes ?? undefined })),
  }
}

/** Google Reader's JSON, with the `guid` and `feedUrl` that FreshRSS adds. */
export async function writeStarredList(
  write: (text: string) => Promise<void>,
  articles: AsyncIterable<StarredArticle> | Iterable<StarredArticle>,
): Promise<void> {
  await write(`{"id":"${STATE}starred","title":${JSON.stringify(t('export.starredTitle'))},"items":[`)
  let count = 0
  for await (const article of articles) await write(`${count++ > 0 ? ',' : ''}\n${JSON.stringify(itemOf(article))}`)
  await write('\n]}\n')
}
