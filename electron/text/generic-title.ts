import { foldText } from '../../shared/fold'

/** The words of blog software's default titles. A title made only of these does not identify a blog. */
const GENERIC_WORDS = new Set(
  `a all an and another article articles atom awesome blog blogs comments default entries entry feed feeds for from
  front ghost here hexo home homepage hugo index jekyll journal json just latest log main my new news newsletter no
  notes of on our page personal podcast post posts recent rss site stories the title untitled update updates web
  weblog website welcome wordpress writing writings xml your
  accueil actualites aktuelles artikel beitrage blogg bitacora inicio mein mi mon nachrichten neuigkeiten nieuws
  noticias notizie nyheter startseite блог новости главная ブログ ニュース ホーム 博客 首页 首頁 主页 文章 新闻 블로그 홈`
    .split(/\s+/)
    .map(foldText),
)

/** Splits a page's title from its site's name, as in "Fog | Harbour Log". */
export const TITLE_SEPARATOR = /(?<! ) +[|–—·•»:/-]+ +|\s?[|｜]\s?/

export function isGenericTitle(title: string): boolean {
  const words = foldText(title).match(/[\p{L}\p{M}]+|\p{N}{2,}/gu) ?? []
  return words.every((word) => GENERIC_WORDS.has(word))
}
