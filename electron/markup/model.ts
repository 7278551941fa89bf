import type { Attachment } from '../text/attachment'

/** Markup that is safe to show, with what is worked out from it. */
export interface PreparedText {
  /** Sanitised. Pictures have local addresses. */
  html: string
  /** The same as plain text, for search and rules. */
  text: string
  /** Its first two or three lines. */
  excerpt: string
  words: number
  /** The web addresses of its pictures, in order, each once. */
  pictures: string[]
  /** Whether it reads as the opening or a summary of a longer post. */
  looksLikeExcerpt: boolean
  /** Whether it says so itself, by `[…]` or a link to the rest. */
  isCut?: boolean
  /** What it was made from, compressed against `html`. It is stored, so that a better rewriter can make the text again. */
  markup?: Uint8Array
}

/** Words of Homing's own that belong at offset `at` of prepared markup, which does not hold them. */
export type Label = { at: number } & ({ kind: 'folded' } | { kind: 'embed'; site: string })

export interface RawText {
  html: string
  baseUrl: string
  /** The post's own address, by which links to its footnotes are known. */
  postUrl: string | null
  /** The feed's address: what a public feed holds may not point into a private network. */
  source: string
  attached?: Attachment[]
}

/** The post whose page is read. */
export interface PagePost {
  title: string
  /** The feed's text, prepared. */
  feedHtml: string
  /** What is public may not point into a private network. */
  source: string
  /** The address that was asked for, before any redirect. */
  url?: string
  /** Whether that address is on another site than the feed's own. */
  isLink?: boolean
}

/** A page after the first, of an article that is split over several. */
export interface LaterPage {
  /** Not yet sanitised. */
  html: string
  text: string
  nextPage: string | null
}

/** Which page of which article. */
export interface LaterPlace {
  title: string
  firstUrl: string
  number: number
}

export type Extraction =
  | {
      kind: 'extracted'
      text: PreparedText
      /** Whether the feed's text is its opening. */
      continuesFeed: boolean
      /** Where the article goes on. The text then ends in a link to there. */
      nextPage?: string
    }
  /** Nothing like an article, or something worse than the feed's text: a paywall, a cookie wall, an error page. */
  | {
      kind: 'no-better'
      /** Where the page sends a browser on to, by `<meta http-equiv="refresh">`. */
      leadsTo?: string
      /** The page has the feed's text and no more, so that was all of the post. */
      isWhole?: true
    }
