import { EMBED_CLASS } from './text-rules'

const YOUTUBE_STILL = 'https://i.ytimg.com/vi/'
const DAILYMOTION_STILL = 'https://www.dailymotion.com/thumbnail/video/'
const VIMEO_LOOKUP = 'https://vimeo.com/api/oembed.json?width=960&url='

/** A part of the site's host names; a video's page, without its scheme, `www.` or `m.`; and where the site keeps the poster. */
const POSTERS: [hostPart: string, page: RegExp, poster: (id: string) => string][] = [
  [
    'youtu',
    /^(?:youtube\.com\/(?:watch\?(?:[^#]*&)?v=|shorts\/|live\/)|youtu\.be\/)([\w-]{11})(?![\w-])/,
    (id) => `${YOUTUBE_STILL}${id}/hqdefault.jpg`,
  ],
  // The second part is the key to an unlisted video.
  [
    'vimeo',
    /^vimeo\.com\/(\d+(?:\/[\da-f]+)?)\/?(?:[?#]|$)/,
    (id) => VIMEO_LOOKUP + encodeURIComponent(`https://vimeo.com/${id}`),
  ],
  ['dai', /^(?:dailymotion\.com\/video|dai\.ly)\/([\da-z]+)/, (id) => DAILYMOTION_STILL + id],
]

/** The web address of the poster of the video at `href`, if that is on a site whose posters can be had. */
export function posterOf(href: string): string | null {
  const page = /^https?:\/\/(?:www\.|m\.)?(.{1,500})/.exec(href)?.[1] ?? ''
  for (const [, pattern, poster] of POSTERS) {
    const id = pattern.exec(page)?.[1]
    if (id) return poster(id)
  }
  return null
}

export const isPoster = (url: string): boolean =>
  [YOUTUBE_STILL, DAILYMOTION_STILL, VIMEO_LOOKUP].some((start) => url.startsWith(start))

/** Whether this poster's address gives an oEmbed record that names the picture, and not the picture itself. */
export const isPosterLookup = (url: string): boolean => url.startsWith(VIMEO_LOOKUP)

/** In sanitised markup: a player's card, or a link that is a paragraph of its own. */
const LONE_LINK = new RegExp(
  `<a class="${EMBED_CLASS}" href="([^"]*)"|<p(?: [^<>]*)?>\\s*<a href="([^"]*)"[^<>]*>[^<]+</a>\\s*</p>`,
  'g',
)
const MAX_POSTERS = 20

const posterOfMatch = ([, card, link]: RegExpMatchArray): string | null =>
  posterOf((card ?? link ?? '').replaceAll('&amp;', '&'))

/** Whether an element's markup is that of a player's card, or of a paragraph that only links to a video. */
export function isVideoLink(markup: string): boolean {
  const [match] = markup.matchAll(LONE_LINK)
  return match?.index === 0 && (match[1] !== undefined || posterOfMatch(match) !== null)
}

/** The posters that a sanitised text shows. One that the feed gives as the post's `image` is not needed twice. */
export function postersIn(html: string, image: string | null = null): string[] {
  // Every stored text comes through here, and few name a video site.
  if (!POSTERS.some(([hostPart]) => html.includes(hostPart))) return []
  const posters = html.matchAll(LONE_LINK).flatMap((match) => {
    const poster = posterOfMatch(match)
    return poster ? [poster] : []
  })
  const all = [...new Set(posters)].slice(0, MAX_POSTERS)
  // YouTube's own feeds name the same file on another of its hosts.
  return all.length === 1 && all[0] === image?.replace(/^https?:\/\/i\d\.ytimg\./, 'https://i.ytimg.') ? [] : all
}
