import type { Language, Messages } from './translate'

/** Each is a chunk of its own, loaded when its language is chosen. English is built in, as the fallback. */
const catalogues = import.meta.glob<Messages>(['./messages/*.json', '!./messages/en.json'], { import: 'default' })

/** A language is offered if it has a file. */
export const offeredLanguages = (): string[] => [
  'en',
  ...Object.keys(catalogues).map((path) => path.slice('./messages/'.length, -'.json'.length)),
]

/** Gives nothing for English. */
export const loadCatalogue = async (tag: string): Promise<Messages | undefined> =>
  catalogues[`./messages/${tag}.json`]?.()

const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/

/** Systems also give names such as `de_DE.UTF-8`, `en_US@posix` and `C`, which `Intl` refuses. */
function parseLocale(name: string): Intl.Locale | null {
  try {
    return new Intl.Locale(name.replace(/[.@].*/, '').replaceAll('_', '-'))
  } catch {
    return null
  }
}

/** Another region's catalogue will do, as Brazil's for Portugal, but not one in another script. */
function closestTo(wanted: Intl.Locale, offered: string[]): string | undefined {
  const related = offered.filter((tag) => tag.split('-')[0] === wanted.language)
  // Most launches end here, and are spared the loading of the data on scripts.
  if (related.length === 0 || related.join() === 'en') return related[0]
  const { script, region } = wanted.maximize()
  const readable = related.filter((tag) => new Intl.Locale(tag).maximize().script === script)
  return readable.find((tag) => new Intl.Locale(tag).maximize().region === region) ?? readable[0]
}

/** The first of the `wanted` languages that is offered, or else English. */
export function matchLanguage(wanted: string[], offered: string[]): string {
  const locales = wanted.flatMap((name) => parseLocale(name) ?? [])
  // Linux follows `zh_TW` with a bare `zh`, which says nothing new.
  const distinct = locales.filter(
    (locale, index) =>
      locale.region || locale.script || locales.findIndex((each) => each.language === locale.language) === index,
  )
  for (const locale of distinct) {
    const tag = closestTo(locale, offered)
    if (tag) return tag
  }
  return 'en'
}

/** Messages come from `tag`. Dates and numbers follow the region of `systemLocale`. */
export function languageOf(tag: string, systemLocale: string): Language {
  const region = parseLocale(systemLocale)?.region
  const locale = region ? new Intl.Locale(tag, { region }).toString() : tag
  return { tag, locale, direction: RIGHT_TO_LEFT.test(tag) ? 'rtl' : 'ltr' }
}

/** As its own speakers write it: "Deutsch", "日本語". */
export function ownName(tag: string): string {
  const name = new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag
  return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1)
}
