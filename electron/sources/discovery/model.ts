import type { BlogEngine } from './engines'

export interface FeedLink {
  /** Absolute, `http` or `https`. */
  url: string
  title: string
  /** 'link' is declared in `<link rel="alternate">` or the `Link` header; 'anchor' is guessed from an ordinary link. */
  via: 'link' | 'anchor'
  comments: boolean
  /** From its `hreflang`. */
  language?: string
}

export interface BlogLink {
  url: string
  /** Whether it is a "Blog" link within the site, or is part of a notice that the blog has moved. */
  trusted: boolean
  /** The words around it say that the blog has moved there, or a script goes there. */
  saysMoved?: boolean
}

export interface Page {
  title: string
  /** Declared feeds in page order, then anchors that look like feeds. */
  feeds: FeedLink[]
  /** The primary language that the page declares. */
  language: string | null
  sitemaps: string[]
  /** Where a meta refresh, or the script of a page with nothing else on it, leads. */
  refresh: string | null
  icon: string | null
  /** The blog's front page, if this page is a post and says so. */
  home: string | null
  /** Whether its `og:type` is "article". */
  isArticle: boolean
  engine: BlogEngine | null
  blogLinks: BlogLink[]
  /** A page with hardly any links cannot be a list of posts. */
  linkCount: number
  /** The latest day that a `time` element or the address of one of its own links gives. */
  newestDate?: number
}
