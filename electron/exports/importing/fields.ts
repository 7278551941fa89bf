import { readDate } from '../../text/read-date'

// Lenient accessors for JSON from other apps, in which any field may be missing or of the wrong type.

export type Fields = Record<string, unknown>

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [])

export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''

/** PostgreSQL writes `t`, and a spreadsheet writes TRUE in its own language. */
export const isYes = (value: unknown): boolean =>
  value === true || /^(?:1(?:[.,]0+)?|t|true|y|yes|x|wahr|vrai|vero|waar|verdadero|verdadeiro)$/i.test(textOf(value))

/** Seconds, milliseconds and microseconds since 1970 are told apart by their size. */
export function timeOfUnixNumber(count: number): number | null {
  const time = Math.floor(count < 1e11 ? count * 1000 : count < 1e14 ? count : count / 1000)
  return time > 0 && time < 1e14 ? time : null
}

export function timeOf(value: unknown): number | null {
  const written = textOf(value)
  return /^\d+(?:\.\d+)?$/.test(written) ? timeOfUnixNumber(Number(written)) : readDate(written)
}
