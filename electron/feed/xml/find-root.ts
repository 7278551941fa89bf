export type Root = { kind: 'found'; start: number } | { kind: 'web-page' } | { kind: 'none' }

/** A server's warning is a few lines of HTML; more than this before the root is a page that quotes a feed. */
const WARNING_TAGS = 400
const HTML_TAG =
  /^(?:html|head|body|title|meta|link|base|script|style|div|p|h\d|a|b|i|br|hr|pre|font|span|strong|center|table|img|form|ul|main|header|footer|nav|section|article)$/
const TOKEN =
  /<!--|<!ENTITY\s[^"'>]{0,200}["']|<!doctype\s+html|<\/html>|<(?:[\w.-]{1,64}:)?([a-z][\w.-]*)(?=[\s/>]|$)/gi

/** Finds the root element among blank lines, warnings, comments and a DTD. `names` are local and lower-case. */
export function findRoot(text: string, names: readonly string[]): Root {
  const tokens = new RegExp(TOKEN)
  let looksLikePage = false
  let insidePage = false
  let seen = 0
  for (let token = tokens.exec(text); token && seen < WARNING_TAGS; token = tokens.exec(text)) {
    const [whole] = token
    const name = token[1]?.toLowerCase()
    const closer = whole === '<!--' ? '-->' : /["']$/.exec(whole)?.[0]
    if (closer) {
      const end = text.indexOf(closer, tokens.lastIndex)
      if (end < 0) break
      tokens.lastIndex = end + closer.length
    } else if (name === undefined) {
      // A doctype alone makes no page, and some servers print a whole error page before the feed.
      looksLikePage = true
      insidePage = false
    } else if (names.includes(name) && !insidePage) {
      return { kind: 'found', start: token.index }
    } else {
      const isOtherXml = seen === 0 && !HTML_TAG.test(name) && /(?:^|>)$/.test(text.slice(0, token.index).trimEnd())
      if (isOtherXml) break
      insidePage ||= name === 'html' || name === 'body' || (seen === 0 && looksLikePage)
      looksLikePage ||= HTML_TAG.test(name)
      seen++
    }
  }
  return { kind: looksLikePage ? 'web-page' : 'none' }
}
