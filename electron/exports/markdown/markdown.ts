import type { List, RootContent } from 'mdast'
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough'
import { gfmTableToMarkdown } from 'mdast-util-gfm-table'
import { type Options, toMarkdown } from 'mdast-util-to-markdown'
import { localDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { parseMarkup } from '../../markup/tree'
import type { ExportedArticle } from '../page'
import { blocksOf } from './blocks'
import { phrasingOf } from './phrasing'
import { addressRun, type Run, textRuns } from './runs'

const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  extensions: [gfmTableToMarkdown({ tablePipeAlign: false }), gfmStrikethroughToMarkdown()],
  // The library escapes only what could open a tag, but `<1@a.example>` is a link.
  unsafe: [{ character: '<', inConstruct: 'phrasing' }],
}

export const markdownOf = (children: RootContent[]): string => toMarkdown({ type: 'root', children }, OPTIONS)

function sourceLine({ feedTitle, author, publishedAt, url }: ExportedArticle): Run[] {
  const names = [feedTitle, author, localDay(publishedAt)].filter((name) => name.trim()).join(' · ')
  return url ? [...textRuns(`${names} · `), addressRun(url)] : textRuns(names)
}

const attachmentList = (urls: string[]): List => ({
  type: 'list',
  spread: false,
  children: urls.map((url) => ({
    type: 'listItem',
    children: [{ type: 'paragraph', children: phrasingOf([addressRun(url)], 'paragraph') }],
  })),
})

/** CommonMark with GitHub's tables. Pictures have their web addresses, so that the text stands alone. */
export function articleAsMarkdown(article: ExportedArticle): string {
  const children: RootContent[] = [
    { type: 'heading', depth: 1, children: phrasingOf(textRuns(article.title || t('export.untitled')), 'heading') },
    { type: 'paragraph', children: phrasingOf(sourceLine(article), 'paragraph') },
    ...blocksOf(parseMarkup(article.html), { marks: [], articleUrl: article.url }),
  ]
  if (article.enclosures.length > 0) children.push(attachmentList(article.enclosures.map(({ url }) => url)))
  return markdownOf(children)
}
