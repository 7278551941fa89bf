import { metaOf } from './page-titles'
import { countWords } from '../plain-text'

/** Phrases of paywalls, login and cookie walls, and error pages. */
const WALLS = [
  /\b(?:subscribe|register|sign (?:in|up)|log ?in|upgrade|create (?:a free|an) account)\b[^.]{0,50}\bto (?:continue|read|keep reading|unlock|view|access)/i,
  /\b(?:already (?:a|an) (?:paid )?(?:subscriber|member)|already have an account|forgot(?:ten)? (?:your )?password)/i,
  /\b(?:(?:for|to) (?:paid |paying )?(?:subscribers|members) only|for (?:paid|paying) (?:subscribers|members)|(?:subscriber|member)s?-only|free articles?\b)/i,
  /\b(?:(?:we|site|website|partners) uses? cookies|accept (?:all )?cookies|cookie (?:settings|preferences)|we value your privacy|manage (?:your )?consent)/i,
  /\b(?:page (?:was |is )?not found|404 not found|error (?:40[34]|50[023])|page (?:you\b.{1,40})?(?:does ?n.t|does not|no longer) exists?|(?:could ?n.t|could not|cannot|can.t) (?:be found|find (?:the|that) page))/i,
  /\b(?:access denied|internal server error|temporarily unavailable|down for maintenance|not available in your (?:country|region)|domain (?:is|may be) for sale)/i,
  /\b(?:Enable [Jj]ava[Ss]cript|Anubis requires the use of)/,
  /\b(?:(?:please|must|need to) enable javascript|checking your browser|verify (?:that )?you are (?:a )?human|are you a robot|making sure you.re not a bot|has set up Anubis to protect|disable your ad ?blocker)/i,
  /\b(?:to (?:continue|keep) reading\b[^.]{0,30}\b(?:subscribe|register|sign|log)|please (?:sign|log) ?in|subscription (?:is )?required|unlimited (?:digital )?access|cancel any ?time|reached your\b[^.]{0,30}\blimit)/i,
  /\b(?:something went wrong|an (?:unexpected )?error (?:has )?occurred|try again later|too many requests|service unavailable|bad gateway)/i,
  /(?:verwenden cookies|alle akzeptieren|seite nicht gefunden|utilisons des cookies|page introuvable|utilizamos cookies|página no encontrada)/i,
]

const anyOf = (stems: string): RegExp => new RegExp(stems.trim().replace(/\s*\n\s*/g, '|'), 'iu')

/** Word stems for "subscription". An offer to subscribe has one of these, and one of the `INVITATIONS`. */
const SUBSCRIPTION = anyOf(String.raw`
  subscri|\babo\b|\babb?onn?[aeéiuo]|suscri|assina(?:nte|tura)|\bassine\b|prenumer|subskryp|předplat|predplat|pretplat|előfizet
  \btila(?:aj|us|a\b)|подпис[кч]|передплат|абонам|συνδρομ|اشتراك|اشترك|مشترك|اشتراک|מינוי|מנוי|सदस्यता|सब्सक्र|langganan|สมาชิก|thuê bao
  会員|購読|有料|订阅|訂閱|会员|會員|付费|付費|구독|유료`)
const PRICE = anyOf(String.raw`
  [€$£¥₩₽₹₺₪]\s?\d|\d\s?(?:[€$£₽₺₪円元원]|kr\b|zł|Kč|Ft\b|CHF|TL\b|руб|грн)|\beuros?\b|\beuroa\b`)
const INVITATIONS = [
  PRICE,
  anyOf(String.raw`
    \b(?:log|sign) ?in\b|anmelden|einloggen|connectez|se connecter|identifiez|inicia[r ].{0,3}sesión|\baccedi\b|inloggen|logga in|logg inn
    log ind|kirjaudu|zaloguj|přihla[sš]|jelentkezz|giriş yap|войти|войдите|увій[дт]|συνδεθείτε|تسجيل الدخول|התחבר|\bmasuk\b|đăng nhập
    ログイン|登录|登入|로그인`),
  anyOf(String.raw`
    weiter(?:zu)?lesen|lire la suite|reste .{1,20} à lire|(?:seguir|sigue|continuar) leyendo|continu\w+ (?:a ler|lendo|a leggere)
    verder (?:te )?lezen|lees verder|läsa? vidare|fortsätta? läsa|lese? videre|læse? videre|czyta\S* dalej|okumaya devam
    (?:читать|читати) дал|продолжить чтение|続きを|继续阅读|繼續閱讀|全文|계속 읽|متابعة القراءة|להמשך`),
  anyOf(String.raw`
    kündbar|réservée? aux|sans engagement|(?:para|a) (?:los )?suscriptores|cancel[ae] (?:cuando|quando)|para assinantes|riservato agli
    disdi|opzegbaar|bindningstid|jetzt abonnieren|abonnez-vous|suscríbete|abbonati\b|限定|专享|專享|전용|только для`),
]

/** Whether a short text offers a subscription, in one of the languages above. */
function isOffer(text: string, known: string): boolean {
  const says = (pattern: RegExp): boolean => pattern.test(text) && !pattern.test(known)
  return says(SUBSCRIPTION) && INVITATIONS.some(says)
}

/** A wall is short; a long text that mentions cookies is a post about cookies. */
const LONGEST_WALL = 350

/** A long text is still a wall if most of it is about these topics. */
const WALL_TOPICS =
  /cookie|consent|privacy|personal data|advertis|subscri|member|unlimited|(?:sign|log) ?in\b|account\b/i
const SENTENCE_END = /(?<=[.!?]) /

/** Whether the text that a page adds to the feed's is a paywall, a cookie wall or an error message. */
export function isWall(text: string, post: { title: string; text: string }, hasPaywall = false): boolean {
  const known = `${post.title} ${post.text}`
  const matches = WALLS.filter((wall) => wall.test(text) && !wall.test(known)).length
  const gained = countWords(text) - countWords(post.text)
  // Paywall markup together with a price is enough in any language.
  if (gained < LONGEST_WALL / 2 && (isOffer(text, known) || (hasPaywall && PRICE.test(text)))) return true
  if (matches === 0) return false
  if (gained < (matches > 1 ? LONGEST_WALL : LONGEST_WALL / 2)) return true
  const onTopic = text.split(SENTENCE_END).filter((sentence) => WALL_TOPICS.test(sentence))
  return !WALL_TOPICS.test(known) && countWords(onTopic.join(' ')) > gained / 2
}

/** The last two are Piano's and Ghost's. */
const PAYWALL_BOXES = '[class*="paywall"], [id*="paywall"], [class*="regwall"], .piano-offer, .gh-post-upgrade-cta'
const NOT_FREE = /"isAccessibleForFree"\s*:\s*"?false/i

/** Whether a page says, to search engines or to its own scripts, that some of it is for subscribers. */
export const hasPaywall = (document: Document): boolean =>
  metaOf(document, 'article:content_tier') === 'locked' ||
  document.querySelector(`:is(div, section, aside):is(${PAYWALL_BOXES})`) !== null ||
  [...document.querySelectorAll('script[type="application/ld+json"]')].some(({ textContent }) =>
    NOT_FREE.test(textContent),
  )
