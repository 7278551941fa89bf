import { type Condition, type Conditions, conditionsOf } from '../../shared/rules'
import { Haystack, substringFinder, phrasesFinder } from './phrases'

/** Returns the values of one of an article's fields. Only the categories can have more than one. */
export type Fields = (field: Condition['field']) => Haystack[]

/** Reads a field when it is first asked for. */
export function lazyFields(read: (field: Condition['field']) => string[]): Fields {
  const known: Partial<Record<Condition['field'], Haystack[]>> = {}
  return (field) => (known[field] ??= read(field).map((value) => new Haystack(value)))
}

export function matcherFor(rule: Conditions): (fields: Fields) => boolean {
  // Conditions on the text are tested last, because reading it is the slowest step and is often not needed.
  const tests = conditionsOf(rule)
    .toSorted((one, other) => Number(one.field === 'text') - Number(other.field === 'text'))
    .map(({ field, contains, match, not = false }) => {
      const finds = match === 'words' ? phrasesFinder(contains) : substringFinder(contains.replace(/\s+/g, ' '))
      return (fields: Fields): boolean => fields(field).some(finds) !== not
    })
  return (fields) => tests[rule.needs === 'any' ? 'some' : 'every']((holds) => holds(fields))
}
