import { type Element, isNamed, isTag, type Node } from '../../markup/tree'

/** Markdown pads every row to the longest, so a wider table could make an export many times its article's size. */
const MAX_COLUMNS = 100

export interface Grid {
  /** A cell that spans several positions is at the top left one, and the others are null. */
  rows: (Element | null)[][]
  /** The caption, and any other content outside the cells. */
  outside: Node[]
}

/** Puts each cell of a table in its column. Null if it has no cells, or too many columns. */
export function gridOf(table: Element): Grid | null {
  const grid: Grid = { rows: [], outside: [] }
  /** For each column, the first row that is not covered by a `rowspan` from above. */
  let freeFrom: number[] = []

  function addRow(children: Node[]): void {
    const rowIndex = grid.rows.length
    const row: (Element | null)[] = []
    for (const cell of children) {
      if (!isNamed(cell, 'td', 'th')) {
        grid.outside.push(cell)
        continue
      }
      while ((freeFrom[row.length] ?? 0) > rowIndex) row.push(null)
      const { colspan = '', rowspan = '' } = cell.attribs
      const height = rowspan === '0' ? Infinity : parseInt(rowspan) || 1
      const width = Math.max(1, Math.min(parseInt(colspan) || 1, MAX_COLUMNS / 2))
      for (let column = 0; column < width; column++) {
        freeFrom[row.length] = Math.max(freeFrom[row.length] ?? 0, rowIndex + height)
        row.push(column === 0 ? cell : null)
      }
    }
    grid.rows.push(row)
  }

  function addRows({ children }: Element): void {
    // As in a browser, cells outside any row form a row of their own.
    const stray: Element[] = []
    const addStrayRow = (): void => {
      if (stray.length > 0) addRow(stray.splice(0))
    }
    for (const child of children) {
      if (!isTag(child)) grid.outside.push(child)
      else if (child.name === 'td' || child.name === 'th') stray.push(child)
      else if (child.name === 'tr') {
        addStrayRow()
        addRow(child.children)
      } else if (['thead', 'tbody', 'tfoot'].includes(child.name)) {
        addStrayRow()
        // A `rowspan` ends with its group of rows.
        freeFrom = []
        addRows(child)
        freeFrom = []
      } else grid.outside.push(child)
    }
    addStrayRow()
  }

  addRows(table)
  const fits = grid.rows.every((row) => row.length <= MAX_COLUMNS)
  return fits && grid.rows.some((row) => row.length > 0) ? grid : null
}
