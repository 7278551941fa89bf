import type { Options } from 'temml'
import { forTemml } from './tex'
import { withNumbers } from './tex-numbers'

/** A few lines of macros can expand to millions of symbols, and Temml counts only the expansions. */
const MAX_LOOKUPS = { formula: 30_000, article: 400_000 }
const MAX_PLACEHOLDERS = 20
/** What a macro that calls itself for ever costs the article, however few symbols it gave. */
const RUNAWAY_LOOKUPS = 100_000

type Macro = { tokens?: { text: string }[] } | undefined

/**
 * Typesets an article's formulas with one of Temml's functions. One that is not valid TeX, or grows beyond the limits,
 * gives null. Temml escapes all text, and without `trust` refuses the commands that write links, styles or classes.
 */
export function typesetAll<Result>(
  formulas: { tex: string; isDisplay: boolean }[],
  render: (source: string, options: Options) => Result,
): (Result | null)[] {
  let [lookups, limit] = [0, 0]
  // A formula may define a command for those after it. Temml looks here for every symbol that it reads.
  const macros = new Proxy(
    {},
    {
      getOwnPropertyDescriptor(defined, name) {
        if (++lookups > limit) throw new RangeError('Too many symbols')
        return Reflect.getOwnPropertyDescriptor(defined, name)
      },
      set(defined, name, macro: Macro) {
        const placeholders = macro?.tokens?.filter(({ text }) => text === '#').length ?? 0
        return placeholders <= MAX_PLACEHOLDERS && Reflect.set(defined, name, macro)
      },
    },
  )
  return withNumbers(formulas.map(({ tex }) => forTemml(tex))).map((source, at) => {
    if (source === null || lookups >= MAX_LOOKUPS.article) return null
    limit = lookups + MAX_LOOKUPS.formula
    const displayMode = formulas[at]?.isDisplay || source.includes('\\begin{align')
    try {
      return render(source, { displayMode, macros, throwOnError: true, trust: false, maxSize: [20, 300] })
    } catch (error) {
      if (error instanceof RangeError || String(error).includes('Too many')) lookups += RUNAWAY_LOOKUPS
      return null
    }
  })
}
