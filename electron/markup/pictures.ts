import { unescape } from 'node:querystring'
import { pictureType } from '../text/picture-type'
import type { RawText } from './model'
import { otherResolutions, resourceUrl } from './addresses'
import type { Attributes, Element } from './tree'

/** Where lazy-loading scripts keep the real picture. */
const LAZY_SETS = ['data-srcset', 'data-lazy-srcset']
const LAZY_SOURCES = 'src lazy-src original original-src lazy lazyload actualsrc echo hi-res-src cfsrc'
  .split(' ')
  .map((name) => `data-${name}`)

/** Twice the width of the column: sharp on a dense screen, without storing a camera's original. */
const WANTED_WIDTH = 1400
const COLUMN_WIDTH = WANTED_WIDTH / 2
const SHOWN_TYPES = /^(?:image\/(?:png|jpe?g|gif|webp|avif|svg\+xml))?$/i

/** Counters and share buttons that declare no size, by host and path. */
const COUNTERS = [
  /^feed(?:s2?|proxy)\.(?:feedburner|google)\.com\/~(?:ff|f|r\/.*~4|a|at)\//,
  /^(?:pixel|stats)\.(?:wp|wordpress)\.com\//,
  /^feeds\.wordpress\.com\/1\.0\//,
  /^medium\.com\/_\/stat/,
  /^blogger\.googleusercontent\.com\/tracker\//,
  /^[\w.-]*(?:doubleclick\.net|google-analytics\.com|scorecardresearch\.com|quantserve\.com|statcounter\.com)\//,
  /^[\w.-]*(?:feedsportal\.com|pheedo\.com|vgwort\.de|assoc-amazon\.com)\//,
  /^ir-\w+\.amazon-adsystem\.com\//,
  /^assets\.feedblitz\.com\/i\//,
  /^www\.facebook\.com\/tr\/?$/,
  /\/(?:matomo|piwik)\.php$|\/track\/open\.php$|\/npr-rss-pixel\.png$/,
]
/** Matomo, under whatever name it has been installed. */
const COUNTER_QUERY = /[?&]idsite=\d/
const SPACER = /\/(?:1x1|pixel|spacer|blank|transparent|clear|lazy[\w-]*placeholder)(?:\.trans)?\.gif$/i
/** What a lazy loader shows meanwhile. It may also be a real picture, so it gives way only to another. */
const PLACEHOLDER = /(?:^|\/)(?:[\w-]{0,30}placeholder[\w-]{0,30}|blank|loading|lazy|spacer|transparent)\.\w{3,4}$/i
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i
const LARGEST_SPECK = 3
const SPECK_STYLE = /(?:^|[;\s])(?:width|height)\s*:\s*[01](?:px|\s*(?:[;!]|$))/i

export function pixels(length: string | undefined): number | null {
  const digits = length && /^\s*(\d{1,5})(?:px)?\s*$/.exec(length)?.[1]
  return digits ? Number(digits) : null
}

export function isTiny({ width, height, style }: Attributes): boolean {
  const sides = [pixels(width), pixels(height)].filter((side) => side !== null)
  const isTiny = sides.length === 2 && Math.max(...sides) <= LARGEST_SPECK
  return isTiny || Math.min(...sides) <= 1 || SPECK_STYLE.test(style ?? '')
}

/** An address may hold commas; a candidate ends at a comma after white space, or before it. */
const CANDIDATE = /[\s,]*([^\s,](?:\S*[^\s,])?)(?:,+(?=\s|$)|\s*([^,]*))/gy

function bestOf(srcset: string | undefined): string | undefined {
  if (!srcset) return undefined
  const candidates = [...srcset.matchAll(CANDIDATE)]
    .map(([, address = '', size = '']) => ({
      address,
      width: (Number.parseFloat(size) || 1) * (size.includes('w') ? 1 : COLUMN_WIDTH),
    }))
    .sort((one, other) => one.width - other.width)
  return (candidates.find(({ width }) => width >= WANTED_WIDTH) ?? candidates.at(-1))?.address
}

/** Lazy loaders stand in with a tiny bitmap or an empty drawing. */
function isRealInline(address: string): boolean {
  const [, type, body = ''] = /^data:(image\/[\w+.-]+)[^,]{0,60},(.*)$/is.exec(address) ?? []
  if (!type) return false
  const bytes = Buffer.from(body, address.includes(';base64,') ? 'base64' : 'utf8')
  if (type.includes('svg')) return /(?:<|%3C)(?:path|circle|ellipse|poly|line|text|use)/i.test(bytes.toString())
  return bytes.length > 120 && pictureType(bytes) !== null
}

export interface Chosen {
  kind: 'web' | 'inline'
  address: string
  /** To try, in order, if `address` gives no picture. */
  fallbacks: string[]
  wasLazy: boolean
}

const MAX_FALLBACKS = 4

export function isCounter(url: URL): boolean {
  const place = url.host + url.pathname.slice(0, 500)
  return COUNTERS.some((counter) => counter.test(place)) || COUNTER_QUERY.test(url.search)
}

const PICTURE_FILE =
  /(?<![^/=])([^/=]+?)(?:-\d+x\d+|-scaled|@\dx|[_-](?:\d+w?x\d*|small|medium|large|thumb))*(?:\.(?:jpe?g|png|gif|webp|avif|svg))+$/i
const GENERIC_NAME =
  /^(?:\d{1,4}|image|img|original|default|photo|picture|cover|large|medium|small|full|thumb(?:nail)?|hero|featured?|header|\w*default)$/i

/** What the copies of one picture have in common, whichever size, format and host they are served in. */
export function pictureName(address: string): string {
  // A resizing service carries the original's address, escaped, in its own path or query.
  const plain = unescape(unescape(address.slice(-500)))
  const path = plain.slice(Math.max(0, plain.search(/https?:\/\/(?!.*https?:)/))).replace(/[?#&].*/, '')
  const name = PICTURE_FILE.exec(path.slice(path.lastIndexOf('/') + 1).slice(-120))?.[1]
  if (!name) return address.replace(/^https?:|[?&](?:w|h|width|height|q|fit|auto)=[^&]*|=[swh]\d[\w-]*$/g, '')
  return GENERIC_NAME.test(name) ? `${path.split('/').slice(-3, -1).join('/')}/${name}` : name
}

/** Chooses one address from an `img` and the `source` elements of its `picture`. */
export function choosePicture(image: Attributes, sources: Element[], raw: RawText): Chosen | null {
  const lazy = [...LAZY_SETS.map((name) => bestOf(image[name])), ...LAZY_SOURCES.map((name) => image[name])]
  const wasLazy = lazy.some(Boolean)
  // A lazy picture may have its placeholder's size, or be hidden until it loads.
  if (!wasLazy && ('hidden' in image || HIDING_STYLE.test(image.style ?? ''))) return null
  if (isTiny(image) && (!wasLazy || !image.alt)) return null

  const alternatives = sources
    .map(({ attribs }) => attribs)
    .filter(({ type, media }) => SHOWN_TYPES.test(type ?? '') && !media?.includes('dark'))
    .map((source) => bestOf(source['data-srcset'] ?? source.srcset))
  const isPlaceholder = PLACEHOLDER.test(image.src ?? '')
  const plain = isPlaceholder ? [...alternatives, image['data-url'], image.src] : [image.src, ...alternatives]
  const written = [...lazy, bestOf(image.srcset), ...plain].flatMap((address) => {
    const url = resourceUrl(address, raw)
    return address && url && !SPACER.test(url.pathname) ? [{ address, url }] : []
  })
  const [best] = written
  if (best) {
    if (isCounter(best.url)) return null
    // What a lazy loader shows meanwhile is a blur or a spinner, which must not be stored as the picture.
    const real = written.filter(
      ({ address, url }) =>
        address !== image.src || !(isPlaceholder || wasLazy) || pictureName(url.href) === pictureName(best.url.href),
    )
    const all = [
      best.url.href,
      ...real.map(({ url }) => url.href),
      ...real.flatMap(({ address }) => otherResolutions(address, raw)),
    ]
    return { kind: 'web', address: best.url.href, fallbacks: [...new Set(all)].slice(1, 1 + MAX_FALLBACKS), wasLazy }
  }
  const inline = image.src?.trim() ?? ''
  return isRealInline(inline) ? { kind: 'inline', address: inline, fallbacks: [], wasLazy } : null
}

const WIDEST_THUMBNAIL = 320

export const isThumbnail = ({ width, align, class: classes }: Attributes): boolean =>
  (pixels(width) ?? Infinity) <= WIDEST_THUMBNAIL ||
  /^(?:left|right)$/.test(align ?? '') ||
  /wp-post-image|webfeedsFeaturedVisual/.test(classes ?? '')

/** Blog engines swap emoji for pictures of them, which would show at full size without their style. */
export function emojiOf({ alt, class: classes }: Attributes): string | null {
  return alt && classes && /smiley|emoji/.test(classes) && /^\p{RGI_Emoji}$|^\p{Extended_Pictographic}$/v.test(alt)
    ? alt
    : null
}
