// Notes are searched in the articles store. A copy in the text store's index could be out of date after a crash.
import type { ArticleId, Fragment } from '../../../shared/model'
import type { Stores } from '../../storage/stores'
import { parseQuery, patternOf, termsToMark } from '../../storage/text-store/query'
import { snippetOf } from '../../storage/text-store/snippet'
import { wordsOf } from '../../text/words'

const unionOf = (...lists: Iterable<ArticleId>[]): Uint32Array =>
  Uint32Array.from(new Set(lists.flatMap((ids) => [...ids]))).sort()

/** The articles that a search finds with some of its words in their highlights, and the rest in their texts. */
export async function searchNotes({ articles, textStore }: Stores, search: string): Promise<ArticleId[]> {
  const terms = parseQuery(search)
  const idsByTerm = (await articles.reads.articlesWithWords(terms.map(patternOf))).map((ids) => new Set(ids))
  const byTermsFound = Map.groupBy(unionOf(...idsByTerm), (id) => idsByTerm.map((ids) => Number(ids.has(id))).join(''))
  const found = await Promise.all(
    [...byTermsFound].map(([flags, ids]) => {
      const rest = terms.filter((_, at) => flags[at] === '0')
      return textStore.reads.searchRest(search, rest, ids)
    }),
  )
  return found.flat()
}

/** The articles with any of these phrases in their highlights. */
export async function notedWith({ articles }: Stores, phrases: string[]): Promise<Uint32Array> {
  const terms = phrases.map((phrase) => ({ words: wordsOf(phrase), isPrefix: false }))
  const patterns = terms.filter(({ words }) => words.length > 0).map(patternOf)
  return unionOf(...(patterns.length > 0 ? await articles.reads.articlesWithWords(patterns) : []))
}

/** For each article, the search's words in the first of its notes or quotes that has any. */
export async function noteSnippets(
  { articles }: Pick<Stores, 'articles'>,
  ids: ArticleId[],
  search: string,
): Promise<(Fragment[] | undefined)[]> {
  const terms = termsToMark(search)
  return (await articles.reads.highlightTexts(ids)).map((texts) =>
    texts
      .values()
      .map((text) => snippetOf(text, terms) ?? undefined)
      .find(Boolean),
  )
}
