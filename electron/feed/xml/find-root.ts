export type Root = { kind: 'found'; start: number } | { kind: 'web-page' } | { kind: 'none' }

/** A server's warning is a few lines of HTML; more than this before the root is a page that quotes a feed. */
const WARNING_TAGS = 400
const PAGE_TAGS = /^(?:html|head|body|title|meta|div|p|h1|script|link|a|br|center)$/

/** Finds the root element among blank lines, warnings, comments and a DTD. `names` are local and lower-case. */
export function findRoot(text: string, names: readonly string[]): Root {
  const tokens =
    /<!--|<\?xml\s|<!doctype\s+html|<!ENTITY\s[^"'>]{0,200}["']|<(?:[\w.-]{1,64}:)?([a-z][\w.-]*)(?=[\s/>]|$)/gi
  let insidePage = false
  let looksLikePage = false
  let seen = 0
  for (let token = tokens.exec(text); token && seen < WARNING_TAGS; token = tokens.exec(text)) {
    const [whole] = token
    const name = token[1]?.toLowerCase()
    const closer = whole === '<!--' ? '-->' : /["']$/.exec(whole)?.[0]
    if (closer) {
      const end = text.indexOf(closer, tokens.lastIndex)
      if (end < 0) break
      tokens.lastIndex = end + closer.length
      continue
    }
    seen++
    if (name && names.includes(name) && !insidePage) return { kind: 'found', start: token.index }
    if (name === 'html' || /^<!d/i.test(whole)) insidePage = true
    // Some servers print a whole error page and then the feed.
    if (whole.startsWith('<?'))
      insidePage &&= !/<\/html>\s*$/i.test(text.slice(Math.max(0, token.index - 200), token.index))
    looksLikePage ||= insidePage || (seen <= 2 && PAGE_TAGS.test(name ?? ''))
  }
  return { kind: looksLikePage ? 'web-page' : 'none' }
}
