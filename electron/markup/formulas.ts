import { unescape } from 'node:querystring'
import temml from 'temml'
import { typesetAll } from '../../shared/typeset-all'
import { element, type Element, isTag } from './tree'

/** Services that draw the TeX in their address. In a form's encoding, `+` stands for a space. */
const SERVICES: { address: RegExp; isFormEncoded?: true }[] = [
  { address: /\/latex\.php\?(?:[^#]*&)?latex=([^&#]+)/, isFormEncoded: true },
  { address: /\/chart\?(?=[^#]*\bcht=tx)(?:[^#]*&)?chl=([^&#]+)/, isFormEncoded: true },
  { address: /\/equation\?tex=([^&#]+)/, isFormEncoded: true },
  { address: /\/(?:render\/math\?math|math\?formula)=([^&#]+)/ },
  { address: /\/\/math\.(?:now\.sh|vercel\.app)\/?\?(?:[^#]*&)?(?:from|inline)=([^&#]+)/ },
  { address: /\/\/(?:i\.upmath\.me|tex\.s2cms\.(?:ru|com))\/(?:svg|png)\/(.+)/ },
  {
    address: /\/(?:(?:png|gif|svg|eq)\.(?:latex|image)|latex\.codecogs\.com\/\w+|gr\/latex|m(?:ime|ath)tex\.cgi)\?(.+)/,
  },
]
const LONGEST_ADDRESS = 4000
/** Commands that tell the service how to draw. */
const DRAWING_OPTIONS = /\\(?:inline|dpi\{\d+\}|(?:bg|fg|fn)(?:_[a-z]+|\{\w+\}))\s*/g

function texIn(address: string): string | undefined {
  for (const { address: pattern, isFormEncoded } of SERVICES) {
    const written = pattern.exec(address)?.[1]
    if (!written) continue
    return unescape(isFormEncoded ? written.replaceAll('+', ' ') : written)
      .replaceAll('&space;', ' ')
      .replaceAll('&plus;', '+')
      .replaceAll('&hash;', '#')
  }
  return undefined
}

/** The formula that a picture shows, if its address has the TeX. What cannot be typeset here stays a picture. */
export function formulaIn({ attribs }: Element): Element | null {
  const address = attribs['data-src'] ?? attribs['data-lazy-src'] ?? attribs.src ?? ''
  const written = address.length <= LONGEST_ADDRESS ? texIn(address) : undefined
  const tex = written?.replace(DRAWING_OPTIONS, '').trim()
  if (!tex) return null
  // Pandoc keeps the line break that follows `$$`.
  const isDisplay = /^\n|^\\begin|\\tag\b/.test(written ?? '')
  const [typeset] = typesetAll([{ tex, isDisplay }], temml.renderToString)
  return typeset ? element('code', { 'data-tex': isDisplay ? 'math/tex; mode=display' : 'math/tex' }, [tex]) : null
}

/** MathML's `mfenced`, which Chromium does not draw, as the row of brackets and commas that it stands for. */
export function withFences({ attribs: { open = '(', close = ')', separators = ',' }, children }: Element): Element {
  const operator = (sign = ''): Element[] => (sign ? [element('mo', {}, [sign])] : [])
  const between = separators.match(/\S/gu) ?? []
  const parts = children
    .filter(isTag)
    .flatMap((child, at) => [...(at > 0 ? operator(between[at - 1] ?? between.at(-1)) : []), child])
  return element('mrow', {}, [...operator(open), ...parts, ...operator(close)])
}
