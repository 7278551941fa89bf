import type { IncomingPost } from '../../articles/batch'

/** A post as a list of posts names it. */
export interface ListedPost {
  url: string
  title: string
  date: number | null
}

/** Links that come from the same place in a page's template. */
export interface LinkGroup {
  /** How much it looks like a list of posts. */
  score: number
  /** In the page's order. */
  posts: ListedPost[]
}

export interface Listing {
  /** After redirects. */
  url: string
  siteTitle: string
  /** Best first. */
  groups: LinkGroup[]
  /** The page of older posts. */
  next: string | null
  /** Pages that may list the blog: "Archive", "Blog", "All posts". Likeliest first. */
  indexes: string[]
  /** Of those, the one that most likely shows the newest posts of the whole blog. */
  blog: string | null
  /** The other pages in its menu. The blog may be among them under an unusual name. */
  menu: string[]
  /** Pages of one year or month, oldest first. */
  periods: string[]
  /** The feeds of posts that the page declares. */
  feeds: string[]
  icon: string | null
  /** The sitemaps that the page names. */
  sitemaps: string[]
  /** Where a meta refresh, or the script of a page with nothing else on it, leads. */
  refresh: string | null
  /** Another site that the page links to as its blog, or as the blog's new home. */
  movedTo: string | null
  /** Whether the page says that it is itself one post. */
  isPost: boolean
  /** Whether the page is empty until scripts fill it. */
  needsScripts: boolean
}

export type PostPage =
  | {
      kind: 'post'
      post: IncomingPost & { html: string }
      /** Whether the page or its address gives a publication date, which pages such as About seldom do. */
      dated: boolean
      /** The address that the page calls its own, if that is on the same site. */
      canonical: string | null
      /** The posts before and after it. */
      neighbours: string[]
    }
  | { kind: 'moved'; url: string }
  | { kind: 'other' }

export interface Sitemap {
  pages: string[]
  sitemaps: string[]
  /** Each page's `lastmod`, where it has one. */
  modified?: Record<string, number>
  /** It unpacks to more than the limit, and was not read. */
  tooLarge?: boolean
}
