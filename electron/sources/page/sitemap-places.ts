/** In order: the standard name, Astro's and Gatsby's, that of WordPress's plug-ins, and that of older Gatsby sites. */
const USUAL_NAMES = ['sitemap.xml', 'sitemap-index.xml', 'sitemap_index.xml', 'sitemap/sitemap-index.xml']

/** Where a site's sitemap may be if neither its pages nor its robots.txt name one, likeliest first. */
export function usualSitemaps(pageUrl: string): string[] {
  // A blog in a folder may have a sitemap of its own, or its posts in that of the whole site.
  const beside = USUAL_NAMES.slice(0, 2).map((name) => new URL(name, pageUrl).href)
  return [...new Set([...beside, ...USUAL_NAMES.map((name) => new URL(`/${name}`, pageUrl).href)])]
}
