import { t } from '../../../shared/translate'

export interface Option<Value> {
  value: Value
  label: string
}

export const optionsFrom = <const Value>(
  values: readonly Value[],
  describe: (value: Value) => string,
): Option<Value>[] => values.map((value) => ({ value, label: describe(value) }))

/** Options for the usual amounts, plus the current value if it is not among them. */
export function amountOptions(
  usual: number[],
  present: number | null,
  describe: (amount: number) => string,
): Option<number>[] {
  return [...new Set(present === null ? usual : [...usual, present])]
    .toSorted((a, b) => a - b)
    .map((value) => ({ value, label: describe(value) }))
}

export const rateOptions = (present: number): Option<number>[] =>
  amountOptions([0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.5, 3], present, (rate) => t('player.rate', { rate }))

const HOURS = 60
const USUAL_INTERVALS = [5, 15, 30, HOURS, 2 * HOURS, 4 * HOURS, 12 * HOURS, 24 * HOURS, 7 * 24 * HOURS]

/** Describes an interval in the largest unit that divides it exactly. */
function describeInterval(minutes: number): string {
  if (minutes === 7 * 24 * HOURS) return t('feedDetails.weekly')
  if (minutes % (24 * HOURS) === 0) return t('feedDetails.every.day', { count: minutes / (24 * HOURS) })
  if (minutes % HOURS === 0) return t('feedDetails.every.hour', { count: minutes / HOURS })
  return t('feedDetails.every.minute', { count: minutes })
}

export const intervalOptions = (present: number | null): Option<number>[] =>
  amountOptions(USUAL_INTERVALS, present, describeInterval)
