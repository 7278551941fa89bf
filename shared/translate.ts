import { IntlMessageFormat } from 'intl-messageformat'
import english from './messages/en.json' with { type: 'json' }

export type MessageId = keyof typeof english
export type Messages = Partial<Record<MessageId, string>>
export type Values = Record<string, string | number>

/** A message that is kept, or crosses threads, and is formatted only when it is shown. */
export interface Message {
  id: MessageId
  values?: Values
}

/** A message, or text that has no translation, such as the system's own error. */
export type Words = Message | string

export interface Language {
  /** The name of its catalogue, such as `pt-BR`. */
  tag: string
  /** The same language with the reader's region, for numbers and dates. */
  locale: string
  direction: 'ltr' | 'rtl'
}

export const ENGLISH: Language = { tag: 'en', locale: 'en', direction: 'ltr' }

let language = ENGLISH
let messages: Messages = english

export const currentLanguage = (): Language => language

/** Messages that `catalogue` lacks fall back to English. */
export function setLanguage(next: Language, catalogue: Messages = english): void {
  language = next
  messages = catalogue
}

/** Formatters are slow to make, so each is made when first used, and again after a change of language. */
export function perLanguage<Made>(make: (locale: string) => Made): () => Made {
  let last: { language: Language; made: Made } | undefined
  return () => (last?.language === language ? last : (last = { language, made: make(language.locale) })).made
}

const ADDRESSES = new Set(['address', 'host', 'path', 'site'])

/** Keeps a value's direction, and the punctuation at its ends, apart from right-to-left text around it. */
function isolated(values: Values): Values {
  const isolate = (name: string, value: string): string => `${ADDRESSES.has(name) ? '\u2066' : '\u2068'}${value}\u2069`
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, typeof value === 'string' ? isolate(name, value) : value]),
  )
}

/** For a message that leaves the screen, as a file's name or in an export, where invisible marks do harm. */
export const withoutIsolates = (text: string): string => text.replace(/[\u2066-\u2069]/g, '')

const parsed = perLanguage(() => new Map<string, IntlMessageFormat>())

function format(pattern: string, locale: string, values: Values | undefined): string {
  // Two apostrophes are the only ICU syntax that needs no brace.
  if (!/[{}]|''/.test(pattern)) return pattern
  const message = parsed().get(pattern) ?? new IntlMessageFormat(pattern, locale, undefined, { ignoreTag: true })
  parsed().set(pattern, message)
  return message.format(values && language.direction === 'rtl' ? isolated(values) : values) as string
}

/** A message in the present language. Never call it while a module loads, since the language can change. */
export function t(id: MessageId, values?: Values): string {
  const pattern = messages[id]
  try {
    if (pattern) return format(pattern, language.locale, values)
  } catch {
    // A faulty translation must not take the window down.
  }
  return format(english[id], 'en', values)
}

export const say = (words: Words): string => (typeof words === 'string' ? words : t(words.id, words.values))

export const isMessageId = (id: string): id is MessageId => Object.hasOwn(english, id)

/** Whole sentences, one after another. Chinese and Japanese put no space after a full stop. */
export const sentences = (...all: string[]): string => all.join(/^(?:ja|zh)\b/.test(language.tag) ? '' : ' ')

export const list = (items: string[], options?: Intl.ListFormatOptions): string =>
  new Intl.ListFormat(language.locale, options).format(items)

const numbers = perLanguage((locale) => new Intl.NumberFormat(locale))

export const number = (value: number): string => numbers().format(value)
