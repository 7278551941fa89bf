import { BLOG_NAME } from '../discovery/blog-words'
import { bareNumber, dateInAddress, foldersOf, isSameSite, isUnderBlog, pageKey } from './addresses'
import type { Sitemap } from './model'

/** The part of a site that a page is in: its folders down to one that names a blog, or else its first. */
function sectionOf(url: string): string {
  const folders = foldersOf(url)
  const blog = folders.findIndex((folder) => BLOG_NAME.test(folder))
  return `/${folders.slice(0, Math.max(blog, 0) + 1).join('/')}`.replace(/\d+/g, '#')
}

/** The pages in the section of a sitemap that most likely holds the posts of the list at `listUrl`. */
export function postsInSitemap(pages: string[], listUrl: string, known: string[]): string[] {
  const onSite = [...new Set(pages)].filter((url) => isSameSite(url, listUrl) && pageKey(url) !== pageKey(listUrl))
  // Unless most addresses are numbered, one that ends in a small number is a page of the list.
  const named = onSite.filter((url) => bareNumber(url) === null)
  const own = named.length * 2 > onSite.length ? named : onSite
  const knownSections = new Set(known.map(sectionOf))
  const familiar = own.filter((url) => knownSections.has(sectionOf(url)))
  if (familiar.length > 0) return familiar
  const ranked = [...Map.groupBy(own, sectionOf)].map(([section, urls]) => {
    const isBelowList = section === pageKey(listUrl)
    const looksLikeBlog = urls.some((url) => isUnderBlog(url) || dateInAddress(url) !== null)
    // Of `/blog/` and `/en/blog/`, the shorter is in the site's main language.
    return { urls, rank: isBelowList ? 0 : looksLikeBlog ? section.split('/').length : Infinity }
  })
  return ranked.toSorted((a, b) => a.rank - b.rank || b.urls.length - a.urls.length)[0]?.urls ?? []
}

/**
 * Sorts newest first, or returns `null` if the dates vary too little to trust. Many sitemaps give every page the site's
 * build time.
 */
export function newestInSitemap(urls: string[], modified: Sitemap['modified'] = {}): string[] | null {
  const timeOf = (url: string): number => dateInAddress(url)?.date ?? modified[url] ?? 0
  const days = new Set(urls.map((url) => new Date(timeOf(url)).toDateString()))
  return days.size * 3 > urls.length ? urls.toSorted((a, b) => timeOf(b) - timeOf(a)) : null
}
