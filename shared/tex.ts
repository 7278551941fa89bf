export interface Formula {
  start: number
  end: number
  tex: string
  isDisplay: boolean
}

const DELIMITED = new RegExp(
  [
    String.raw`\$\$(?<display>[^$](?:[^$]|\$(?!\$)){0,5000}?)\$\$`,
    String.raw`\\\[(?<bracketed>[^]{1,5000}?)\\\]`,
    String.raw`\\\((?<inline>[^]{1,2000}?)\\\)`,
    String.raw`(?<environment>\\begin\{(?<name>[a-zA-Z]{1,20}\*?)\}[^]{1,5000}?\\end\{\k<name>\})`,
    String.raw`(?<reference>\\(?:eq)?ref\{[^{}]{1,100}\})`,
    String.raw`\$latex\s(?<wordpress>[^$]{1,2000})\$`,
    String.raw`(?<![\w\\$])\$(?<dollars>(?:[^$\\]|\\[^]){1,500})\$(?![\d$])`,
  ].join('|'),
  'g',
)

const COMMAND_OR_SCRIPT = /\\[a-zA-Z]|\^|_[{\d]|(?<![a-zA-Z])[a-zA-Z]_/
/** A word of prose or of a program; `dx` and `ab` are too short to tell. */
const WORD = /[a-zA-Z]{4,}|\s(?:and|or|to|for|the|in|is|of|per|at|but)\s|[\u0400-\u1fff\u3000-\uffff]/

/** Whether what stands between two dollar signs is a formula, and not the words between two prices or variables. */
function isMath(tex: string, following: string): boolean {
  // In `$PATH_1 and $HOME` the second sign opens something.
  if (/^\S[^\\]*\s$/.test(tex) && /^\w/.test(following)) return false
  if (COMMAND_OR_SCRIPT.test(tex)) return !/^\d[\d,.]*\s+[a-zA-Z]{2,}\s/.test(tex)
  if (tex !== tex.trim()) return /^\s[a-zA-Z]\s$/.test(tex) || (/^\s.*=.*\s$/.test(tex) && !WORD.test(tex))
  if (WORD.test(tex) || /[-+/=,;:(~–—>"]$|^[)\],.;:"'=]/.test(tex)) return false
  return !/^(?!(?:th|s)\b)[a-zA-Z_]/.test(following)
}

/** A quick test that spares most articles the search, and the typesetter. */
export const mayHoldTex = (text: string): boolean => /\$[^$]+\$|\\[([]|\\(?:begin|ref|eqref)\{/.test(text)

/** The TeX in a text, in the delimiters that MathJax, KaTeX and WordPress read. */
export function findTex(text: string): Formula[] {
  const formulas: Formula[] = []
  DELIMITED.lastIndex = 0
  for (let match = DELIMITED.exec(text); match; match = DELIMITED.exec(text)) {
    const { display, bracketed, environment, inline, reference, wordpress, dollars } = match.groups ?? {}
    const [start, end] = [match.index, DELIMITED.lastIndex]
    const isRefused =
      (dollars !== undefined && !isMath(dollars, text.slice(end, end + 3))) ||
      (display !== undefined && !COMMAND_OR_SCRIPT.test(display) && !display.includes('=') && WORD.test(display))
    if (isRefused) {
      // The closing sign may open a formula.
      DELIMITED.lastIndex = start + 2
      continue
    }
    const block = display ?? bracketed ?? environment
    const tex = block ?? inline ?? reference ?? wordpress?.replace(/(?:&\w+=[-\w]+)+$/, '') ?? dollars ?? ''
    formulas.push({ start, end, tex: tex.trim(), isDisplay: block !== undefined })
  }
  return formulas
}

const parameters = (count = '0'): string => Array.from({ length: Number(count) }, (_, at) => `#${at + 1}`).join('')

/** Rewrites MathJax's dialect for Temml. In MathJax, a macro's definition holds for the whole page. */
export const forTemml = (tex: string): string =>
  tex
    .replace(/\\(begin|end)\{eqnarray(\*?)\}/g, (_, end: string, star: string) => `\\${end}{align${star}}`)
    .replace(/\\mbox\b/g, '\\text')
    .replace(/\\require\{\w+\}/g, '')
    .replace(
      /\\(?:re)?newcommand\s*\{?(\\[a-zA-Z]+)\}?(?:\[(\d)\])?/g,
      (_, name: string, count?: string) => `\\gdef${name}${parameters(count)}`,
    )
    .replace(/\\DeclareMathOperator(\*?)\{(\\[a-zA-Z]+)\}(\{[^{}]*\})/g, '\\gdef$2{\\operatorname$1$3}')
    .replaceAll('\u00a0', ' ')
