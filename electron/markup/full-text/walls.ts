import { metaOf } from './page-titles'
import { countWords } from '../plain-text'

const MISSING_PAGE =
  /\b(?:page (?:was |is )?not found|404 not found|error (?:40[34]|50[023])|page (?:you\b.{1,40})?(?:does ?n.t|does not|no longer) exists?|(?:could ?n.t|could not|cannot|can.t) (?:be found|find (?:the|that) page))/i

/** Phrases of error pages. */
const ERRORS = [
  MISSING_PAGE,
  /\b(?:access denied|internal server error|temporarily unavailable|down for maintenance|not available in your (?:country|region)|domain (?:is|may be) for sale)/i,
  /\b(?:something went wrong|an (?:unexpected )?error (?:has )?occurred|try again later|too many requests|service unavailable|bad gateway)/i,
  /seite nicht gefunden|page introuvable|página no encontrada/i,
]

/** Phrases of paywalls, bot checks, and login and cookie walls. */
const BARRIERS = [
  /\b(?:subscribe|register|sign (?:in|up)|log ?in|upgrade|create (?:a free|an) account)\b[^.]{0,50}\bto (?:continue|read|keep reading|unlock|view|access)/i,
  /\b(?:already (?:a|an) (?:paid )?(?:subscriber|member)|already have an account|forgot(?:ten)? (?:your )?password)/i,
  /\b(?:(?:for|to) (?:paid |paying )?(?:subscribers|members) only|for (?:paid|paying) (?:subscribers|members)|(?:subscriber|member)s?-only|free articles?\b)/i,
  /\b(?:(?:we|site|website|partners) uses? cookies|accept (?:all )?cookies|cookie (?:settings|preferences)|we value your privacy|manage (?:your )?consent)/i,
  /\b(?:Enable [Jj]ava[Ss]cript|Anubis requires the use of)/,
  /\b(?:(?:please|must|need to) enable javascript|checking your browser|verify (?:that )?you are (?:a )?human|are you a robot|making sure you.re not a bot|has set up Anubis to protect|disable your ad ?blocker)/i,
  /\b(?:to (?:continue|keep) reading\b[^.]{0,30}\b(?:subscribe|register|sign|log)|please (?:sign|log) ?in|subscription (?:is )?required|unlimited (?:digital )?access|cancel any ?time|reached your\b[^.]{0,30}\blimit)/i,
  /(?:verwenden cookies|alle akzeptieren|utilisons des cookies|utilizamos cookies)/i,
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

const QUOTATION = /["“„«][^"“”„«»]{1,120}["“”»]/g
const FIRST_PERSON = /\b(?:I|[Mm]y)\b/
/** What a notice has that is in the first person too, as on a personal site or a consent form's buttons. */
const ADDRESSES_VISITOR =
  /\b(?:your?|please|sorry|oops|subscri\w+|members?|I (?:accept|agree|understand)|my (?:account|password|personal|choices))\b/i

/** The sentences of a text, without what it quotes and what its author tells of themselves. */
const possibleNotices = (text: string): string[] =>
  text
    .replace(QUOTATION, '')
    .split(SENTENCE_END)
    .map((each) => (FIRST_PERSON.test(each) && !ADDRESSES_VISITOR.test(each) && !MISSING_PAGE.test(each) ? '' : each))

interface KnownPost {
  title: string
  text: string
}

function hasWall(phrases: RegExp[], text: string, post: KnownPost, hasPaywall: boolean): boolean {
  const known = `${post.title} ${post.text}`
  const notices = hasPaywall ? text : possibleNotices(text).join(' ')
  const matches = phrases.filter((wall) => wall.test(notices) && !wall.test(known)).length
  const gained = countWords(text) - countWords(post.text)
  // Paywall markup together with a price is enough in any language.
  if (gained < LONGEST_WALL / 2 && (isOffer(text, known) || (hasPaywall && PRICE.test(text)))) return true
  if (matches === 0) return false
  if (gained < (matches > 1 ? LONGEST_WALL : LONGEST_WALL / 2)) return true
  const onTopic = text.split(SENTENCE_END).filter((sentence) => WALL_TOPICS.test(sentence))
  return !WALL_TOPICS.test(known) && countWords(onTopic.join(' ')) > gained / 2
}

/** Whether the text that a page adds to the feed's is a paywall, a cookie wall or an error message. */
export const isWall = (text: string, post: KnownPost, hasPaywall = false): boolean =>
  hasWall([...BARRIERS, ...ERRORS], text, post, hasPaywall)

/** Like `isWall` for a page that no feed describes, and leaving errors to `isErrorPage`. `ownWords` are the author's. */
export const isBarrier = (text: string, ownWords: string, hasPaywall = false): boolean =>
  hasWall(BARRIERS, text, { title: ownWords, text: '' }, hasPaywall)

const isError = (line: string): boolean => ERRORS.some((error) => error.test(line))

export const isErrorTitle = (title: string): boolean =>
  /^\W*(?:404\W*(?:not found\W*)?|not found\W*)$/i.test(title) || possibleNotices(title).some(isError)

/** An error page's heading and apology come first. Further down, an error is a widget's or the author's subject. */
const OPENING_SENTENCES = 2
/** A dated entry with this many words besides its errors is a post. */
const FEWEST_OWN_WORDS = 8

/** Whether a page that no feed describes is an error page, and not a short post that mentions an error. */
export function isErrorPage({ title, text }: KnownPost, isDatedEntry: boolean): boolean {
  const sentences = possibleNotices(text)
  const kinds = ERRORS.filter((error) => error.test(`${title}. ${text}`)).length
  if (countWords(text) >= (kinds > 1 ? LONGEST_WALL : LONGEST_WALL / 2)) return false
  if (!isDatedEntry) return isErrorTitle(title) || sentences.slice(0, OPENING_SENTENCES).some(isError)
  const errors = sentences.filter(isError)
  return errors.length > 0 && countWords(text) - countWords(errors.join(' ')) < FEWEST_OWN_WORDS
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
