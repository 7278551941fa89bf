import punycode from 'punycode/punycode.js'

/** Latin letters of European languages. Left out: those that pass for a plain letter, such as ı, ĸ and ſ. */
const LATIN = /^[[a-z\d\-ß-öø-žșț]--[ıĳĸŀŉſ]]+$/v
/** Such letters are expected under their own country's domain. */
const LATIN_UNDER: Record<string, RegExp> = {
  tr: /^[a-z\d\-çğıöşü]+$/,
  vn: /^[a-z\d\-à-ãè-êìíò-õùúýăđĩũơư\u1ea1-\u1ef9]+$/,
}

const EAST_ASIAN = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ーa-z\d-]+$/u
/** Beside Latin letters, these strokes pass for a slash, a hyphen or an l. */
const STROKES = /[ノソゾンヽ丶丿乀乁丨一ー]/

const SCRIPTS = 'Cyrl Grek Armn Geor Hebr Arab Deva Beng Guru Gujr Taml Telu Knda Mlym Sinh Thai Laoo Khmr Mymr Ethi'

let scriptPatterns: RegExp[] | undefined

/** The patterns are made on first use, since that is slow and few hosts call for them. */
function isInOneScript(label: string): boolean {
  scriptPatterns ??= SCRIPTS.split(' ').map(
    (script) => new RegExp(String.raw`^[[\p{scx=${script}}&&[\p{L}\p{M}]]\d\-]+$`, 'v'),
  )
  return scriptPatterns.some((pattern) => pattern.test(label))
}

/** A name of these letters alone can pass for a Latin one, as аррӏе does. */
const LIKE_LATIN = /^[асԁеһіјӏорԛѕԝхуъыьҽпгѵѡкмтёїαβγηικνορτυχωϲϳօոսզհցաօסוןטาทนบพรเแ๐ดลปฟม\d-]+$/u
/** Where those scripts are at home. */
const OWN_DOMAINS = /^(?:ru|su|ua|by|bg|kz|rs|mk|mn|gr|cy|am|il|th|xn--.+)$/

function isSafe(label: string, topLevel: string): boolean {
  if (LATIN.test(label) || (Object.hasOwn(LATIN_UNDER, topLevel) && LATIN_UNDER[topLevel]?.test(label))) return true
  if (EAST_ASIAN.test(label)) return !(/[a-z]/.test(label) && STROKES.test(label))
  const isLikeLatin = LIKE_LATIN.test(label.normalize('NFD').replace(/\p{M}/gu, ''))
  return isInOneScript(label) && (!isLikeLatin || OWN_DOMAINS.test(topLevel))
}

/**
 * A URL's host as its readers write it, such as fähre.example for xn--fhre-loa.example. One that mixes scripts, or could
 * pass for another name, stays in ASCII. It is for showing, never for comparing or requesting.
 */
export function readableHost(host: string): string {
  if (!host.includes('xn--')) return host
  try {
    const labels = host.replace(/\.?(?::\d+)?$/, '').split('.')
    const encoded = labels.filter((label) => label.startsWith('xn--'))
    const topLevel = labels.at(-1) ?? ''
    const isShown = (label: string): boolean => /\P{ASCII}/u.test(label) && isSafe(label, topLevel)
    return encoded.map(punycode.toUnicode).every(isShown) ? host.replace(/[^:]+/, punycode.toUnicode) : host
  } catch {
    // It was no valid Punycode.
    return host
  }
}

/** An address, with its host as `readableHost` shows it. */
export const readableAddress = (url: string): string =>
  url.replace(/(?<=^https?:\/\/)[^/?#@:]+(?=(?::\d+)?(?:[/?#]|$))/, readableHost)
