import { bareNumber, dateInAddress, pageKey, pageNumber } from './addresses'
import type { SiteDocument, SiteLink } from './site-document'
import { lineOf } from '../../markup/full-text/dom'

const OLDER =
  /\b(?:older|earlier|more (?:posts|articles)|ältere|anciens|antiguas|antigos|vecchi|oudere)\b|更早|较早|較舊|過去|古い|предыдущие/iu
const NEXT =
  /\b(?:next|weiter|nächste|suivante?|siguiente|próxima|successiva|volgende)\b|下一?[页頁]|次|다음|далее|^[»›→>]+$/iu
const BACK_OR_END =
  /\b(?:prev(?:ious)?|newer|first|last|page|more|zurück|neuere|précédente?|anterior|precedente|vorige)\b|上一?[页頁]|[尾末][页頁]|前|이전|назад/iu
const LONGEST_LABEL = 30

export const labelOf = (anchor: Element): string => lineOf(anchor) || (anchor.getAttribute('aria-label') ?? '')

function isPagerControl({ anchor }: SiteLink): boolean {
  const label = labelOf(anchor)
  if (anchor.closest('h1, h2, h3') || (label === '' && anchor.querySelector('img:not([src$=".svg"])'))) return false
  const isShort = Buffer.byteLength(label) < LONGEST_LABEL && label.split(' ').length <= 3
  return !/\p{L}/u.test(label) || (isShort && [OLDER, NEXT, BACK_OR_END].some((words) => words.test(label)))
}

/**
 * The links of a pager whose addresses end in a bare number, such as `/blog/2`. Posts may be numbered too, but at least
 * one link to a post has its title as text.
 */
export function barePagerLinks(links: SiteLink[]): SiteLink[] {
  const numbered = links.filter(({ url }) => bareNumber(url) !== null)
  const byPage = [...Map.groupBy(numbered, ({ url }) => pageKey(url)).values()]
  const isInCard = ({ anchor }: SiteLink): boolean =>
    lineOf(anchor) === '' && anchor.parentElement?.querySelector('h1, h2, h3') != null
  return byPage.filter((same) => same.every((link) => isPagerControl(link) && !isInCard(link))).flat()
}

/** The address of a list, less its page number. */
const pagerOf = (url: string): string =>
  pageNumber(url) === null ? pageKey(url) : pageKey(url).replace(/(?:[/?&][a-z]*[/_=-]?)\d+$/i, '')

/** The page of older posts. `listed` has the keys of the page's posts. */
export function nextPage(page: SiteDocument, links: SiteLink[], listed: Set<string>): string | null {
  const others = [...page.links('link[rel~="next"]'), ...links].filter(({ url }) => !listed.has(pageKey(url)))
  const numbered = others.filter(({ url }) => pageNumber(url) !== null)
  const withLabel = (words: RegExp, among: SiteLink[]): SiteLink | undefined =>
    among.find(
      ({ anchor, url }) => labelOf(anchor).length < LONGEST_LABEL && words.test(labelOf(anchor)) && !dateInAddress(url),
    )
  const following = numbered.filter(({ url }) => pageNumber(url) === (pageNumber(page.url) ?? 1) + 1)
  const nextBare = (bareNumber(page.url) ?? 1) + 1
  // Some pagers number their pages from the oldest, so a link's label takes priority over its number.
  const next =
    withLabel(OLDER, numbered) ??
    page.links('link[rel~="next"]').find(({ url }) => pageNumber(url) !== null) ??
    following.find(({ url }) => pagerOf(url) === pagerOf(page.url)) ??
    following[0] ??
    barePagerLinks(links).find(({ url }) => bareNumber(url) === nextBare) ??
    withLabel(OLDER, others) ??
    others.find(({ anchor }) => anchor.matches('[rel~="next"]')) ??
    withLabel(NEXT, others) ??
    others.find(({ anchor }) => lineOf(anchor) === String(nextBare))
  return next?.url ?? null
}
