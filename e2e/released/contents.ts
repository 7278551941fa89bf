import { createHash } from 'node:crypto'
import type { App } from '../support/app'
import { audioDuration } from '../support/recordings'

/** Everything that a library holds, as `window.reader` and the picture scheme give it. */
export async function contentsOf({ reader, page }: App) {
  const feeds = await reader.listFeeds()
  const listed = (await reader.listArticles({ limit: 1000 })).articles
  const articles = await Promise.all(listed.map(({ id }) => reader.getArticle({ id })))
  const pictures = [...feeds.map(({ icon }) => icon), ...articles.map(({ thumbnail }) => thumbnail)]
  const media = articles.flatMap(({ enclosures }) => enclosures).filter(({ saved }) => saved === 'yes')
  return {
    // The schedule's reason is computed at each call, and a later version may word it differently.
    feeds: (await Promise.all(feeds.map(({ id }) => reader.getFeed({ feedId: id })))).map(
      ({ scheduleReason, ...feed }) => feed,
    ),
    articles: articles.map(({ html, ...article }) => ({
      ...article,
      html: createHash('sha1').update(html).digest('hex'),
    })),
    folders: await reader.listFolders(),
    moves: await reader.listMoves(),
    rules: await reader.listRules(),
    highlights: await reader.listHighlights({}),
    tags: await reader.listTags(),
    savedSearches: await reader.listSavedSearches(),
    settings: await reader.getSettings(),
    found: (await reader.listArticles({ search: 'capstan', limit: 10 })).articles.map(({ id }) => id),
    pictureWidths: await page.evaluate(
      (sources) =>
        Promise.all(
          sources
            .map((src) => Object.assign(new Image(), { src }))
            .map((image) => image.decode().then(() => image.naturalWidth)),
        ),
      pictures.filter((address) => address !== null),
    ),
    mediaSeconds: await Promise.all(media.map(({ source }) => audioDuration(page, source))),
  }
}
