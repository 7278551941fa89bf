import { CsvError, parse } from 'csv-parse/sync'
import { Refusal } from '../../../runtime/refusal'

export interface Row {
  cells: string[]
  /** Where it ends in the file, counted from 1. */
  line: number
}

export const DELIMITERS = ['\t', ',', ';', '|']

const LENIENT = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true, ltrim: true }

/** One line's cells, or none if it leaves a quotation open. */
export const cellsOf = (line: string, delimiter: string): string[] =>
  parse(line, { ...LENIENT, delimiter, skip_records_with_error: true })[0]?.map((cell) => cell.trim()) ?? []

/** Splits a row that was saved as a single cell, which Excel does when it expected another delimiter. */
export function splitSingleCell(cells: string[], delimiter: string): string[] {
  const inner = cells.length === 1 ? cellsOf(cells[0] as string, delimiter) : []
  return inner.length > 1 ? inner : cells
}

/**
 * Calls `onRow` for each row that is not empty. `text` has no carriage returns, and begins after line `linesBefore`.
 */
export function forEachRow(text: string, delimiter: string, linesBefore: number, onRow: (row: Row) => void): void {
  let line = linesBefore
  try {
    parse(text, {
      ...LENIENT,
      delimiter,
      on_record: (record, { lines }) => {
        line = linesBefore + lines
        const cells = record.map((cell) => cell.trim())
        if (cells.some(Boolean)) onRow({ cells, line })
        return null
      },
    })
  } catch (error) {
    throw error instanceof CsvError ? new Refusal({ id: 'importing.openQuote', values: { line: line + 1 } }) : error
  }
}
