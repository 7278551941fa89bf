import { DAY } from '../../../shared/time'
import { Refusal } from '../../runtime/refusal'
import { type DayOrder, dayOrderOf, readDate } from '../../text/read-date'
import { timeOfUnixNumber } from './fields'

/** Spreadsheets count days from the end of 1899. These are 1970 and 2099. */
const SERIAL_DAYS = { first: 25_569, last: 73_050 }
const GROUPED_DIGITS = /^(\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})+)(?:[.,]\d+)?$/
const NUMBER = /^\d+(?:[.,](\d+))?(e\+?\d+)?$/i
/** With fewer decimals, a Unix time in scientific notation (1.6E+09) has been rounded by more than a day. */
const LEAST_DECIMALS = 4

/**
 * Reads a Unix time in any of a spreadsheet's number formats, or a spreadsheet's serial day number. `undefined` if the
 * text is not such a number, and `null` if it is one but gives no usable time.
 */
function timeOfNumber(written: string): number | null | undefined {
  const plain = GROUPED_DIGITS.exec(written)?.[1]?.replace(/\D/g, '') ?? written
  const [number, decimals = '', exponent] = NUMBER.exec(plain) ?? []
  if (number === undefined || /^(?:19|20)\d{6}(?:\d{6})?$/.test(number)) return undefined
  if (exponent && decimals.length < LEAST_DECIMALS) return null
  const count = Number(number.replace(',', '.'))
  if (count > SERIAL_DAYS.last) return timeOfUnixNumber(count)
  return count > SERIAL_DAYS.first ? Math.round(((count - SERIAL_DAYS.first) * DAY) / 1000) * 1000 : null
}

/**
 * The time in each cell, or `null`. Whether 01/02/2024 is in January is decided by the column's unambiguous dates, or
 * else by `defaultOrder`. Failing both, the file is refused, because importing it again would not correct a wrong
 * guess. `skipped` are the dates of rows that are not imported; they count as evidence too.
 */
export function readDateColumn(
  cells: { text: string; line: number }[],
  skipped: string[],
  defaultOrder?: DayOrder,
): (number | null)[] {
  const ordersSeen = new Set(
    [...cells.map(({ text }) => text), ...skipped].flatMap((text) => dayOrderOf([text], null) ?? []),
  )
  const order = ordersSeen.size > 1 ? undefined : ([...ordersSeen][0] ?? defaultOrder)
  return cells.map(({ text, line }) => {
    const numeric = timeOfNumber(text)
    if (numeric !== undefined) return numeric
    // No country writes the month first with dots.
    if (order || /^\d\d?\.\s?\d\d?\./.test(text)) return readDate(text, order)
    const time = readDate(text, 'day')
    if (time === readDate(text, 'month')) return time
    throw new Refusal({ id: 'importing.ambiguousDate', values: { line, value: text } })
  })
}
