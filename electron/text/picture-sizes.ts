import { VOLATILE_PARAMETER } from '../../shared/file-addresses'

/** Parameters that ask for a size, a format or a fresh copy of a picture. */
const RENDITION_PARAMETER =
  /^(?:w|h|(?:max[-_]?)?(?:width|height)|size|resize|fit|crop|zoom|dpr|q|quality|auto|fm|format|strip|ssl|v|ver)$/i
/** `quay-300x200.jpg`, `quay@2x.jpg` and `quay_thumb.jpg`. */
const SIZE_IN_NAME = /(?:-\d+x\d+|-scaled|@\dx|[_-](?:small|medium|large|thumb)){1,3}(?=\.\w{3,4}$)/i
/** `/300x200/`, Blogger's `/s1600/` and `/w640-h480/`, and Mastodon's `/small/`. */
const SIZE_AS_FOLDER =
  /\/(?:\d+x\d+|s\d{2,4}(?:-c)?|w\d+-h\d+[\w-]*|small|medium|large|original|thumb(?:nail)?s?)(?=\/)/gi
const WIDTH = /[?&](?:w|width|resize|fit)=(\d+)|[-/](\d+)x\d+[./]|\/[sw](\d{2,4})[-/]/i
const SMALL = /[/_-](?:small|thumb(?:nail)?s?)[./]/i

/** The query parameters that may identify the picture, as opposed to its size or the request. */
export function identifyingParameters(address: string): Map<string, string> {
  const all = [...(URL.parse(address)?.searchParams ?? [])]
  // Resizing services sign each size, as `s`.
  const isResized = all.some(([name]) => RENDITION_PARAMETER.test(name))
  return new Map(
    all.filter(
      ([name]) => !RENDITION_PARAMETER.test(name) && !VOLATILE_PARAMETER.test(name) && !(isResized && name === 's'),
    ),
  )
}

/** A key that is the same for all sizes of one picture on one host. */
export function withoutSize(address: string): string {
  const url = URL.parse(address)
  if (!url) return address
  const path = url.pathname.replace(SIZE_AS_FOLDER, '').replace(SIZE_IN_NAME, '')
  return `${url.host}${path}?${[...identifyingParameters(address)].join('&')}`
}

/** The width that an address asks for. `Infinity` if it names no size, since it is then the original. */
export function widthAskedFor(address: string): number {
  const digits = WIDTH.exec(address)?.slice(1).find(Boolean)
  return digits ? Number(digits) : SMALL.test(address) ? 0 : Infinity
}
