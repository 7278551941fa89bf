import type { ArticleId, Enclosure, Fragment, TextVersion } from '../../../shared/model'
import type { Conditions } from '../../../shared/rules'
import type { PreparedText } from '../../markup/model'
import type { Opening } from '../sqlite/database-file'

/** What the feed says of a post. */
export interface ArticleContent {
  title: string
  author: string
  categories: string[]
  language: string | null
  enclosures: Enclosure[]
  /** A picture named apart from the text; the thumbnail, if there is one. */
  image: string | null
  /** The feed's address, on whose behalf pictures are fetched. */
  source: string
  text: PreparedText
}

export interface Preview {
  excerpt: string
  /** A web address. */
  thumbnail: string | null
  snippet: Fragment[] | null
}

export interface StoredArticle extends Preview {
  author: string
  categories: string[]
  language: string | null
  enclosures: Enclosure[]
  html: string
  words: number
  version: TextVersion
  hasFullText: boolean
  /** How many texts edits have replaced. */
  earlierTexts: number
}

export interface Picture {
  bytes: Uint8Array
  type: string
}

export type PictureLookup =
  | { kind: 'stored'; picture: Picture }
  /** An article shows it, but it has not been fetched, or has been evicted. */
  | { kind: 'wanted'; source: string }
  | { kind: 'unknown' }

/** One page of results needs no more than the first `count` matches among the articles that come next. */
export interface Enough {
  candidates: ArticleId[]
  count: number
}

export interface ArchiveReads {
  /** In the order of `ids`; with `search`, each has a snippet. */
  previews(ids: ArticleId[], search?: string): (Preview | null)[]
  /** The fullest text, unless `version` is 'feed'. */
  article(id: ArticleId, version?: TextVersion): StoredArticle | null
  /** A text that an edit replaced; 1 is the latest of them. */
  earlierText(id: ArticleId, place: number): { html: string; words: number } | null
  /** Every article that matches what the user typed, in ascending order; or just `enough`, where that is quicker. */
  search(search: string, enough?: Enough): Uint32Array
  /** Those that a search rules out, where it asks for no word and `search` can therefore find none. */
  ruledOut(search: string): Uint32Array
  /** Those of `ids` for which a rule's conditions hold, judged on the fullest text. */
  matching(ids: ArticleId[], rule: Conditions): ArticleId[]
  /** Of the latest articles, the most frequent first. */
  authors(): string[]
  picture(url: string): PictureLookup
  /** The source on whose behalf a picture is still to be fetched. */
  wantedBy(url: string): string | null
  /** The pictures of both texts and the thumbnail that are not stored, or for which another stands in. */
  missingPictures(id: ArticleId): string[]
  /** The articles that show a picture, newest first. */
  articlesShowing(url: string): ArticleId[]
  /** Those of `ids` that have a picture that is not stored, and those that have no extracted text. */
  lacking(ids: ArticleId[]): { pictures: ArticleId[]; fullText: ArticleId[] }
  lackingPictures(ids: Uint32Array): ArticleId[]
  /** Articles that have at least one stored picture. */
  illustratedArticles(): Uint32Array
  articleIds(): Uint32Array
  /** In bytes. */
  spaceUsed(): { articles: number; pictures: number }
}

/** Each is one transaction, durable when it returns. */
export interface ArchiveWrites {
  /** Gives each article an id above `idFloor` that the archive has never given before. */
  addArticles(articles: ArticleContent[], idFloor: number): ArticleId[]
  /**
   * Stores edits, and articles that the archive has lost. Stored text is never replaced by an excerpt of itself or by
   * nothing, and a replaced text is kept. Gives the articles whose extracted text the edit has outdated.
   */
  putArticles(articles: { id: ArticleId; content: ArticleContent }[]): ArticleId[]
  /** Gives each survivor of a merge those of its twin's texts that are fuller than its own. */
  takeFullerTexts(pairs: { survivor: ArticleId; twin: ArticleId }[]): void
  /** Does nothing for an article that is gone. */
  putFullText(id: ArticleId, text: PreparedText, source: string): void
  /** With the pictures that nothing else shows. */
  removeArticles(ids: ArticleId[]): void
  /** Stored once by content. An icon belongs to no article, and is never evicted. */
  putPicture(url: string, picture: Picture, use: 'article' | 'icon'): void
  /** Drops the pictures of articles, in the order given, until pictures take at most `capBytes`. */
  evictPictures(ids: ArticleId[], capBytes: number): void
}

export interface ArchiveUpkeep {
  /** Creates, migrates or repairs the file; quick when all is well, unless `thorough` asks to check every page. */
  prepare(thorough: boolean): Opening
  /** Writes a consistent copy of the archive. */
  copyTo(path: string): void
  /** One short step towards a search index that is quicker to read. Gives `false` once there is nothing to do. */
  compactIndex(): boolean
  close(): void
}
