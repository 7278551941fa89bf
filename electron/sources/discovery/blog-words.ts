/** What sites call their blog, in a link or an address. For use inside a regular expression. */
const BLOG_WORD = `(?:${`blogs? weblog blogg blogue blogi blogu posts? articles? writings? essays notes journal news entries
  beitraege beiträge artikel tagebuch billets carnet articulos artículos entradas bit[aá]cora articoli artigos
  postagens berichten wpisy yazılar блог статьи записи مدونة المدونة وبلاگ בלוג 博客 文章 部落格 網誌 ブログ 記事 블로그 포스트`
  .split(/\s+/)
  .join('|')})`

/** The name of a blog's page, also with its language, as in `blog.fr` or `blog-en`. */
export const BLOG_NAME = new RegExp(`^${BLOG_WORD}(?:[._-](?:de|en|es|fr|it|ja|ko|nl|pl|pt|ru|zh)|\\.[a-z]{2})?$`, 'iu')

const HAS_BLOG_WORD = new RegExp(
  `(?<![\\p{sc=Latin}\\p{sc=Cyrillic}])${BLOG_WORD}(?![\\p{sc=Latin}\\p{sc=Cyrillic}])`,
  'iu',
)
const MAX_LABEL_WORDS = 3
const MAX_LABEL_BYTES = 27

/** Whether a link's words name a blog: "Blog", "Mon blog", "All my posts", "我的博客". Longer ones are a post's title. */
export const isBlogLabel = (label: string): boolean =>
  Buffer.byteLength(label) <= MAX_LABEL_BYTES &&
  (label.match(/[\p{L}\p{N}]+/gu)?.length ?? 0) <= MAX_LABEL_WORDS &&
  HAS_BLOG_WORD.test(label)

const SITE = '(?:blog|site|website|page|journal|posts)'
const ENDS_WITH_MOVE = [
  String.raw`\b(?:${SITE}\b[^.!?]{0,30}|we(?:['’]ve| have)? )\b(?:moved|moving|migrated|relocated|lives|continues|now (?:at|on|be found))\b.{0,60}$`,
  String.raw`\b(?:moved|moving|migrated|migrating) (?:my|our|the|this) ${SITE}\b.{0,60}$`,
  String.raw`\b(?:now|be) (?:blog|write|blogging|writing|posting|publishing) (?:at|on|over)\b.{0,40}$`,
  String.raw`\bnew (?:blog|site|website|address|location|home)\b.{0,40}$`,
]
const MOVED_IN_OTHER_LANGUAGES =
  'umgezogen|déménag|mudado|mudou|trasladado|trasferito|verhuisd|переехал|移転|引っ越し|迁移|搬家|이전했|이사했'

/** Matches the text before a link if it says that the blog has moved there. */
export const SAYS_MOVED = new RegExp([...ENDS_WITH_MOVE, MOVED_IN_OTHER_LANGUAGES].join('|'), 'i')
