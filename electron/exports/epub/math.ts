import { element, type Element, isBlank, isNamed, isTag, type Node, textOf } from '../../markup/tree'

const TOKENS = new Set(['mi', 'mn', 'mo', 'ms', 'mtext'])
const ROWS = new Set(['mrow', 'msqrt', 'mstyle', 'merror', 'mpadded', 'mphantom', 'menclose'])
const OPERANDS = new Map([
  ...['mfrac', 'mroot', 'msub', 'msup', 'munder', 'mover'].map((name) => [name, 2] as const),
  ...['msubsup', 'munderover'].map((name) => [name, 3] as const),
])

const BOOLEAN = /^(?:true|false)$/
const VARIANT = /^(?:normal|bold|italic|bold-italic|double-struck|script|fraktur|sans-serif|monospace)$/
const ALLOWED_ATTRIBUTES: Record<string, Record<string, RegExp>> = {
  mi: { mathvariant: VARIANT },
  mn: { mathvariant: VARIANT },
  mtext: { mathvariant: VARIANT },
  mo: { stretchy: BOOLEAN, fence: BOOLEAN, largeop: BOOLEAN, movablelimits: BOOLEAN, form: /^(?:pre|in|post)fix$/ },
  mfrac: { linethickness: /^0(?:px|pt)?$/ },
  mover: { accent: BOOLEAN },
  mstyle: { displaystyle: BOOLEAN },
  mtable: { displaystyle: BOOLEAN, columnalign: /^(?:left|center|right)(?: (?:left|center|right))*$/ },
}

const partsOf = (parent: Element): Node[] => parent.children.filter((child) => !isBlank(child))

const wrapIn = (name: string, node: Node, content: (parts: Node[]) => Node[]): Element =>
  element(name, {}, content(isNamed(node, name) ? partsOf(node) : [node]))

function validExpression(node: Node): Element {
  if (!isTag(node)) return element('mtext', {}, [node])
  const { name } = node
  const kept = Object.entries(ALLOWED_ATTRIBUTES[name] ?? {}).filter(([key, valid]) =>
    valid.test(node.attribs[key] ?? ''),
  )
  const attributes = Object.fromEntries(kept.map(([key]) => [key, node.attribs[key]]))
  const parts = partsOf(node)
  if (TOKENS.has(name)) return element(name, attributes, [textOf(node)])
  if (name === 'mspace') return element('mtext', {}, ['\u2009'])
  if (name === 'mtable') {
    const cells = (row: Node[]): Node[] => row.map((cell) => wrapIn('mtd', cell, (inner) => inner.map(validExpression)))
    const rows = parts.map((row) => wrapIn('mtr', row, cells))
    return element(name, attributes, rows)
  }
  const isValid = ROWS.has(name) || OPERANDS.get(name) === parts.length
  return isValid
    ? element(name, attributes, parts.map(validExpression))
    : element('mrow', {}, parts.map(validExpression))
}

/**
 * Rewrites a formula to satisfy the MathML 3 schema. An element with the wrong number of operands becomes a plain row.
 */
export function validMath(math: Element): Element {
  const { display, alttext } = math.attribs
  return element(
    'math',
    {
      xmlns: 'http://www.w3.org/1998/Math/MathML',
      display: display === 'block' ? display : undefined,
      alttext: alttext || textOf(math),
    },
    partsOf(math).map(validExpression),
  )
}
