import 'temml/dist/Temml-Local.css'
import temml from 'temml'
import { typesetAll } from '../../../../shared/typeset-all'
import { countAs, TextMap } from '../text/text-map'

export interface Formula {
  /** What the formula replaces. */
  range: Range
  tex: string
  isDisplay: boolean
}

/** Writes each formula as MathML. One that is not valid TeX stays as its author typed it. */
export function typeset(formulas: Formula[]): void {
  const holders = typesetAll(formulas, (source, options) => {
    const holder = document.createElement('span')
    temml.render(source, holder, options)
    return holder
  })
  // Replace from the end, so that the ranges of earlier formulas stay valid.
  for (const [at, { range, isDisplay }] of [...formulas.entries()].toReversed()) {
    const holder = holders[at]
    if (!holder) continue
    holder.className = isDisplay ? 'typeset display' : 'typeset'
    const source = document.createElement('span')
    source.append(range.extractContents())
    countAs(holder, new TextMap(source).text)
    range.insertNode(holder)
  }
}
