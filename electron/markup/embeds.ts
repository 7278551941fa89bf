import type { RawText } from './model'
import { resourceUrl } from './addresses'
import { isTiny } from './pictures'
import { childrenNamed, type Element, parseMarkup, textOf } from './tree'

/** A player's address, without its scheme or `www.`, and the page on which it plays outside a frame. */
const WATCH_PAGES: [player: RegExp, page: string][] = [
  [/^youtube(?:-nocookie)?\.com\/embed\/?(?:videoseries)?\?.*?list=([\w-]+).*/, 'www.youtube.com/playlist?list=$1'],
  [/^youtube(?:-nocookie)?\.com\/embed\/([\w-]+)(?![\w-]).*?[?&]start=(\d+).*/, 'www.youtube.com/watch?v=$1&t=$2'],
  [/^youtube(?:-nocookie)?\.com\/(?:embed|v)\/([\w-]+).*/, 'www.youtube.com/watch?v=$1'],
  [/^player\.vimeo\.com\/video\/(\d+)(?!\d).*?[?&]h=(\w+).*/, 'vimeo.com/$1/$2'],
  [/^(?:player\.vimeo\.com\/video\/|vimeo\.com\/moogaloop\.swf\?clip_id=)(\d+).*/, 'vimeo.com/$1'],
  [/^dailymotion\.com\/embed\/video\/(\w+).*/, 'www.dailymotion.com/video/$1'],
  [/^open\.spotify\.com\/embed(?:-podcast)?\/(\w+\/\w+).*/, 'open.spotify.com/$1'],
  [/^embed\.((?:podcasts|music)\.apple\.com\/.*)/, '$1'],
  [/^embed\.ted\.com\/(.*)/, 'www.ted.com/$1'],
  [/^codepen\.io\/([\w-]+)\/embed\/(?:preview\/)?(\w+).*/, 'codepen.io/$1/pen/$2'],
  [/^archive\.org\/embed\/(.*)/, 'archive.org/details/$1'],
  [/^instagram\.com\/((?:p|reel)\/[\w-]+)\/embed.*/, 'www.instagram.com/$1/'],
]

/** Frames that count, advertise or collect likes, and play nothing. */
const WIDGETS =
  /^(?:[\w.-]+\.)?(?:googletagmanager\.com|doubleclick\.net|googlesyndication\.com|amazon-adsystem\.com|facebook\.com\/plugins\/like|platform\.twitter\.com\/widgets|widgets\.wp\.com)/

/** Titles that embed codes come with, which say less than the site's name. */
const STOCK_TITLE = /^(?:youtube video player|vimeo-player|embedded content|video|iframe)$/i

function playerAddress(player: Element): string | undefined {
  const { src, data, 'data-src': lazy, 'data-lazy-src': lazyPlugin } = player.attribs
  const movie = childrenNamed(player, 'param').find(({ attribs }) => /^(?:movie|src)$/i.test(attribs.name ?? ''))
  return lazy ?? lazyPlugin ?? src ?? movie?.attribs.value ?? data
}

/** Medium's feeds give an embed as an empty frame of no size, with a link inside it. A parser reads that as text. */
function fallbackLink(frame: Element): string | undefined {
  if (frame.name !== 'iframe' || playerAddress(frame)?.trim()) return undefined
  const [link] = [frame, parseMarkup(textOf(frame))].flatMap((parent) => childrenNamed(parent, 'a'))
  return link?.attribs.href
}

/** The link that stands for an embedded player. One with no label is given its site's name when it is shown. */
export function embedCard(player: Element, raw: RawText): { href: string; label: string } | null {
  const fallback = fallbackLink(player)
  const frame = resourceUrl(fallback ?? playerAddress(player), raw)
  // Medium's other embeds go through Embedly, whose frame names the page that it shows.
  const url =
    (frame?.host === 'cdn.embedly.com' && resourceUrl(frame.searchParams.get('url') ?? undefined, raw)) || frame
  if (!url || (!fallback && isTiny(player.attribs))) return null
  const address = url.host.replace(/^www\./, '') + url.pathname.slice(0, 500) + url.search.slice(0, 500)
  if (WIDGETS.test(address)) return null

  const known = WATCH_PAGES.find(([pattern]) => pattern.test(address))
  const page = (known && URL.parse(`https://${address.replace(known[0], known[1])}`)) ?? url
  const title = player.attribs.title?.trim()
  return { href: page.href, label: title && !STOCK_TITLE.test(title) ? title : '' }
}
