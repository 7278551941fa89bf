import { OPERATORS, partBefore, quoteValue, STATES } from '../../../shared/search'
import { DAY, localDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { matching } from '../../state/dialogs/choices'

export interface Suggestion {
  label: string
  note?: string
  /** The whole text before the caret after this suggestion is accepted. */
  before: string
}

interface Known {
  feeds: string[]
  tags: string[]
  authors: string[]
  now: number
}

const MAX_SHOWN = 8

function datesAround(now: number): { label: string; note: string }[] {
  const today = localDay(now)
  return [
    { label: today, note: t('searchHints.today') },
    { label: localDay(now - 7 * DAY), note: t('searchHints.weekAgo') },
    { label: today.slice(0, 7), note: t('searchHints.thisMonth') },
    { label: today.slice(0, 4), note: t('searchHints.thisYear') },
  ]
}

/** The operators that the word at the caret may begin, or the values that its operator takes. */
export function suggestionsFor(typed: string, caret: number, known: Known): Suggestion[] {
  const { start, not, operator, value } = partBefore(typed, caret)
  const lead = typed.slice(0, start) + (not ? '-' : '')
  if (!operator) {
    // Wait for two letters, or the list would pop up at every word of a plain search.
    if (value.length < 2 && typed !== '') return []
    const names = OPERATORS.filter((name) => name.startsWith(value.toLowerCase()))
    const offered = names.map((name) => ({
      label: `${name}:`,
      note: t(`searchHints.operators.${name}`),
      before: `${lead}${name}:`,
    }))
    return typed === ''
      ? [...offered, { label: t('searchHints.minus'), note: t('searchHints.minusNote'), before: '-' }]
      : offered
  }
  const names = { title: [], feed: known.feeds, tag: known.tags, author: known.authors, is: STATES }
  const values: { label: string; note?: string }[] =
    operator === 'before' || operator === 'after'
      ? datesAround(known.now).filter(({ label }) => label.startsWith(value))
      : matching(
          [...new Set(names[operator])].map((label) => ({ label })),
          value,
        )
  return values.slice(0, MAX_SHOWN).map((one) => ({ ...one, before: `${lead}${operator}:${quoteValue(one.label)} ` }))
}
