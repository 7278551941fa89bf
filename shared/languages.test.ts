import { expect, test } from 'vitest'
import { languageOf, loadCatalogue, matchLanguage, offeredLanguages, ownName } from './languages'

const OFFERED = ['en', 'ar', 'de', 'es', 'fr', 'ja', 'pt-BR', 'zh-Hans']

test.each([
  [['de-AT'], 'de'],
  [['de_DE.UTF-8'], 'de'],
  [['es-419'], 'es'],
  [['pt-PT'], 'pt-BR'],
  [['zh-CN'], 'zh-Hans'],
  [['zh-SG'], 'zh-Hans'],
  [['zh-Hans-HK'], 'zh-Hans'],
  [['zh'], 'zh-Hans'],
  [['zh-TW', 'zh', 'ja'], 'ja'],
  [['sv-SE', 'fr-CA', 'en'], 'fr'],
  [['en-GB', 'de'], 'en'],
  [['', 'C', 'not a language'], 'en'],
  [[], 'en'],
])('a system that prefers %j gets %s', (wanted, tag) => expect(matchLanguage(wanted, OFFERED)).toBe(tag))

test('of two catalogues of one language, that of the reader’s region or script wins', () => {
  const offered = [...OFFERED, 'pt-PT', 'zh-Hant']
  expect(['pt-PT', 'pt', 'zh-HK'].map((name) => matchLanguage([name], offered))).toEqual(['pt-PT', 'pt-BR', 'zh-Hant'])
})

test.each([
  ['de', 'de-CH', 'de-CH', 'ltr'],
  ['en', 'sv-SE', 'en-SE', 'ltr'],
  ['en', 'en-US@posix', 'en-US', 'ltr'],
  ['pt-BR', 'C', 'pt-BR', 'ltr'],
  ['ar', 'ar-EG', 'ar-EG', 'rtl'],
])('%s on a system in %s uses the locale %s', (tag, system, locale, direction) => {
  expect(languageOf(tag, system)).toEqual({ tag, locale, direction })
})

test('a language is named in that language', () => {
  expect(['fr', 'ja'].map(ownName)).toEqual(['Français', '日本語'])
})

test('every language that is offered has a catalogue that loads', async () => {
  const [first, ...others] = offeredLanguages()
  expect([first, await loadCatalogue(first)]).toEqual(['en', undefined])
  expect([first, ...others]).toEqual(expect.arrayContaining(OFFERED))
  for (const tag of others) expect(await loadCatalogue(tag)).toHaveProperty(['settings.language'])
})
