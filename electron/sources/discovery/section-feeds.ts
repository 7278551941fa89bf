const SECTION =
  /\/(?:categor\w+|tags?|tagged|topics?|labels?|authors?|-)\/[^/?]|\/(?:tag|category)-[^/]+$|[?&](?:cat|category(?:_name)?|tag|author)=|\/feeds\/(?!all\b|(?:feed|main|blog|posts)\.)[^/.]+\.(?:atom|rss)\.xml$/i

/** Whether an address looks like that of one category, tag or author of a blog. */
export const isSectionFeed = (url: string): boolean => SECTION.test(url)

/** Whether an address is where engines put the feed of a whole site, and so that of no one category. */
export const isMainFeed = (url: string): boolean =>
  /^https?:\/\/[^/]+\/(?:(?:index|feed|atom|rss2?)(?:\.(?:xml|atom|rss|json)|\/)?|feeds\/all\.(?:atom|rss)\.xml)$/.test(
    url,
  )

/** Whether an address is that of the feed of a site's blog, such as `/blog/feed.xml` or Quarto's `/blog.xml`. */
export const isBlogFeed = (url: string): boolean =>
  /^https?:\/\/[^/]+\/(?:blog|posts?)(?:\.xml|\/(?:index|feed|atom|rss)(?:\.xml|\/)?)$/.test(url)
