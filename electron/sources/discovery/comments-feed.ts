const COMMENT_ADDRESSES = [
  /\/comments\/(?:feed(?:\/(?:atom|rss2?|rdf))?|default|full|summary)\/?(?:\?|$)/i, // WordPress, Blogger
  /[?&]feed=comments-|[?&]withcomments=1|\/wp-commentsrss2\.php/i, // WordPress without permalinks
  /\/comments[./_-](?:rss2?|atom|xml|feed)(?:\.xml)?\/?(?:\?|$)/i, // Typepad, Movable Type, static sites
  /\/(?:feeds?|rss2?|atom)[/_-]comments(?:\.\w+)?\/?(?:\?|$)/i, // Dotclear, Typecho, Serendipity
  /^https?:\/\/[^/]+\.disqus\.com\/.*latest\.rss/i,
]

/** "Comments" in the languages of common blog software. */
const COMMENTS =
  'comments|kommentare?|commentaires|comentarios|comentários|comentaris|comentarii|commenti|reacties|kommentarer|kommentit|komentarze|komentarzy|komentáře|komentářů|yorumlar|yorum|комментарии|комментариев|коментарі'
const ABOUT = 'on|for|zu|für|sur|pour|en|para|sobre|em|a|su|per|op|voor|bij|till|för|på|til|do|dla|к|на|для|до'

const COMMENT_TITLES = [
  // "Comments on: A post". Without its colon, this could be a blog's name.
  new RegExp(`^(?:${COMMENTS})(?: (?:${ABOUT}))? ?: `),
  /^(?:comments for|kommentare (?:für|zu)|commentaires pour|comentarios (?:para|en)|comentários para|commenti per|reacties (?:voor|op)|kommentarer (?:för|til)|komentarze do|комментарии (?:к|на|для)) /,
  new RegExp(
    `(?:^|[»|:–—-] )(?:(?:${COMMENTS})[ -]?(?:feed|rss|atom)|(?:recent|latest|post|all) comments)(?: ?\\(?(?:atom|rss|feed)[ \\d.]*\\)?)?$`,
  ),
  new RegExp(`».* (?:${COMMENTS})[ -]?(?:feed|akışı|beslemesi)$`),
  new RegExp(`(?:^|» )(?:flux|feed|rss|лента|kanał) (?:(?:des|de los|de|dos|dei|z) )?(?:${COMMENTS})(?: |$)`),
  /^comments(?: \((?:atom|rss)\))?$|コメントフィード$|へのコメント$|评论 ?feed$|的评论$|댓글 피드$/,
]

/** A link to one comment. A bare `#comments` does not count, because some blogs end their posts' links with it. */
const COMMENT_LINK = /#(?:(?:div-|li-)?comment[-_]?\d|c\d{3,}$)|[?&](?:showComment|replytocom)=\d/i

/** Whether a feed carries readers' comments rather than posts, going by its address, its title and its links. */
export function isCommentsFeed(feed: { url: string; title: string; posts?: { url: string | null }[] }): boolean {
  const { posts = [] } = feed
  if (posts.filter(({ url }) => COMMENT_LINK.test(url ?? '')).length * 2 > posts.length) return true
  const title = feed.title.slice(0, 500).toLowerCase().replace(/\s+/g, ' ').trim()
  const isCategory = /\/(?:category|tag)\/comments\//i.test(feed.url)
  return (
    (!isCategory && COMMENT_ADDRESSES.some((pattern) => pattern.test(feed.url))) ||
    COMMENT_TITLES.some((pattern) => pattern.test(title))
  )
}
