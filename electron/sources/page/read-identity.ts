import { countWords } from '../../markup/plain-text'
import type { WebDocument } from '../../text/web-document'
import { mayBePost } from './addresses'
import { SiteDocument } from './site-document'
import { lineOf } from '../../markup/full-text/dom'

/** The parts of a page that show which site it belongs to. */
export interface PageIdentity {
  /** `parked`: the domain is for sale or has no site. `error`: a "not found" that came with status 200. */
  placeholder: 'parked' | 'error' | null
  title: string
  heading: string
  /** '' if the page does not name its site. */
  siteName: string
  /** Its links to what may be posts of the same site. */
  postLinks: string[]
}

const PARKED = [
  /\b(?:domain|website)(?: name)?(?: \S+\.\w+)? (?:is|may be|might be|has been|has|was) (?:(?:now|currently|recently) )?(?:for sale|parked|expired|suspended|registered|available)/i,
  /\b(?:buy|purchase|get|make an offer on|inquire about) this domain|\S+\.[a-z]{2,} (?:is|may be) for sale|\bdomain (?:for sale|parking|expired)|parked (?:free|domain)/i,
  /\baccount (?:has been |is )?suspended|welcome to nginx!|apache2? \w* ?default page|default web ?site page|future home of something|there isn.t a github pages site here|blog has been removed|\brelated searches\b/i,
  /domain (?:steht|ist) zum verkauf|diese domain kaufen|domaine est (?:à vendre|en vente)|dominio (?:está )?(?:en venta|a la venta|in vendita)|domínio (?:está )?à venda|домен (?:продается|продаётся|припаркован)|域名.{0,6}(?:出售|过期|到期)|ドメイン.{0,12}(?:販売|売り|期限)/i,
]
const PARKING_SERVICE =
  /(?:sedoparking|parkingcrew|bodis|parklogic|hugedomains|afternic|domainsponsor)\.(?:com|net)|\/adsense\/domains\/caf\.js|\/parking-lander\//i
const NOT_FOUND =
  /(?:(?:page|post|file|article|site|blog) (?:was |is )?)?not found|nothing (?:was )?found|(?:page|post) (?:you\b.{1,40})?(?:does ?n.t|does not|no longer) exists?|page (?:can.t|cannot|could not) be found|nicht gefunden|introuvable|non trouvée|no encontrad[ao]|não encontrad[ao]|non trovat[ao]|не найдена|見つかりません|页面不存在|未找到|找不到|찾을 수 없/i
/** A post may be about a missing page, but its title then says more than this. */
const ERROR_TITLE = new RegExp(
  String.raw`^\W*(?:(?:oops|sorry|error|404)\W*)*(?:404|(?:(?:that|this|the|seite|page|p[aá]gina|страница) )?(?:${NOT_FOUND.source}))(?:\W*404)?\W*$`,
  'i',
)
const TITLE_PARTS = / [|–—·•»:-]{1,2} /
const MAX_WORDS_OF_PARKED = 400
const MAX_WORDS_OF_ERROR = 60
const MAX_LINKS = 300

function placeholderOf(page: SiteDocument, heading: string, source: WebDocument): PageIdentity['placeholder'] {
  const { document, title } = page
  const text = lineOf(document.querySelector('article, main') ?? document.body)
  const words = countWords(text)
  const isDated = page.linkedData !== null || document.querySelector('time, [property="article:published_time"]')
  if (words < MAX_WORDS_OF_PARKED && !isDated) {
    const markup = Buffer.from(source.bytes).toString('latin1')
    // A short post may mention an expired domain, so on a page with site navigation only the title and heading are
    // searched.
    const said = page.links().length < 5 ? `${title} ${text}` : `${title} ${heading}`
    if (PARKED.some((sign) => sign.test(said)) || PARKING_SERVICE.test(markup)) return 'parked'
  }
  const names = [...title.split(TITLE_PARTS), heading].filter((name) => name.length < 80)
  if (names.some((name) => ERROR_TITLE.test(name)) && (!isDated || words < MAX_WORDS_OF_ERROR)) return 'error'
  return words < MAX_WORDS_OF_ERROR && !isDated && NOT_FOUND.test(text) ? 'error' : null
}

export function readIdentity(document: WebDocument): PageIdentity {
  const page = SiteDocument.parse(document)
  if (!page) return { placeholder: null, title: '', heading: '', siteName: '', postLinks: [] }
  const main = page.document.querySelector('article h1, main h1') ?? page.document.querySelector('h1')
  const heading = main ? lineOf(main) : ''
  const parts = page.title.split(TITLE_PARTS)
  const others = parts.length > 1 ? parts.filter((part) => !heading.includes(part)) : []
  const links = new Set(page.links().map(({ url }) => url))
  return {
    placeholder: placeholderOf(page, heading, document),
    title: page.title,
    heading,
    siteName: page.meta('og:site_name') || page.siteName || (others.at(-1) ?? ''),
    postLinks: [...links].filter(mayBePost).slice(0, MAX_LINKS),
  }
}
