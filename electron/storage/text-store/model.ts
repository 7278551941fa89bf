import type { ArticleId, Chapter, Enclosure, Fragment, TextId, TextVersion } from '../../../shared/model'
import type { TextRun } from '../../../shared/reading'
import type { Conditions } from '../../../shared/rules'
import type { Label, PreparedText, RawText } from '../../markup/model'
import type { PostAddress } from '../../text/post-address'
import type { Opening } from '../sqlite/database-file'
import type { Term } from './query'
import type { PackedText } from '../../text/packed-text'

export type StorableText = Omit<PreparedText, 'html' | 'text'> & { html: PackedText; text: PackedText }

/** A post's content, as its feed gives it. */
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
  text: StorableText
}

/** An article's content without its markup, which is most of its size. */
export type ContentWithoutMarkup = Omit<ArticleContent, 'text'> & { text: Omit<StorableText, 'html' | 'markup'> }

export interface Edit {
  id: ArticleId
  content: ArticleContent
  /** The post's plain text is the same as at the last delivery. */
  hasSameWords?: boolean
}

export interface Preview {
  /** The length of its recording, if the feed gives one. */
  seconds?: number | null
  excerpt: string
  /**
   * The word count of the fullest text. In a list it is 0 for an episode, whose show notes say nothing of its length.
   */
  words: number
  /** A web address. */
  thumbnail: string | null
  snippet: Fragment[] | null
}

export interface StoredText {
  textId: TextId
  html: string
  words: number
  labels: Label[]
  /** Set for a web archive's copy. */
  capturedAt?: number
}

/** A current text that an older rewriter made, and what it was made from. */
export interface ImprovableText {
  textId: TextId
  raw: RawText
}

/** A partial text lacks the later pages of its article. It never takes the place of a longer one. */
export type Extent = 'whole' | 'partial'

export interface StoredArticle extends Preview, StoredText {
  author: string
  categories: string[]
  language: string | null
  enclosures: Enclosure[]
  version: TextVersion
  /** Whether an older rewriter made the text, from markup that has been kept. */
  canBeImproved: boolean
  hasFullText: boolean
  /** Whether it has a full text, and that has all of the article's pages. */
  hasWholeText: boolean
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

/** Lets a search stop early: a page needs only the first `count` matches among `candidates`. */
export interface Enough {
  candidates: ArticleId[]
  count: number
}

export interface TextStoreReads {
  /** In the order of `ids`; with `search`, each has a snippet. */
  previews(ids: ArticleId[], search?: string): (Preview | null)[]
  /** The text and links of a short post; `null` for a longer one. */
  shortText(id: ArticleId): TextRun[] | null
  /** The fullest text, unless `version` is 'feed'. */
  article(id: ArticleId, version?: TextVersion): StoredArticle | null
  /** A text that an edit replaced; 1 is the latest of them. */
  earlierText(id: ArticleId, place: number): StoredText | null
  /** Any text that the article has: a current one, an earlier one or a pinned one. */
  text(id: ArticleId, textId: TextId): StoredText | null
  improvableText(id: ArticleId, version: TextVersion): ImprovableText | null
  /** Every article that matches what the user typed, in ascending order; or just `enough`, where that is quicker. */
  search(search: string, enough?: Enough): Uint32Array
  /**
   * The articles among `ids` that contain `terms` and meet the search's operators. The search's own words are ignored.
   */
  searchRest(search: string, terms: Term[], ids: ArticleId[]): ArticleId[]
  /**
   * The articles that a search's negated terms exclude. It is for searches with no positive word, which `search` cannot
   * run.
   */
  ruledOut(search: string): Uint32Array
  /** How well each of `ids` answers a search, in that order; higher is better. */
  scores(search: string, ids: ArticleId[]): number[]
  /** The articles that link to any of these addresses, in ascending order. */
  linkingTo(addresses: PostAddress[]): Uint32Array
  /**
   * The articles among `ids` whose fullest text meets a rule's conditions. Posts' addresses are not in this store, so
   * they are passed in.
   */
  matching(ids: ArticleId[], rule: Conditions, links?: Record<ArticleId, string | null>): ArticleId[]
  /** The authors of the latest articles, most frequent first. */
  authors(): string[]
  picture(url: string): PictureLookup
  /** The address of the feed or page that uses a picture, if the picture has yet to be fetched. */
  wantedBy(url: string): string | null
  /** The article's pictures that are not stored, or for which only a former address's picture is stored. */
  missingPictures(id: ArticleId): string[]
  /** The articles that show a picture, newest first. */
  articlesShowing(url: string): ArticleId[]
  /** Which of `ids` are missing a picture, and which are missing their full text. */
  lacking(ids: ArticleId[]): { pictures: ArticleId[]; fullText: ArticleId[] }
  lackingPictures(ids: Uint32Array): ArticleId[]
  /** Articles that have at least one stored picture. */
  illustratedArticles(): Uint32Array
  /** The size of the pictures that only these articles show. */
  evictableBytes(ids: ArticleId[]): number
  articleIds(): Uint32Array
  /** The bytes of these articles' present texts and their pictures. */
  spaceOf(ids: Uint32Array): number
  spaceUsed(): { articles: number; pictures: number }
}

/** Each is one transaction, durable when it returns. */
export interface TextStoreWrites {
  /** Assigns each article an id above `idFloor` that has never been used before. */
  addArticles(articles: ArticleContent[], idFloor: number): ArticleId[]
  /**
   * Stores edits, and articles that the text store has lost. A text is never replaced by an excerpt of itself or by
   * nothing, and a replaced text is kept. Returns the articles whose extracted text is now outdated.
   */
  putArticles(articles: Edit[]): ArticleId[]
  /** Copies to each survivor of a merge its twin's pinned texts, and any text that is longer than its own. */
  takeFullerTexts(pairs: { survivor: ArticleId; twin: ArticleId }[]): void
  /** Does nothing for an article that is gone. */
  putFullText(id: ArticleId, text: PreparedText, source: string, extent?: Extent): void
  /**
   * Replaces the text `from` with a newer rewriter's output for the same markup, which does not count as an edit.
   * Returns whether the text changed. Does nothing if `from` is no longer current.
   */
  improveText(id: ArticleId, version: TextVersion, from: TextId, text: PreparedText): boolean
  /**
   * Keeps a text and its stored pictures for as long as its article exists. A merge copies it to the survivor. Returns
   * false if the article no longer has that text.
   */
  pinText(id: ArticleId, textId: TextId): boolean
  putChapters(id: ArticleId, chaptersUrl: string, chapters: Chapter[]): void
  /** Upgrades one batch of texts from an earlier format. Returns `false` when there are none left. */
  upgradeOlderTexts(): boolean
  /** Also removes the pictures that no other article uses. */
  removeArticles(ids: ArticleId[]): void
  /** Stored once by content. An icon belongs to no article, and is never evicted. */
  putPicture(url: string, picture: Picture, use: 'article' | 'icon'): void
  /** Drops the pictures of articles, in the order given, until pictures take at most `capBytes`. */
  evictPictures(ids: ArticleId[], capBytes: number): void
  /** A test write that changes nothing, to find out whether the disk is writable again. */
  tryDisk(): void
}

export interface TextStoreUpkeep {
  /** Creates, migrates or repairs the file; quick when all is well, unless `thorough` asks to check every page. */
  prepare(thorough: boolean): Opening
  /** Writes a consistent copy of the text store. */
  copyTo(path: string): void
  /** Merges some of the search index's segments. Returns `false` when there is nothing left to merge. */
  compactIndex(): boolean
  /** Reindexes one batch of articles whose words an earlier format folded differently. Returns `false` when done. */
  refoldIndex(): boolean
  close(): void
}
