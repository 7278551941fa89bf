import { parseHTML } from 'linkedom'
import { defaultTreeAdapter, parse, serialize } from 'parse5'
import { limits } from '../../../shared/limits'
import { refreshAddress, webAddress } from '../../text/web-address'

/** Parses a page as a browser would. Null when it nests beyond the limit. */
export function pageDocument(html: string): Document | null {
  let depth = 0
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > limits.nesting) throw new RangeError('nesting')
    },
    onItemPop() {
      depth--
    },
  }
  try {
    // linkedom does not add missing elements, not even the body, so parse5 completes the page first.
    return parseHTML(serialize(parse(html, { treeAdapter, scriptingEnabled: false }), { scriptingEnabled: false }))
      .document
  } catch (error) {
    if (error instanceof RangeError) return null
    throw error
  }
}

/** The base address for the page's relative links. */
export const baseOf = (document: Document, url: string): string =>
  webAddress(document.querySelector('base[href]')?.getAttribute('href'), url) ?? url

/** Where `<meta http-equiv="refresh">` leads, unless that is the page itself. */
export function refreshTarget(document: Document, url: string): string | null {
  const meta = [...document.querySelectorAll('meta[http-equiv]')].find((each) =>
    /^refresh$/i.test(each.getAttribute('http-equiv') ?? ''),
  )
  const target = refreshAddress(meta?.getAttribute('content'), baseOf(document, url))
  return target === url ? null : target
}
