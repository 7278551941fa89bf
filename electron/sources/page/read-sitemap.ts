import { gunzipSync } from 'node:zlib'
import { decodeXML } from 'entities'
import { limits } from '../../../shared/limits'
import { webAddress } from '../../text/web-address'
import type { WebDocument } from '../../text/web-document'
import { siteOf } from '../../http/addresses'
import { isStaticPage, mayBePost, shapeMatcher } from './addresses'
import type { Sitemap } from './model'

/** Pictures and videos have a `loc` too, under a prefix. */
const LOCATION = /<loc>\s*(?:<!\[CDATA\[)?([^<]{1,2048})/g
const MODIFIED = /<lastmod>\s*([^<\s]{4,40})/
const LONGEST_ENTRY = 4096
const PLAIN_LINE = /^(https?:\/\/\S{1,2048})\s*$/gm
/** WordPress and its plug-ins name each part of an index after what it holds. */
const NOT_POSTS = /(?<![a-z])(?:taxonom|categor|tag|author|users|attachment|image|product|page-sitemap)|-pages?\b/i

/** `null` if it is too large. */
function gunzipIfNeeded(bytes: Uint8Array): Buffer | null {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  try {
    return gunzipSync(bytes, { maxOutputLength: limits.documentBytes })
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? null : Buffer.alloc(0)
  }
}

/**
 * Reads up to `most` addresses from a sitemap: those with the same pattern as the `known` posts, or, if none are known,
 * any that may be a post. For an index, reads the addresses of its sitemaps.
 */
export function readSitemap(document: WebDocument, known: string[], most: number): Sitemap {
  const text = gunzipIfNeeded(document.bytes)?.toString()
  if (text === undefined) return { pages: [], sitemaps: [], tooLarge: true }
  const isIndex = /<sitemapindex[\s>]/.test(text.slice(0, 4096))
  const isShapedAlike = shapeMatcher(known)
  // robots.txt may name a sitemap that is kept on another host.
  const sites = new Set([document.url, ...known].map(siteOf))
  const fits = (url: string): boolean =>
    known.length === 0 || (sites.has(siteOf(url)) && (isIndex || isShapedAlike(url)))
  // The blog's own folder is ignored, or `/tagebuch/` would look like a sitemap of tags.
  const folder = new URL('.', document.url).pathname
  const isWanted = (url: string): boolean =>
    fits(url) &&
    (isIndex ? !NOT_POSTS.test(new URL(url).pathname.replace(folder, '/')) : mayBePost(url) && !isStaticPage(url))
  const found: string[] = []
  const modified: Record<string, number> = {}
  for (const { 1: written = '', index } of text.matchAll(text.trimStart().startsWith('<') ? LOCATION : PLAIN_LINE)) {
    if (found.length >= most) break
    const url = webAddress(decodeXML(written.replace(']]>', '')), document.url)
    if (!url || !isWanted(url)) continue
    found.push(url)
    const [entry = ''] = text.slice(index, index + LONGEST_ENTRY).split('</url>', 1)
    const time = Date.parse(MODIFIED.exec(entry)?.[1] ?? '')
    if (time > 0) modified[url] = time
  }
  return isIndex ? { pages: [], sitemaps: found } : { pages: found, sitemaps: [], modified }
}
