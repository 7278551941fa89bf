/** `site` is a front page or a feed. `section` is a path that may be a blog, such as `/notes` or `/@name`. */
type AddressKind = 'site' | 'section' | 'article'

const FEED = /(?:^|[/.])(?:feeds?|rss\d?|atom)(?:[/.]|$)|\.(?:xml|rdf|json|opml)$|[?&](?:feed|rss|format=(?:rss|atom))/i
const LIST = /\/(?:tags?|categor(?:y|ies)|authors?|topics?|channel|user|c|r)\/[^/]+$|\/(?:index|blog|archives?)\.\w+$/i
const ARTICLE = [
  /\/[^/]*[\p{L}\d][-_][^/]+[-_][^/]+$/u,
  /\/\d{4}\/.*[\p{L}]/u,
  /\.(?:s?html?|pdf|md|txt)$/i,
  /\/(?:p|posts?|articles?|blog|wiki|abs|questions|t|status|comments|issues|pull)\/[^/]+/i,
  /\/\d{5,}$/,
]

/** Guesses an address's kind from its text alone, since nothing may be fetched before the user has chosen. */
export function kindOfAddress(typed: string): AddressKind {
  const text = typed.trim()
  const url = URL.parse(/^[a-z]+:\/\/|^feeds?:/i.test(text) ? text : `https://${text}`)
  if (!url?.protocol.startsWith('http') || text.startsWith('@')) return 'site'
  const path = url.pathname.replace(/\/+$/, '')
  if (/^(?:feeds?|rss)\./.test(url.hostname) || FEED.test(path + url.search) || FEED.test(path)) return 'site'
  if (/[?&](?:p|id|v|t)=\w/.test(url.search)) return 'article'
  if (path === '') return 'site'
  return !LIST.test(path) && ARTICLE.some((sign) => sign.test(path)) ? 'article' : 'section'
}
