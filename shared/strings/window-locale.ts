let locale: string | undefined
let numbers: Intl.NumberFormat | undefined

/** Systems report names such as `C` and `en_US@posix`, which `Intl` refuses; those get its default. */
export function setLocale(name: string): void {
  numbers = undefined
  try {
    locale = new Intl.Locale(name).toString()
  } catch {
    locale = undefined
  }
}

export const currentLocale = (): string | undefined => locale

export const number = (value: number): string => (numbers ??= new Intl.NumberFormat(locale)).format(value)

export const counted = (count: number, one: string, many: string): string =>
  `${number(count)} ${count === 1 ? one : many}`
