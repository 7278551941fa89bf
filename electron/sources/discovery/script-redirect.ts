import { LONGEST } from '../../text/clip'
import { webAddress } from '../../text/web-address'

/** Matches a navigation, but not a variable or field that is merely named `location`. */
const SETS_LOCATION =
  /(?<![\w$.]|(?:var|let|const) )(?:(?:window|document|self|top|parent)\.){0,2}location(?:(?:\.href)?\s*=(?!=)|\.(?:replace|assign)\s*\()/g
const SETS_HOST = /\blocation\.host(?:name)?\s*=\s*["']([\w.-]+)["']/
/** What Next.js writes for `redirect()` in a site that is exported as files. */
const NEXT_REDIRECT = /NEXT_REDIRECT;\w+;([^;"\\]+);/
const QUOTED = String.raw`"([^"\n]*)"|'([^'\n]*)'`
/** One operand of a concatenation: a string, a template, or a name with an optional `.replace('a', 'b')`. */
const OPERAND = new RegExp(
  String.raw`^\s*(?:${QUOTED}|\x60([^\x60]*)\x60|([\w$.]+?)(?:\.replace\(\s*["']([^"']*)["']\s*,\s*["']([^"']*)["']\s*\))?(?![\w$.(\[]))\s*(\+)?`,
)
const LOCATION_PART = /^(?:(?:window|document|self|top)\.)?location\.(href|origin|protocol|host|pathname|search|hash)$/
const WRITTEN_ADDRESS = /["'`]((?:https?:|\.\.)\\?\/[^"'`\s]+|[^"'`\s]+\.html)["'`]/g
const MAX_SCRIPTS = 10
const MAX_OPERANDS = 8
const DEEPEST_VARIABLE = 2

interface Scope {
  script: string
  page: URL
  depth: number
}

function valueOfName(name: string, { script, page, depth }: Scope): string | null {
  const part = LOCATION_PART.exec(name)?.[1]
  if (part) return page[part as 'href']
  const definition = new RegExp(String.raw`(?<![\w$.])${name.replace(/[$.]/g, '\\$&')}\s*=(?!=)(.*)`).exec(script)?.[1]
  if (definition === undefined || depth === DEEPEST_VARIABLE) return null
  return evaluatePrefix(definition, { script, page, depth: depth + 1 }) || null
}

/** Evaluates a string concatenation, up to the first operand whose value cannot be known without running the script. */
function evaluatePrefix(expression: string, scope: Scope): string {
  let value = ''
  let rest = expression
  for (let count = 0; count < MAX_OPERANDS; count++) {
    const [matched, double, single, template, name, from, to = '', plus] = OPERAND.exec(rest) ?? []
    if (matched === undefined) break
    rest = rest.slice(matched.length)
    if (template !== undefined) {
      rest = `"${template.replace(/\$\{([^{}]*)\}/g, '" + $1 + "')}"${plus ?? ''}${rest}`
      continue
    }
    const operand = name === undefined ? (double ?? single ?? '') : valueOfName(name, scope)
    if (operand === null) break
    value += from === undefined ? operand : operand.replace(from, () => to)
    if (!plus || value.length > LONGEST.address) break
  }
  return value
}

function destinationsIn(script: string, page: URL): string[] {
  const host = SETS_HOST.exec(script)?.[1]
  if (host) return [page.href.replace(page.host, host)]
  const assignments = [...script.matchAll(SETS_LOCATION)].slice(0, 3)
  if (assignments.length === 0) return NEXT_REDIRECT.exec(script)?.slice(1) ?? []
  const values = assignments.map((found) =>
    evaluatePrefix(script.slice(found.index + found[0].length), { script, page, depth: 0 }),
  )
  // Quarto looks the address up in a table. If the script contains only one address, that must be the target.
  const written = new Set([...script.matchAll(WRITTEN_ADDRESS)].map(([, address = '']) => address))
  return written.size === 1 ? [...values, ...written] : values
}

/** Where a page's inline scripts send a browser. The address is read from their text, and nothing is run. */
export function scriptRedirect(scripts: string[], pageUrl: string): string | null {
  const page = URL.parse(pageUrl)
  if (!page) return null
  // A script that reloads the page, or only switches to https, says nothing of a move.
  const isElsewhere = ({ host, pathname }: URL): boolean => host !== page.host || pathname !== page.pathname
  return (
    scripts
      .filter((script) => /location|NEXT_REDIRECT/.test(script))
      .slice(0, MAX_SCRIPTS)
      .flatMap((script) => destinationsIn(script, page))
      .flatMap((written) => (written && webAddress(written.replaceAll('\\/', '/'), pageUrl)) || [])
      .find((url) => isElsewhere(new URL(url))) ?? null
  )
}
