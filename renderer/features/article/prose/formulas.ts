import { findTex, mayHoldTex } from '../../../../shared/tex'
import type { Formula } from './typeset'

const NO_TEX = 'pre, code, kbd, samp, math'

/** The TeX source of a node. Markdown turns a formula's newlines into `<br>`, and pairs of underscores into `<em>`. */
function sourceOf(node: Node): string | null {
  if (node instanceof Text) return node.data
  if (node instanceof HTMLBRElement) return '\n'
  if (node.nodeName !== 'EM' || mayHoldTex(node.textContent ?? '')) return null
  const parts = [...node.childNodes].map(sourceOf)
  return parts.includes(null) ? null : `_${parts.join('')}_`
}

/** The formulas in a run of nodes that follow one another. */
function formulasInRun(run: Node[]): Formula[] {
  const sources = run.map((node) => sourceOf(node) ?? '')
  const pointAt = (offset: number, isEnd: boolean): [Node, number] | null => {
    for (const [at, source] of sources.entries()) {
      const node = run[at]
      if (offset < source.length + Number(isEnd)) return node instanceof Text ? [node, offset] : null
      offset -= source.length
    }
    return null
  }
  return findTex(sources.join('')).flatMap(({ start, end, tex, isDisplay }) => {
    const [from, to] = [pointAt(start, false), pointAt(end, true)]
    // In "$5 <em>or</em> $6" the emphasis is real, and the dollar signs do not enclose a formula.
    if (!from || !to || (from[0] !== to[0] && !isDisplay && !/[\\{^]/.test(tex))) return []
    const range = new Range()
    range.setStart(...from)
    range.setEnd(...to)
    return [{ range, tex, isDisplay }]
  })
}

function formulasIn(parent: Element): Formula[] {
  if (parent.matches('code.tex, code.tex-display')) {
    const range = new Range()
    range.selectNode(parent)
    return [{ range, tex: parent.textContent, isDisplay: parent.matches('.tex-display') }]
  }
  if (parent.matches(NO_TEX)) return []
  const formulas: Formula[] = []
  let run: Node[] = []
  for (const node of parent.childNodes) {
    if (sourceOf(node) !== null) run.push(node)
    else {
      formulas.push(...formulasInRun(run), ...(node instanceof Element ? formulasIn(node) : []))
      run = []
    }
  }
  return [...formulas, ...formulasInRun(run)]
}

/** Typesets the TeX inside an element. The typesetter is loaded only if there is some. */
export async function typesetFormulas(root: Element, signal: AbortSignal): Promise<void> {
  if (!mayHoldTex(root.textContent) && !root.querySelector('.tex, .tex-display')) return
  const formulas = formulasIn(root)
  if (formulas.length === 0) return
  const { typeset } = await import('./typeset')
  if (!signal.aborted) typeset(formulas)
}
