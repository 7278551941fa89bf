/** For each blog engine, a pattern that identifies it in a page's source, and the usual paths of its feed. */
const ENGINES = {
  wordpress: { mark: /\/wp-(?:content|includes|json)\//, feeds: ['feed/', '?feed=rss2'] },
  blogger: { mark: /\.blogger\.com\//, feeds: ['feeds/posts/default'] },
  spip: { mark: /spip\.php|class="[^"]{0,80}spip_/, feeds: ['spip.php?page=backend'] },
  pelican: {
    mark: /getpelican\.com|\/theme\/css\//,
    feeds: ['feeds/all.atom.xml', 'feeds/all.rss.xml', 'feeds/atom.xml', 'feeds/rss.xml'],
  },
  hugo: { mark: /gohugo\.io/, feeds: ['index.xml', 'posts/index.xml', 'post/index.xml', 'blog/index.xml'] },
  jekyll: { mark: /jekyllrb\.com/, feeds: ['feed.xml', 'atom.xml'] },
  octopress: { mark: /octopress\.(?:org|js)/, feeds: ['atom.xml'] },
  hexo: { mark: /hexo\.io/, feeds: ['atom.xml', 'rss2.xml'] },
  ghost: { mark: /\/ghost\/api\/|ghost\.org/, feeds: ['rss/'] },
  eleventy: { mark: /11ty\.dev/, feeds: ['feed.xml', 'feed/feed.xml'] },
  zola: { mark: /getzola\.org/, feeds: ['atom.xml', 'rss.xml'] },
  gatsby: { mark: /___gatsby/, feeds: ['rss.xml'] },
  astro: { mark: /\/_astro\//, feeds: ['rss.xml'] },
  quarto: {
    mark: /\/quarto-(?:html|nav)\//,
    feeds: ['blog.xml', 'index.xml', 'posts.xml', 'posts/index.xml', 'blog/index.xml'],
  },
  next: { mark: /\/_next\/static\//, feeds: ['feed.xml', 'rss.xml', 'rss/feed.xml'] },
  drupal: { mark: /\/sites\/default\/files\//, feeds: ['rss.xml'] },
  joomla: { mark: /\/media\/(?:jui|system)\//, feeds: ['?format=feed&type=rss'] },
  dotclear: { mark: /dotclear\.(?:org|net)/, feeds: ['feed/atom', 'index.php?feed/atom'] },
  squarespace: { mark: /\.squarespace\.com\//, feeds: ['?format=rss', 'blog?format=rss'] },
  wix: { mark: /\.wixstatic\.com\//, feeds: ['blog-feed.xml'] },
}

export type BlogEngine = keyof typeof ENGINES

const NAMES = Object.keys(ENGINES) as BlogEngine[]

/** The engine that a page names in its `generator` tag, else the one that its source resembles. */
export const engineOf = (generator: string, html: string): BlogEngine | null =>
  NAMES.find((name) => generator.toLowerCase().includes(name)) ??
  NAMES.find((name) => ENGINES[name].mark.test(html)) ??
  null

/** Relative to the blog's front page. */
export const feedPathsOf = (engine: BlogEngine): string[] => ENGINES[engine].feeds
